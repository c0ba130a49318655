import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from termex.documents.batch import Held, map_documents
from termex.errors import OptionError


def obey(document):
    """Behave as a faulty reader would."""
    if document.text == "crash":
        os.kill(os.getpid(), signal.SIGTERM)
    elif document.text == "raise":
        raise KeyError("slip")
    elif document.text == "print":
        os.write(1, b"chatter")
    elif document.text == "pid":
        return os.getpid()
    hoard = b"x" * (400 << 20) if document.text == "swell" else None
    if hoard or document.text == "hang":
        time.sleep(60)
    return document.text


def outcomes(*orders, **limits):
    return map_documents(obey, [Held(f"{order}.txt", order.encode()) for order in orders], **limits)


@pytest.mark.parametrize(
    ("order", "limits", "cause"),
    [
        ("crash", {}, "crashed"),
        ("raise", {}, "KeyError"),
        ("hang", {"timeout": 2}, "more than 2 seconds"),
        ("swell", {"memory_limit": 200}, "more than 200 MB"),
    ],
)
def test_a_faulty_reader_costs_one_file(order, limits, cause):
    before, lost, after = outcomes("print", order, "after", **limits)
    assert (before, after) == (("print.txt", "print", None), ("after.txt", "after", None))
    assert lost.value is None
    assert cause in lost.error


def test_results_keep_their_order_across_workers():
    orders = [str(number) for number in range(1000)]
    assert [outcome.value for outcome in outcomes(*orders, workers=3)] == orders


def test_sources_are_taken_as_they_are_needed_and_closing_ends_the_workers():
    sources = (Held("a.txt", b"pid") for _ in range(100_000))
    results = map_documents(obey, sources, workers=1)
    worker = next(results).value
    results.close()
    assert worker != os.getpid()
    assert not psutil.pid_exists(worker)
    assert sum(1 for _ in sources) > 95_000


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "a.txt").write_text("Rope")
    script = tmp_path / "script.py"
    script.write_text(
        "import termex\nprint('start')\n"
        f"print(termex.read_folder({str(tmp_path)!r}, workers=2)[0].text_content)"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr) == ("start\nRope\n", "")


@pytest.mark.parametrize("limit", ["workers", "timeout", "memory_limit", "max_characters"])
@pytest.mark.parametrize("value", [0, "9"])
def test_limits_are_checked_first(limit, value):
    with pytest.raises(OptionError, match=f"{limit} cannot be"):
        outcomes("a", **{limit: value})
