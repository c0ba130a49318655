"""Find every place where a term stands in rows of text."""

from typing import Any, Unpack

from termex.api.call import Call, prepared
from termex.errors import OptionError
from termex.options import ExtractOptions, TermOptions
from termex.results import Occurrences
from termex.terms.per_row.job import LocateJob


class Locator(Call):
    family, new_job = ExtractOptions, LocateJob

    def __init__(self, **options: Any) -> None:
        for name in options.keys() & {"top", "min_rows", "details", "every", "dates"}:
            raise OptionError(f"locate gives every occurrence. Leave out {name}=.")
        super().__init__(**options)


def locate(rows: Any, **options: Unpack[TermOptions]) -> Occurrences:
    """Return every occurrence of every term: its row, and its start and end in that string."""
    return prepared(Locator, **options)(rows)
