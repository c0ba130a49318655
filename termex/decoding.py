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
_HEAD, _SAMPLE = 4096, 200_000  # bytes
_DECLARATION = re.compile(rb"<(?:meta|\?xml)\s[^<>]*(?:charset|encoding)\s*=", re.I)
_LONG_ASCII = re.compile(rb"([\0-\x7f]{18})[\0-\x7f]+([\0-\x7f]{18})")
_STRAYS = dict(enumerate(bytes(range(128, 256)).decode("cp1252", "replace"), 0xDC80))
_JIS = b"\x1b$B"


def decode(data: bytes, encoding: str | None = None, errors: str = "replace") -> str:
    """Return the text. Without an `encoding` that Python knows, it is UTF-8 or else a guess."""
    with suppress(LookupError):
        if encoding:
            return data.decode(encoding, errors).removeprefix("\ufeff")
    guess = guess_encoding(data)
    if not (guess.startswith("utf") or data.isascii() or _DECLARATION.search(data, 0, _HEAD)):
        note(f"Text is read as {guess}, which is a guess. If letters look wrong, save it as UTF-8.")
    return decode_guessed(data, guess, errors)


def guess_encoding(data: bytes) -> str:
    """Return the name of the codec that the bytes seem to be in."""
    # Importing chardet takes longer than a small run does.
    if is_utf8(data) and not is_wide(data) and _JIS not in data[:_HEAD]:
        return "utf-8"
    import chardet

    found = chardet.detect(
        _telling(data),
        include_encodings=None if _DECLARATION.search(data, 0, _HEAD) else _ENCODINGS,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if found is None and not is_utf8(data):
        raise DocumentError("The file holds binary data, not text. Check its extension.")
    return found or "utf-8"


def decode_guessed(data: bytes, encoding: str, errors: str = "replace") -> str:
    """Decode by a guess, unless ftfy finds that it would garble UTF-8 around a stray byte."""
    if not encoding.startswith("utf") and _has_utf8(data):
        from ftfy.badness import is_bad

        lines = data.splitlines(keepends=True)
        mixed = b"".join(line for line in lines if _has_utf8(line))
        if is_bad(mixed[:_SAMPLE].decode(encoding, "ignore")):
            return "".join(
                line.decode("utf-8", "surrogateescape").translate(_STRAYS)
                if _has_utf8(line)
                else line.decode(encoding, errors)
                for line in lines
            ).removeprefix("\ufeff")
    return decode(data, encoding, errors)


def _has_utf8(data: bytes) -> bool:
    return not data.decode("utf-8", "ignore").isascii()


def _telling(data: bytes) -> bytes:
    """Return the part that tells the encoding. chardet reads only so far, and ASCII dilutes it."""
    if is_wide(data) or data.isascii() or _DECLARATION.search(data, 0, _HEAD):
        return data
    lines = b"\n".join(line for line in data.splitlines() if not is_utf8(line))
    return _LONG_ASCII.sub(rb"\1 \2", lines.replace(b"\0", b""))


def is_utf8(data: bytes) -> bool:
    with suppress(UnicodeDecodeError):
        return data.isascii() or bool(data.decode())
    return False


def is_wide(data: bytes) -> bool:
    """In UTF-16, every other byte of English is zero."""
    head = data[:_HEAD]
    return head.count(0) * 10 > len(head) or head[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def is_ascii(data: bytes) -> bool:
    """Zeros mean UTF-16, and escapes JIS."""
    return data.isascii() and b"\0" not in data and b"\x1b" not in data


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
