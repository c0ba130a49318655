"""Keep passwords out of messages."""

import os
import re

_BEFORE_HOST = (
    # It may hold an @ or a space. A port is no password, and nor is the word in `URL_FORM`.
    # A URL that was taken for a path has lost one of its slashes.
    r"((?<=\w\w):[/\\]/?[^:/\s]*:)"
    r"(?!password@host/|\*\*\*@|\d+(?:[/?.,:][^\s@]*)?(?:\s|$)(?!\S*@\S*/))"
    r"(?:.*?@(?=[^\s@]*/)(?:\S*@)?|\S*@|.*?@(?=\S))"
)
_KEY = r"(?i)((?:password|passwd|pwd|secret|token) *(?:=|%3D) *)"
# In an address that stands alone, a password may hold anything, and the scheme may be mistyped.
_IN_AN_ADDRESS = (_KEY + "(.+)", r"^([\w+.-]+:(?=[/\\]))?+[^:]*:(.*)@")


def hide_passwords(text: str) -> str:
    """Mask the passwords of any URL in the text, even of one that does not parse."""
    return re.sub(_KEY + r"\S+", r"\1***", re.sub(_BEFORE_HOST, r"\1***@", text))


def without_password(address: str | os.PathLike[str]) -> str:
    """Return a file's path as it is, and any other address with its password masked."""
    name = os.fspath(address)
    if os.path.lexists(name):
        return name
    found = [match for pattern in _IN_AN_ADDRESS if (match := re.search(pattern, name))]
    if not found:
        return name
    # One kind may lie inside the other, so a single mask covers both.
    start, end = min(match.start(2) for match in found), max(match.end(2) for match in found)
    return f"{name[:start]}***{name[end:]}"
