"""List the abbreviations that rows of text define."""

from typing import Annotated, Any, Unpack

from termex.api.call import Call, prepared
from termex.options import OPTIONS, CleaningOptions
from termex.terms.abbreviations.job import Abbreviations, AbbreviationsJob


class AbbreviationOptions(CleaningOptions, total=False):
    language: Annotated[str, OPTIONS["language"]._replace(help="only en")]
    threads: Annotated[int | None, OPTIONS["threads"]]
    threshold: Annotated[
        int | None, OPTIONS["threshold"]._replace(help="the least frequency; by default 1")
    ]
    top: Annotated[int | None, OPTIONS["top"]._replace(help="only the most used")]


class AbbreviationFinder(Call):
    family, new_job = AbbreviationOptions, AbbreviationsJob
    english_name = "abbreviations"


def abbreviations(rows: Any, **options: Unpack[AbbreviationOptions]) -> Abbreviations:
    """Return each short form that the text defines, as (short, long, frequency), most used first.

    The frequency is how often the short form is used. One with two meanings is listed twice.
    """
    return prepared(AbbreviationFinder, **options)(rows)
