"""Bytes to text, for every format that does not fix its encoding."""

from termex.errors import DocumentError


def decode(data: bytes) -> str:
    """Return the text, by its byte order mark, its declared charset or its bytes."""
    import chardet  # It takes longer to load than most office files take to read.

    encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise DocumentError("The file holds binary data, not text. Check its extension.")
    return data.decode(encoding, "replace")
