"""Run the command as a user would."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from termex.cli import main

ROOT = Path(__file__).parents[2]
TICKETS = ROOT / "examples" / "tickets.csv"


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return [tuple(row) for row in csv.reader(io.StringIO(self.out))]


@pytest.fixture(name="termex")
def termex_fixture(capfd, tmp_path, monkeypatch):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(list(map(str, arguments)))
        return Result(status, *capfd.readouterr())

    return run


def start(*arguments, before="", **streams):
    """Start the command in a process of its own, after the statement `before`."""
    script = f"import sys\n{before}\nfrom termex.cli import main\nsys.exit(main())"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONPATH": str(ROOT), "TERM": "xterm", "COLUMNS": "100"}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, env=environment, **streams)
