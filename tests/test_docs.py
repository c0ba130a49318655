"""The manual's examples run, and its links lead somewhere."""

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


def commands(script):
    lines = script.replace("\\\n", " ").splitlines()
    found = (line.partition(" > ")[0] for line in lines if line.startswith("termex "))
    return [shlex.split(line, comments=True)[1:] for line in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages
def test_examples_run(page, tmp_path):
    run_examples(page.read_text("utf-8"), ROOT / "examples", tmp_path)


def run_examples(text, examples, tmp_path):
    if "termex.spark.extract(" in text and not (
        shutil.which("java") or os.environ.get("JAVA_HOME")
    ):
        pytest.skip("Spark needs Java, which is not installed")
    for _, code in blocks(text):
        for language in re.findall(r'language[ ="]+(\w\w)\b', code):
            need_pipeline(language)
    shutil.copytree(examples, tmp_path / "examples")
    script = ["from termex.cli import main"]
    for language, code in blocks(text):
        if language == "python":
            script.append(code)
        else:
            script += [f"assert main({words!r}) == 0, {words!r}" for words in commands(code)]
    (tmp_path / "page.py").write_text("\n".join(script), "utf-8")
    environment = os.environ | {
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
        "MPLBACKEND": "agg",
    }
    run = subprocess.run(
        [sys.executable, "page.py"], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr[-3000:]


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
