"""Lists of terms to exclude or to look up."""

import os
from collections.abc import Callable, Sequence

from termex.errors import AmbiguousError, NotFoundError, OptionError
from termex.sources import addresses
from termex.sources.addresses import Address
from termex.sources.columns import as_text
from termex.sources.reading import open_table
from termex.sources.table import ReadOptions
from termex.sources.tables.spreadsheet import rearm
from termex.sources.tables.text_column import described, find_terms


def read_terms(
    source: Address, *, table: str | int | None = None, column: str | int | None = None
) -> list[str]:
    """Return the entries of a term list in their order, without blanks and repeats.

    `source` is a text file with an entry on each line, a TBX glossary, whose English terms are
    read, any file that termex reads as a table, or a SQLAlchemy URL. `table` names a table, a view
    or an Excel sheet. It and `column` may be left out where there is one clear choice. Sheets and
    columns also go by number from 1.
    """
    if not addresses.is_url(source):
        source = os.path.expanduser(source)  # noqa: PTH111
    table, column = (None if name is None else str(name) for name in (table, column))
    return _read_list(source, table, column)[0]


def _format_of(source: Address) -> str:
    is_glossary = addresses.suffix_of(source) in (".tbx", ".xml")
    return "tbx" if is_glossary else addresses.format_of(source) or "text"


def _read_list(
    source: Address, table: str | None, column: str | None
) -> tuple[list[str], list[str]]:
    """Return the entries, and notes on what was assumed."""
    format = _format_of(source)
    if format == "tbx":
        from termex.sources.glossaries import read_glossary

        if table or column:
            name = addresses.display_name(source)
            raise OptionError(f"{name} is a glossary, which has no table or column. Leave it out.")
        return _distinct(read_glossary(source)), []
    if format == "excel":
        options = ReadOptions(sheet=table)
    else:
        options = ReadOptions(table=table, format=format)
    wanted = [] if column is None else [column]
    with open_table(source, options, wanted=wanted, is_term_list=True) as rows:
        index = find_terms(rows) if column is None else rows.find(column)
        if index is None:
            raise AmbiguousError(
                f"{rows.name} has no one column of terms. Name the column to read. "
                f"Its columns are: {described(rows)}."
            )
        entries = [as_text(value) for batch in rows.batches([index]) for value in batch.values(0)]
    if format in ("csv", "tsv", "text"):
        # A list that was copied from Markdown has a fence above and below.
        entries = [rearm(entry) for entry in entries if not entry.startswith("```")]
    return _distinct(entries), rows.notes


def _distinct(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, entries))))


def read_reference(
    sources: Sequence[Address],
    table: str | None,
    column: str | None,
    *,
    defaults: tuple[str | None, str | None] | None = None,
    flag: str = "--terms",
    on_note: Callable[[str], None],
) -> list[str]:
    """Return the entries of the lists that were given with `flag`.

    `table` and `column` pass over the text files and glossaries among them. `defaults` are an SSIS
    package's table and column, which a database must have and a file saved from it need not.
    """
    default_table, default_column = defaults or (None, None)

    def read(source: Address) -> tuple[list[str], list[str]]:
        format = _format_of(source)
        if format in ("text", "tbx") and len(sources) > 1:
            return _read_list(source, None, None)
        if format == "tbx":
            return _read_list(source, table, column)
        if format in ("sql", "access"):
            return _read_list(source, table or default_table, column or default_column)
        try:
            return _read_list(source, table, column or default_column)
        except NotFoundError:
            return _read_list(source, table, column)

    entries: list[str] = []
    for source in sources:
        try:
            found, notes = read(source)
        except (AmbiguousError, NotFoundError) as error:
            raise type(error)(f"{error} See {flag}-table and {flag}-column.") from None
        entries += found
        for note in notes:
            on_note(note)
    return entries
