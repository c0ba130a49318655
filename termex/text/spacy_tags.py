"""Take the classes and roles of words from a spaCy pipeline, in place of termex's tagger."""

from typing import Any

from termex.errors import OptionError
from termex.text.penn import spacy_tokens, word_tags


class SpacyTags:
    def __init__(self, pipeline: Any) -> None:
        self.pipeline = pipeline

    def __call__(self, passage: str, words: list[tuple[int, int]]) -> list[int]:
        doc = self.pipeline(passage)
        if not doc.has_annotation("TAG"):
            raise OptionError(
                "The spaCy pipeline given as tagger sets no tags. Load one that has a tagger, "
                "such as en_core_web_sm."
            )
        return word_tags(spacy_tokens(doc), words)
