"""Bytes to text, for tables, documents, lists and dictionaries alike."""

import codecs
import re
from contextlib import suppress

from termex.errors import DocumentError, OptionError
from termex.run.notes import note

# Left to choose among all, chardet reads one `£` or `½` as a letter of some rare code page.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman", "cp850"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8-r"),
    *("iso8859-1", "iso8859-9", "cp866", "cp932", "cp949", "euc_jis_2004", "iso2022_jp_2"),
    *("gb18030", "big5hkscs", "mac-cyrillic"),
)
_HEAD, _CONTEXT = 4096, 200  # bytes
# It is asked for only when the bytes are not UTF-8, so one that says they are is wrong.
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]*(?:charset|encoding)\s*=(?!\W*utf-?8)", re.I)
_JIS = b"\x1b$B"


def decode(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """Return the text. Without an `encoding` that Python knows, it is UTF-8 or else a guess."""
    with suppress(LookupError):
        if encoding:
            return data.decode(encoding, errors).removeprefix("\ufeff")
    guess = guess_encoding(data)
    if not (guess.startswith("utf") or data.isascii() or _DECLARATION.search(data, 0, _HEAD)):
        note(f"Text is read as {guess}, which is a guess. If letters look wrong, save it as UTF-8.")
    return decode(data, guess, errors)


def guess_encoding(data: bytes) -> str:
    """Return the name of the codec that the bytes seem to be in."""
    start = 0
    is_declared = _DECLARATION.search(data, 0, _HEAD)
    if not is_wide(data):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            if data.startswith(codecs.BOM_UTF8):
                return "utf-8-sig"
            # chardet reads only so far, so it starts just before the first byte that is not UTF-8.
            start = 0 if is_declared else max(error.start - _CONTEXT, 0)
        else:
            if _JIS not in data[:_HEAD]:
                return "utf-8"
    import chardet  # This takes longer than a small run does.

    found = chardet.detect(
        data[start:],
        include_encodings=None if is_declared else _ENCODINGS,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if found is None and not is_utf8(data):
        raise DocumentError("The file holds binary data, not text. Check its extension.")
    return found or "utf-8"


def is_utf8(data: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        return data.isascii() or bool(data.decode())
    return False


def is_wide(data: bytes) -> bool:
    """In UTF-16, every other byte of English is zero."""
    head = data[:_HEAD]
    return head.count(0) * 10 > len(head) or head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def codec_named(encoding: str) -> str:
    """Return Python's name for an encoding that a user gave."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise OptionError(
            f'There is no encoding "{encoding}". Some are: utf-8, utf-16, cp1252, cp1250.'
        ) from None
    return codecs.lookup(encoding).name


def encode(text: str) -> bytes:
    """Return text as a document. The mark outranks a charset that the text declares."""
    return text.encode("utf-8-sig", "replace") if text else b""
