"""The names of database tables, as SQL Server, MySQL and standard SQL quote them."""

import re
from typing import NamedTuple

_NAME_PART = r"""\[(?:[^]]|]])+]|"(?:[^"]|"")+"|`(?:[^`]|``)+`|[^.["`][^.]*"""


class TableName(NamedTuple):
    schema: str | None
    name: str


def split_name(text: str) -> TableName:
    """Read `terms`, `sales.terms`, `[dbo].[Terms]` or `"My schema"."My terms"`."""
    text = text.strip()
    if not re.fullmatch(rf"(?:{_NAME_PART})(?:\.(?:{_NAME_PART}))*", text):
        return TableName(None, text)
    *schema, name = (_unquote(part) for part in re.findall(_NAME_PART, text))
    return TableName(".".join(schema) or None, name)


def _unquote(part: str) -> str:
    return part[1:-1].replace(part[-1] * 2, part[-1]) if part[0] in '["`' else part
