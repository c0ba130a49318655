"""The word classes, in the order of `WordClass` in spellings.pxd, and as spaCy gives them."""

from collections.abc import Iterator
from typing import Any

from termex.errors import OptionError

CLASS_NAMES = (
    "other",
    "noun",
    "plural noun",
    "proper noun",
    "plural proper noun",
    "adjective",
    "comparative adjective",
    "superlative adjective",
    "number",
)
PENN_CLASSES = {"NN": 1, "NNS": 2, "NNP": 3, "NNPS": 4, "JJ": 5, "JJR": 6, "JJS": 7, "CD": 8}
# termex's tagger decides on a participle, which may be an adjective, and on a word that was split.
_OPEN = dict.fromkeys(["VBN", "VBG", None], len(CLASS_NAMES))


def spacy_pieces(pipeline: Any, passages: list[Any]) -> Iterator[list[tuple[int, int, int]]]:
    """Yield each passage's tokens, uncut, with the classes that a spaCy pipeline gives them."""
    classes = PENN_CLASSES | _OPEN
    for doc, words in pipeline.pipe(passages, as_tuples=True, disable=["parser", "ner"]):
        if not doc.has_annotation("TAG"):
            raise OptionError(
                "The spaCy pipeline given as tagger sets no tags. Load one that has a tagger, "
                "such as en_core_web_sm."
            )
        tags = {(token.idx, token.idx + len(token)): token.tag_ for token in doc}
        yield [(number, 0, classes.get(tags.get(span), 0)) for number, span in enumerate(words)]
