"""The names of the word classes, in the order of `WordClass` in spellings.pxd."""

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
