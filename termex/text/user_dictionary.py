"""Read a user's own dictionary. docs/dictionary.md describes the file."""

import unicodedata

from termex.errors import OptionError
from termex.text.classes import CLASS_NAMES

PLURAL_OF = "plural of "
SINGULAR_CLASSES = ("noun", "proper noun")


class UserDictionary:
    """`words` maps a word in lower case to its class and, if it is a plural, its singular.

    `merges` maps a spelling of one or more tokens to the single word that replaces it.
    """

    def __init__(self) -> None:
        self.words: dict[str, tuple[int, str | None]] = {}
        self.merges: dict[str, str] = {}


def parse_dictionary(text: str, name: str) -> UserDictionary:
    """Return the rulings in a file's text. `name` is for error messages."""
    dictionary = UserDictionary()
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    for number, line in enumerate(text.splitlines(), 1):
        line = " ".join(line.split(" #")[0].split())
        if line and not line.startswith("#"):
            try:
                _add_line(dictionary, line)
            except ValueError as fault:
                raise OptionError(f"{name}, line {number}: {fault}") from None
    return dictionary


def _add_line(dictionary: UserDictionary, line: str) -> None:
    spellings, colon, ruling = (part.strip() for part in line.partition(":"))
    *variants, word = (spelling.strip() for spelling in spellings.split("="))
    if not word or not all(variants):
        raise ValueError(f'"{line}" lacks a word. Write, for example: top up = top-up')
    if not word.replace("-", "").isalnum():  # "C#" and "top up" become one word
        variants.append(word)
    for variant in variants:
        dictionary.merges[variant] = word
        dictionary.merges.setdefault(_plural(variant), _plural(word))
    if colon or "=" not in spellings:
        _add_ruling(dictionary, word, ruling if colon else "noun")


def _add_ruling(dictionary: UserDictionary, word: str, ruling: str) -> None:
    words = dictionary.words
    if ruling.lower().startswith(PLURAL_OF):
        words[word.lower()] = (CLASS_NAMES.index("plural noun"), ruling[len(PLURAL_OF) :])
    elif ruling.lower() in CLASS_NAMES:
        word_class = CLASS_NAMES.index(ruling.lower())
        words[word.lower()] = (word_class, None)
        if ruling.lower() in SINGULAR_CLASSES:
            words.setdefault(_plural(word).lower(), (word_class + 1, word))
    else:
        raise ValueError(
            f'"{ruling}" is no class of word. After the colon write "plural of WORD", or one of: '
            f"{', '.join(CLASS_NAMES)}."
        )


def _plural(word: str) -> str:
    lower = word.lower()
    if lower.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if lower.endswith("y") and lower[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"
