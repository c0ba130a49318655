"""Find the name or the code that follows a label in a sentence."""

import re
from itertools import dropwhile, takewhile

from termex.languages.english import word_lists as lists
from termex.rules.phrases import Sentence

_PART = r"[\w/.-]*\d(?:[\w/.-]*\w)?"
_CODE = re.compile(rf"(?:(?:[A-Z]{{1,5}}|/) (?=\d)|{_PART} (?=[A-Z\d/]+\b|/))*{_PART}")
_CODE_WORDS = frozenset(lists.CODE_WORDS.split())
_COMPANY_FORM = re.compile(r",? (?:Inc|Ltd|Corp|Co|L\.?L\.?[CP]|L\.?P|N\.A|S\.A)\b\.?|", re.I)
_PARTICLES = ("of", "de", "du", "van", "von")  # An article may follow these.
_JOINERS = (*_PARTICLES, "and", "or", "&", "'s", "-")


def name_after_label(sentence: Sentence) -> str:
    """Return the `AB/12` of `invoice no. AB/12`, or the `New York` of `laws of New York`."""
    label, rest = sentence.text[sentence.start : sentence.end], sentence.text[sentence.end :]
    is_numbered = sentence.label[-1].is_nominal or _announces_code(label)
    return code_after(label, rest) if is_numbered else _name(sentence)


def code_after(label: str, rest: str) -> str:
    """Return the code that opens the rest. A bare number is one only after a word like `no.`"""
    code = _CODE.match(text := rest.lstrip(" .:#"))
    if not code or (" " in code[0] and text[code.end() :][:2].isupper()):
        return ""  # Its last part may be an amount's or a date's.
    is_announced = _announces_code(label) or "#" in rest[:2]
    return code[0] if is_announced or any(map(str.isupper, code[0])) else ""


def _announces_code(label: str) -> bool:
    return label.split()[-1].lower() in _CODE_WORDS


def _name(sentence: Sentence) -> str:
    tokens = [*dropwhile(lambda token: token in ("the", ":"), sentence.between(sentence.end))]
    count = 0
    for place, token in enumerate(tokens):
        # In a sentence of capitals, and after "and", only the tags show where a name ends.
        is_unsure = count and (sentence.text.isupper() or tokens[place - 1] in ("and", "or"))
        if token.has_capital and ("proper" in token.tag if is_unsure else token.is_nominal):
            count = place + 1
        elif place == count + 1 and tokens[count] in _PARTICLES and len(token) <= 3:
            continue
        elif place > count or not (count and token in _JOINERS):
            break
    following = takewhile(lambda token: token != "(", tokens[count : count + 4])
    is_address = any(token[-1].isdigit() for token in following)
    if is_address or not any("proper" in token.tag for token in tokens[:count]):
        return ""
    form = _COMPANY_FORM.match(sentence.text, tokens[count - 1].end)
    assert form is not None
    return " ".join(sentence.text[tokens[0].start : form.end()].split())
