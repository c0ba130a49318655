import json
from pathlib import Path

import pytest

from tests.cli.running import termex_fixture  # noqa: F401

FILING = "<html><p>FORM 8-K<p><b>Item 8.01 Other Events</b><p>We bought a café and a ship."


@pytest.fixture
def filing(termex):
    Path("filing.html").write_text(FILING, "utf-8")
    return "filing.html"


def test_json_goes_to_standard_output(termex, filing):
    item = json.loads(termex("outline", filing).out)["contents"][-1]
    assert item["standardized_title"] == "item8.01"
    assert item["contents"] == [{"text": "We bought a café and a ship."}]


def test_the_mapping_overrides_the_cover(termex, filing):
    assert "[item8.01]" in termex("outline", filing, "--format", "tree").out
    assert "[" not in termex("outline", filing, "--format", "tree", "--mapping", "none").out


@pytest.mark.parametrize(
    ("arguments", "want"),
    [
        (["out.json"], '"class": "item"'),
        (["out.MD"], "# Item 8.01 Other Events"),
        (["out.html"], 'id="blocks"'),
        (["out.html", "--format", "html"], "<h1>Item 8.01 Other Events</h1>"),
    ],
)
def test_the_extension_picks_the_format(termex, filing, arguments, want):
    assert termex("outline", filing, "-o", *arguments).status == 0
    assert want in Path(arguments[0]).read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-o", "filing.html", "--overwrite"], "already in use"),
        (["-o", "out.csv"], ".json"),
        (["-o", "out.json", "--mapping", "absent.toml"], "absent.toml does not exist"),
    ],
)
def test_a_mistake_writes_nothing(termex, filing, arguments, message):
    result = termex("outline", filing, *arguments)
    assert result.status != 0
    assert message in result.err
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [FILING]
