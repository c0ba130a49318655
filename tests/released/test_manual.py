"""The examples in the manual of each release run unchanged, on files like its own."""

import re
from pathlib import Path

import pytest

from tests.test_docs import ROOT, run_examples

HERE = Path(__file__).parent
EXAMPLES = {"0.1.0": HERE / "examples", "0.2.0": ROOT / "examples"}
PAGE = re.compile(r"^## (\S+)\n(.*?)(?=^## |\Z)", re.M | re.S)
PAGES = {
    (release, name): page
    for release in EXAMPLES
    for name, page in PAGE.findall((HERE / f"manual-{release}.md").read_text("utf-8"))
}


@pytest.mark.parametrize(("release", "name"), PAGES)
def test_examples_run(release, name, tmp_path):
    run_examples(PAGES[release, name], EXAMPLES[release], tmp_path)
