"""What a path or URL stands for."""

import os
import re
from pathlib import Path

from termex.passwords import without_password
from termex.sources.formats import BY_EXTENSION

Address = str | os.PathLike[str]

STANDARD_INPUT = "-"
URL_FORM = "dialect://user:password@host/database, with %40 for an @ in the password"

_URL = re.compile(r"[A-Za-z][\w+.-]+://")


def is_url(address: Address) -> bool:
    return isinstance(address, str) and _URL.match(address) is not None


def display_name(address: Address) -> str:
    """Return what to call a source in a message."""
    return "standard input" if address == STANDARD_INPUT else without_password(address)


def holds_password(address: Address) -> bool:
    """Tell a connection string from a file's name, even if it is no valid URL."""
    return "***" in display_name(address)


def is_gzipped(address: Address) -> bool:
    return os.fspath(address).lower().endswith(".gz")


def suffix_of(address: Address) -> str:
    """Return the extension in lower case, looking past `.gz`. A URL has none."""
    if is_url(address):
        return ""
    return Path(os.fspath(address).lower().removesuffix(".gz")).suffix


def format_of(address: Address) -> str | None:
    return "sql" if is_url(address) else BY_EXTENSION.get(suffix_of(address))


def same_file(first: Address, second: Address) -> bool:
    """Tell whether two paths lead to one file, which need not exist yet."""
    try:
        return Path(first).samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
