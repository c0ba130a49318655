"""Bytes to text, for every format that does not fix its encoding."""

import codecs
import re

from termex.errors import DocumentError

# Unless a file declares one, these are far more often a misreading of ASCII or Windows-1252.
_LOOK_ALIKES = (
    *(f"iso8859-{part}" for part in (3, 4, 10, 13, 14, 15, 16)),
    *("hp-roman8", "hz", "mac-iceland", "mac-latin2", "mac-turkish", "utf-7"),
)
# So are these, unless enough letters speak for them.
_SELDOM_USED = (
    *(f"cp{page}" for page in (437, 775, 850, 852, 857, 858, 860, 861, 863, 865, 1257)),
    "mac-roman",
)
_ENOUGH_LETTERS = 12
_ASCII = bytes(range(128))
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]*(?:charset|encoding)\s*=", re.I)
_HEAD = 4096  # bytes


def decode(data: bytes) -> str:
    """Return the text, by its byte order mark, its declared charset or its bytes."""
    # chardet takes a log's control characters for binary, and rules UTF-8 out for one stray byte.
    if is_ascii(data) or _is_mostly_utf8(data):
        return data.decode("utf-8-sig", "termex.stray")
    import chardet  # It takes longer to load than most office files take to read.

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=_unlikely(data)
    )["encoding"]
    if encoding is None:
        raise DocumentError("The file holds binary data, not text. Check its extension.")
    return data.decode(encoding, "replace")


def is_ascii(data: bytes) -> bool:
    """Zeros mean UTF-16, and escapes JIS."""
    return data.isascii() and b"\0" not in data and b"\x1b" not in data


def encode(text: str) -> bytes:
    """Return text as a document. The mark outranks a charset that the text declares."""
    return text.encode("utf-8-sig", "replace") if text else b""


def _unlikely(data: bytes) -> tuple[str, ...] | None:
    if _DECLARATION.search(data, 0, _HEAD):
        return None
    is_thin = len(data.translate(None, _ASCII)) < _ENOUGH_LETTERS
    return _LOOK_ALIKES + _SELDOM_USED if is_thin else _LOOK_ALIKES


def _is_mostly_utf8(data: bytes) -> bool:
    if data.isascii():
        return False
    text = data.decode("utf-8", "ignore")
    valid = len(text.encode())
    return valid - len(text) >= 2 * max(len(data) - valid, 1)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("termex.stray", _as_windows_1252)
