"""Names and statements in SQL, as SQL Server, MySQL and the standard quote them."""

import re
from itertools import pairwise
from typing import NamedTuple

_QUOTED = r"""\[(?:[^]]|]])+]|"(?:[^"]|"")+"|`(?:[^`]|``)+`"""
_NAME_PART = rf"""{_QUOTED}|[^.["`][^.]*"""
_NAME = re.compile(rf"(?:(?:({_NAME_PART})\.(?=.))??({_NAME_PART})?\.)??({_NAME_PART})")
_COMMENT = r"--.*|(?s:/\*.*?\*/)"


class TableName(NamedTuple):
    schema: str | None
    name: str
    catalog: str | None = None


def split_name(text: str) -> TableName:
    """Read `terms`, `sales.terms`, `[dbo].[Terms]`, `Shop..Terms` or `"My schema"."My terms"`."""
    found = _NAME.fullmatch(text.strip())
    if found is None or text.strip().startswith("."):
        return TableName(None, text.strip())
    catalog, schema, name = (part and _unquote(part.strip()) for part in found.groups())
    return TableName(schema, name, catalog)


def statements_in(query: str, *, backslashes: bool = False) -> list[str]:
    """Split a query at its semicolons. With `backslashes`, as in MySQL, `\\'` ends no string."""
    escaped = r"'(?:[^'\\]|\\.)*'"
    string = escaped if backslashes else rf"\b[eE]{escaped}|'[^']*'"
    skipped = rf"{_COMMENT}|(?s:{string}|(\$\w*\$).*?\1)|{_QUOTED}"
    ends = [found.start() for found in re.finditer(f"{skipped}|;", query) if found[0] == ";"]
    parts = (query[start + 1 : end] for start, end in pairwise([-1, *ends, len(query)]))
    return [part for part in parts if re.sub(_COMMENT, "", part).strip()] or [query]


def _unquote(part: str) -> str:
    return part[1:-1].replace(part[-1] * 2, part[-1]) if part[:1] in ("[", '"', "`") else part
