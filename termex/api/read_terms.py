"""Read a term list from a file or a database."""

import os

from termex.run.notes import Notes
from termex.sources import addresses
from termex.sources.addresses import Address
from termex.sources.term_lists import read_list


def read_terms(
    source: Address,
    *,
    table: str | int | None = None,
    column: str | int | None = None,
    language: str = "en",
) -> list[str]:
    """Return the entries of a term list in their order, without blanks and repeats.

    `source` is a text file with an entry on each line, a TBX glossary, of which one `language` is
    read, any file that termex reads as a table, or a SQLAlchemy URL. `table` names a table, a view
    or an Excel sheet. It and `column` may be left out where there is one clear choice. Sheets and
    columns also go by number from 1.
    """
    if not addresses.is_url(source):
        source = os.path.expanduser(source)  # noqa: PTH111
    table, column = (None if name is None else str(name) for name in (table, column))
    with Notes():
        return read_list(source, table, column, language)
