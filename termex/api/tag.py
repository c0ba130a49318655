"""Give the words of a text with their tags."""

from typing import Unpack

from termex.api.call import prepared
from termex.api.extract import Extractor
from termex.options import TermOptions
from termex.results import Words
from termex.run.batch import is_missing


def tag(text: str, **options: Unpack[TermOptions]) -> Words:
    """Return the words of a text in order, each with its offsets, tag, stem and sentence."""
    return prepared(Extractor, **options).explain("" if is_missing(text) else text).words
