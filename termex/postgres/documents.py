"""The text, sections and cells of a document that is a value: HTML as text, or a file as bytes.

Each connection has a process of its own read them. So a timeout or a cancel ends the reading at
once, and a parser that crashes or swells costs one row and not the server.
"""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from operator import attrgetter
from pathlib import Path
from threading import Event
from typing import Any

from termex.documents.mapping import SHIPPED
from termex.documents.pool import Worker, WorkerFailure
from termex.documents.refusals import TIMEOUT
from termex.errors import DocumentError, InputError
from termex.options import check_choice
from termex.postgres import reader, server
from termex.postgres.refusals import refuse
from termex.postgres.runner import signals_blocked

MEMORY_LIMIT = 1024  # megabytes, for each connection

_DocumentValue = str | bytes | None

# Any other name would be taken for a file on the server.
_MAPPINGS = (*SHIPPED, "none")
_WATCH_SECONDS = 0.02


def text(content: _DocumentValue, *reading: Any) -> str | None:
    return _answer((attrgetter("text"),), content, None, *reading)


def section(content: _DocumentValue, heading: Any, *reading: Any) -> str | None:
    return None if heading is None else _answer((reader.section_of, heading), content, *reading)


def cell(
    content: _DocumentValue, row: Any, column: Any, after: str | None, heading: Any, *reading: Any
) -> str | None:
    question = reader.cell_of, row, column, after, heading
    return None if row is None or column is None else _answer(question, content, *reading)


def _answer(
    question: tuple[Any, ...],
    content: _DocumentValue,
    mapping: str | None,
    file_name: str | None,
    skip_errors: bool,
) -> str | None:
    if mapping is not None:
        check_choice("mapping", mapping, _MAPPINGS)
    found = None if content is None else _ask((content, mapping, file_name or "", *question))
    if isinstance(found, WorkerFailure):
        # The rest of the cause names options that SQL does not have.
        cause = f"{found.cause.partition('. ')[0]}. Read the file outside the database."
        found = DocumentError(f"{file_name}: {cause}" if file_name else cause)
    if isinstance(found, InputError):
        refuse(found, skip_errors)
        return None
    if isinstance(found, Exception):
        raise found
    return found


def _ask(task: tuple[Any, ...]) -> Any:
    """A thread waits on the process, which leaves this one free to watch the server."""
    thread, worker, closing = _reader()
    answers = thread.submit(worker.run, [task])
    try:
        while wait([answers], _WATCH_SECONDS).not_done:
            server.check_for_interrupts()
            worker.enforce_limits()
    except BaseException:
        closing.set()
        worker.kill()
        wait([answers])
        worker.stop()
        closing.clear()
        raise
    return answers.result()[0]


@cache
def _reader() -> tuple[ThreadPoolExecutor, Worker, Event]:
    # Inside another program, Python's idea of its own executable is a guess.
    name = "python.exe" if sys.platform == "win32" else "bin/python{}.{}".format(*sys.version_info)
    sys.executable = str(Path(sys.base_exec_prefix, name))
    closing = Event()
    worker = Worker(pickle.dumps(reader.answer), TIMEOUT, MEMORY_LIMIT, closing)
    thread = ThreadPoolExecutor(1)
    with signals_blocked():
        thread.submit(int)  # The first task starts it.
    return thread, worker, closing
