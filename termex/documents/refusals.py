"""The limits on a document, and the errors that several readers share."""

from collections.abc import Iterator
from contextlib import contextmanager

from termex.errors import DocumentError, FaultError, TermexError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 1024 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_CHARACTERS = 10_000_000
TIMEOUT = 120.0  # seconds
MEMORY_LIMIT = 4096  # megabytes
MAX_ELEMENTS = 5_000_000  # in one XML part


@contextmanager
def as_damage(*kinds: type[Exception]) -> Iterator[None]:
    """Report these errors of a library as damage to the file."""
    try:
        yield
    except (TermexError, MemoryError, RecursionError):
        raise
    except EOFError:
        raise truncated() from None
    except kinds as error:
        raise corrupt(str(error) or type(error).__name__) from None


def fault(cause: str) -> FaultError:
    return FaultError(f"This is a fault in termex, not in the file ({cause}). Please report it.")


def encrypted() -> DocumentError:
    return DocumentError("The file is encrypted. Save a copy without the password.")


def truncated() -> DocumentError:
    return DocumentError("The file is truncated: it ends before its content does. Copy it again.")


def corrupt(detail: object) -> DocumentError:
    cause = " ".join(str(detail).split()).rstrip(".")
    return DocumentError(f"The file is corrupt ({cause}). Open it and save it again.")


def unsupported(kind: str, remedy: str) -> DocumentError:
    return DocumentError(f"The file is {kind}, which termex does not read. {remedy}.")


def too_large() -> DocumentError:
    return DocumentError(f"The file is larger than {MAX_FILE_BYTES // MEGABYTE:,} MB. Split it.")


def too_deep() -> DocumentError:
    return DocumentError("The file's content is nested too deeply. Simplify it.")


def too_slow(seconds: float) -> DocumentError:
    return DocumentError(f"Reading took more than {seconds:g} seconds. Raise timeout (--timeout).")


def too_much_memory(megabytes: float) -> DocumentError:
    return DocumentError(
        f"Reading took more than {megabytes:,g} MB of memory. Raise memory_limit (--memory-limit)."
    )


def too_long(limit: int) -> DocumentError:
    return DocumentError(
        f"The file has more than {limit:,} characters. Raise max_characters (--max-characters)."
    )
