"""Lists of terms to exclude or to look up, and codebooks."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from termex.errors import AmbiguousError, NotFoundError, OptionError
from termex.sources import addresses
from termex.sources.addresses import Address
from termex.sources.columns import as_text
from termex.sources.reading import open_table
from termex.sources.table import ReadOptions
from termex.sources.tables.spreadsheet import rearm
from termex.sources.tables.text_column import described, find_terms


def _format_of(source: Address) -> str:
    is_glossary = addresses.suffix_of(source) in (".tbx", ".xml")
    return "tbx" if is_glossary else addresses.format_of(source) or "text"


def read_list(source: Address, table: str | None, column: str | None, language: str) -> list[str]:
    """Return the entries in their order, without blanks and repeats."""
    format = _format_of(source)
    if format == "tbx":
        from termex.sources.glossaries import read_glossary

        if table or column:
            name = addresses.display_name(source)
            raise OptionError(f"{name} is a glossary, which has no table or column. Leave it out.")
        return _distinct(read_glossary(source, language))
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
    return _distinct(entries)


class CodebookTable(NamedTuple):
    """Its name for messages, and the place, the theme and the terms of each entry."""

    name: str
    entries: list[tuple[str, str, str]]


def read_codebook(source: Address, table: str | None = None) -> CodebookTable:
    is_excel = addresses.format_of(source) == "excel"
    options = ReadOptions(sheet=table) if is_excel else ReadOptions(table=table)
    wanted = ["Theme", "Terms"]
    with open_table(source, options, wanted=wanted) as rows:
        name, terms = map(rows.find, wanted)
        entries = [
            (f"line {number + 1}", rearm(as_text(theme)), rearm(as_text(cell)))
            for batch in rows.batches([name], optional=[terms])
            for number, theme, cell in zip(batch.numbers, *map(batch.values, (0, 1)), strict=True)
        ]
    return CodebookTable(rows.name, entries)


def _distinct(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, entries))))


def read_reference(
    sources: Sequence[Address],
    table: str | None,
    column: str | None,
    *,
    defaults: tuple[str | None, str | None] | None = None,
    flag: str = "--terms",
    language: str = "en",
) -> list[str]:
    """Return the entries of the lists that were given with `flag`.

    `table` and `column` pass over the text files and glossaries among them. `defaults` are an SSIS
    package's table and column, which a database must have and a file saved from it need not.
    """
    default_table, default_column = defaults or (None, None)

    def read(source: Address) -> list[str]:
        format, entries_in = _format_of(source), partial(read_list, source, language=language)
        if format in ("text", "tbx") and len(sources) > 1:
            return entries_in(None, None)
        if format == "tbx":
            return entries_in(table, column)
        if format in ("sql", "access"):
            return entries_in(table or default_table, column or default_column)
        try:
            return entries_in(table, column or default_column)
        except NotFoundError:
            return entries_in(table, column)

    entries: list[str] = []
    for source in sources:
        try:
            entries += read(source)
        except (AmbiguousError, NotFoundError) as error:
            raise type(error)(f"{error} See {flag}-table and {flag}-column.") from None
    return entries
