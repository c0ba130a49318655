import shutil
import subprocess
import sys
import tomllib
from fnmatch import fnmatch
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BUILT = ("*.so", "*.pyd", "__pycache__")


def test_an_unbuilt_checkout_names_the_command_that_builds_it(tmp_path):
    shutil.copytree(ROOT / "termex", tmp_path / "termex", ignore=shutil.ignore_patterns(*BUILT))
    run = subprocess.run([sys.executable, "-c", "import termex"], cwd=tmp_path, capture_output=True)
    assert b"pip install -e ." in run.stderr.splitlines()[-1]


def test_every_data_file_goes_into_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    patterns = [
        "*.py",
        "*.pyc",
        "*.pxd",
        *BUILT,
        *settings["tool"]["setuptools"]["package-data"]["*"],
    ]
    files = [path for path in (ROOT / "termex").rglob("*") if path.is_file()]
    assert [path for path in files if not any(fnmatch(path.name, p) for p in patterns)] == []


def test_the_language_data_stays_small():
    """The word vectors are apart, since plain extraction never loads them."""
    files = (ROOT / "termex/languages/english/data").iterdir()
    sizes = {path.name: path.stat().st_size for path in files}
    assert sizes.pop("topics.bin") < 8_000_000
    assert 0 < sum(sizes.values()) < 10_000_000


@pytest.mark.parametrize(
    ("machine", "named"), [("maxsize = 2**31 - 1", "32-bit"), ("byteorder = 'big'", "big-endian")]
)
def test_a_build_for_another_kind_of_machine_stops(machine, named):
    script = f"import sys, Cython.Build, setuptools; sys.{machine}; exec(open('setup.py').read())"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 1 and named in run.stderr and "Traceback" not in run.stderr
