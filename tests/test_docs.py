"""The manual's examples run and print what it shows, and its links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from termex.cli import COMMANDS
from tests.pipelines import need_pipeline

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(text):
    return re.findall(r"^```(python|sh)\n(.*?)^```", text, re.M | re.S)


def shown_lines(text):
    """The lines of output that stand straight after an example, with single spaces."""
    outputs = re.findall(r"^```(?:python|sh)\n[^`]*^```\n\n```text\n(.*?)^```", text, re.M | re.S)
    lines = (line for output in outputs for line in output.splitlines() if line != "…")
    return [" ".join(line.split()) for line in lines]


def commands(script):
    lines = script.replace("\\\n", " ").replace(" && ", "\n").splitlines()
    found = (line.partition(" > ")[0] for line in lines if line.startswith("termex "))
    return [shlex.split(line, comments=True)[1:] for line in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages
def test_examples_run(page, tmp_path):
    text = page.read_text("utf-8")
    printed = re.sub(r"\x1b\[[\d;?]*\w", "", run_examples(text, ROOT / "examples", tmp_path))
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    # A page may leave out lines, and the ends of long ones.
    assert [s for s in shown_lines(text) if not any(line.startswith(s) for line in lines)] == []


def run_examples(text, examples, tmp_path):
    if "termex.spark.extract(" in text and not (
        shutil.which("java") or os.environ.get("JAVA_HOME")
    ):
        pytest.skip("Spark needs Java, which is not installed")
    for _, code in blocks(text):
        for language in re.findall(r'language[ ="]+(\w\w)\b', code):
            need_pipeline(language)
    shutil.copytree(examples, tmp_path / "examples")
    script = ["import sys", "from termex.cli import main", "sys.stdout.isatty = lambda: True"]
    for language, code in blocks(text):
        if language == "python":
            script.append(code)
        else:
            script += [f"assert main({words!r}) == 0, {words!r}" for words in commands(code)]
    (tmp_path / "page.py").write_text("\n".join(script), "utf-8")
    environment = os.environ | {
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
        "COLUMNS": "120",
        "MPLBACKEND": "agg",
    }
    run = subprocess.run(
        [sys.executable, "page.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr[-3000:]
    return run.stdout + run.stderr


@pages
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example(command):
    assert any(f"termex {command} " in page.read_text("utf-8") for page in PAGES[1:])
