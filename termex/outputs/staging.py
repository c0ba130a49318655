"""Files that appear whole or not at all."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from termex.errors import MissingFileError, OutputExistsError, StorageError, TermexError
from termex.outputs.destination import Destination

# In UTF-8, all that can steer a terminal but tabs and the ends of lines.
_CONTROLS = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]")


def check_path(out: Destination) -> None:
    """Refuse a file that exists and may not be replaced, or that has no place to go."""
    path = Path(out.target or "")
    if path.is_dir():
        raise StorageError(f"{out} is a folder. Give the output a file name.")
    if path.exists():
        _check_replaceable(path, out)
    folder = path.resolve().parent
    if not folder.is_dir():
        raise MissingFileError(f"The folder of {out} does not exist. Create it first.")
    if not os.access(folder, os.W_OK):
        raise StorageError(f"The folder of {out} is read-only. Choose another output.")


def _check_replaceable(path: Path, out: Destination) -> None:
    if not path.is_file():
        raise StorageError(f"{out} is a pipe or a device. Send the output there with > instead.")
    if not out.overwrite:
        raise OutputExistsError(f"{out} already exists. Add --overwrite to replace it.")
    if not os.access(path, os.W_OK):
        raise StorageError(f"{out} is read-only. Choose another output.")
    try:
        os.close(os.open(path, os.O_WRONLY))
    except PermissionError:
        # Windows lets nobody write or replace a file that Excel has open.
        raise StorageError(
            f"{out} is open in another program, such as Excel, or is locked. Close it first."
        ) from None


@contextmanager
def whole_file(out: Destination) -> Iterator[BinaryIO]:
    """Give a binary file that takes the destination's name only if the block succeeds."""
    if out.target is None:
        # Even through a pipe, a page of text mostly ends up on a terminal.
        with io.BytesIO() as page, write_errors(out):
            yield page
            sys.stdout.flush()
            sys.stdout.buffer.write(_CONTROLS.sub(_escape, page.getvalue()))
            sys.stdout.buffer.flush()
        return
    with staged_file(out) as file:
        yield file
        settle(file, out)


def _escape(control: re.Match[bytes]) -> bytes:
    """JSON reads this as the same character."""
    return b"\\u%04x" % control[0][-1]


@contextmanager
def staged_file(out: Destination) -> Iterator[BinaryIO]:
    """As `whole_file`, for a caller that settles several files before any of them appears."""
    if out.target is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        return
    check_path(out)
    # Writing through a link keeps the link.
    path = Path(out.target).resolve()
    draft = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")
    with write_errors(out):
        file = draft.open("xb")
    try:
        if path.exists():
            # A file that was private stays so. Some file systems have no modes.
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
        with write_errors(out):
            yield file
            file.close()
            draft.replace(path)
    finally:
        with suppress(OSError):
            file.close()
        draft.unlink(missing_ok=True)


def settle(file: BinaryIO, out: Destination) -> None:
    """Do all that can fail before a staged file is renamed."""
    with write_errors(out):
        file.flush()
        if out.target is not None:
            os.fsync(file.fileno())
            # Another run may have finished meanwhile.
            check_path(out)


@contextmanager
def write_errors(out: Destination) -> Iterator[None]:
    """Name the output in the system's errors, such as a full disk."""
    try:
        yield
    except TermexError:
        raise
    except OSError as error:
        if out.target is None and is_closed_pipe(error):
            raise BrokenPipeError from error
        raise StorageError(f"Cannot write {out}: {error.strerror or error}.") from error


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")
