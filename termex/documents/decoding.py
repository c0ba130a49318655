"""Bytes to text, for every format that does not fix its encoding."""

from collections.abc import Sequence

from termex.errors import DocumentError

# In plain text these are far more often a misreading of ASCII or Windows-1252 than real.
LOOK_ALIKES = (
    *(f"iso8859-{part}" for part in (3, 4, 10, 13, 14, 15, 16)),
    *("hp-roman8", "hz", "mac-iceland", "mac-latin2", "mac-turkish", "utf-7"),
)


def decode(data: bytes, *, never: Sequence[str] | None = None) -> str:
    """Return the text, by its byte order mark, its declared charset or its bytes."""
    import chardet  # It takes longer to load than most office files take to read.

    encoding = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=never
    )["encoding"]
    if encoding is None:
        raise DocumentError("The file holds binary data, not text. Check its extension.")
    return data.decode(encoding, "replace")
