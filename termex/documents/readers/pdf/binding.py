"""PDFium's functions, as pypdfium2 binds them."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from termex.extras import require

raw = require("pypdfium2", extra="documents").raw


@contextmanager
def closing(handle: Any, close: Callable[[Any], None]) -> Iterator[Any]:
    try:
        yield handle
    finally:
        close(handle)


def string_from(function: Any, *arguments: Any) -> str:
    """Call a function that fills a buffer with UTF-16, once for the size and once for the text."""
    size = function(*arguments, None, 0)
    if size <= 2:
        return ""
    buffer = (ctypes.c_ushort * (size // 2))()
    function(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "ignore")
