"""The limits on a document, and the errors that several readers share."""

from termex.errors import DocumentError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 1024 * MEGABYTE
MAX_UNPACKED_BYTES = 256 * MEGABYTE
MAX_CHARACTERS = 10_000_000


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


def unpacks_too_far() -> DocumentError:
    return DocumentError(
        f"The file unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Split it."
    )


def too_long(limit: int) -> DocumentError:
    return DocumentError(
        f"The file has more than {limit:,} characters. Raise max_characters (--max-characters)."
    )
