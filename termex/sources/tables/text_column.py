"""Find the column of text, or of terms, where the user names none."""

import re
from collections.abc import Collection

from termex.errors import AmbiguousError, InputError
from termex.sources.columns import fold, listed
from termex.sources.table import OpenTable
from termex.sources.tables.headers import is_usual_name

_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}\W?(?!\S)")
_WORDS_IN_A_LABEL = 2
# The text is clear if it has this many times the words of any other column.
_CLEAR_LEAD = 3


def find_text(table: OpenTable, *, besides: Collection[int] = (), flag: str = "--column") -> int:
    """Return the column that is clearly the text, or advise the option `flag`."""
    indexes = [index for index in range(len(table.columns)) if index not in besides]
    if not indexes:
        raise InputError(f"{table.name} is empty, or has no column but the one to group by.")
    if len(indexes) == 1:
        return indexes[0]
    words = {index: _words_in(table, index) for index in indexes}
    ranked = sorted((index for index in indexes if words[index]), key=lambda i: -words[i])
    usual = [index for index in indexes if is_usual_name(table.columns[index].name, table.request)]
    # Beside a column with a text's name, one of short labels is no rival.
    labels = _WORDS_IN_A_LABEL * max((len(table.sample(index)) for index in ranked[:1]), default=0)
    is_named = len(usual) == 1 and (ranked[:1] in ([], usual) or words[ranked[0]] <= labels)
    if is_named and (words[usual[0]] or not ranked or fold(table.names[usual[0]]) == "text"):
        return usual[0]
    if is_named:
        # It is empty so far, and may stay so.
        ranked.append(usual[0])
    elif len(ranked) == 1 or (ranked and words[ranked[0]] >= _CLEAR_LEAD * words[ranked[1]]):
        return ranked[0]
    if not ranked:
        raise InputError(
            f"{table.name} has no column that is clearly text. Choose with {flag}. "
            f"Its columns are: {described(table)}."
        )
    raise AmbiguousError(
        f"{table.name} may have text in several columns: "
        f"{described(table, ranked)}. Choose with {flag}, once for each."
    )


def described(table: OpenTable, indexes: Collection[int] = ()) -> str:
    """List columns for a message. One that has only a number shows its first value."""
    names = [(table.columns[i].name, i) for i in indexes or range(len(table.columns))]
    return listed(
        [
            f"{name} ({str(*table.sample(index)[:1])[:30]})" if name.isdecimal() else name
            for name, index in names
        ]
    )


def _words_in(table: OpenTable, index: int) -> int:
    texts = (value for value in table.sample(index) if isinstance(value, str))
    return sum(len(_WORD.findall(text, 0, 1000)) for text in texts)


def find_terms(table: OpenTable) -> int | None:
    """Return the column that is clearly a list of terms, if there is one."""
    if len(table.columns) == 1:
        return 0
    indexes = range(len(table.columns))
    for found in (
        [index for index in indexes if fold(table.names[index]) == "term"],
        [index for index in indexes if is_usual_name(table.columns[index].name, table.request)],
        [index for index in indexes if _words_in(table, index)],
    ):
        if len(found) == 1:
            return found[0]
    return None
