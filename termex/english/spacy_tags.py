"""Take the classes of words from a spaCy pipeline, in place of termex's tagger."""

from typing import Any

from termex.english.penn import word_classes
from termex.errors import OptionError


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
        tokens = [(token.idx, token.idx + len(token), token.tag_, token.dep_) for token in doc]
        return word_classes(tokens, words)
