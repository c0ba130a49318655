# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Find the places where a text defines an abbreviation: in brackets, in a list, or in words."""

import re

import cython
from cython.cimports.cpython.unicode import PyUnicode_FindChar
from cython.cimports.termex.languages.english.dictionary import LOWER_CASE, ZIPF_SHIFT
from cython.cimports.termex.native.buffer import Text, decode, encode, view
from cython.cimports.termex.terms.abbreviations.forms import (
    LONGEST_LONG,
    LONGEST_SHORT,
    allowance,
    folded,
    is_alphanumeric,
    trimmed,
)

from termex.languages.english import word_lists as lists
from termex.terms.abbreviations import entries, forms
from termex.text.spellings import MASK

LONGEST_BRACKET = cython.declare(cython.int, 600)  # characters

STRICT = cython.declare(cython.double, forms.STRICT)
LOOSE = cython.declare(cython.double, forms.LOOSE)
NAME = cython.declare(cython.double, forms.NAME)
ACRONYM = cython.declare(cython.double, forms.ACRONYM)
ANY_COST = cython.declare(cython.double, 100)
COMMON = 43 << ZIPF_SHIFT  # the entry of a word that is used once in two million

_lead_ins = [re.escape(phrase.strip()) for phrase in lists.LEAD_INS.split(",")]
LEAD_IN_LETTERS = cython.declare(str, "".join([phrase[0] for phrase in _lead_ins]))
LEAD_IN = re.compile(rf"(?:(?:{'|'.join(_lead_ins)})[,:]?\s+)+")
SHORT_FORMS = re.compile(r",? (?:and|or|&|vs\.?) |, |/")
CONJUNCTION = re.compile(r"(?:,? (?:and|or|&|versus|vs\.?)|,) (?:the )?|/")
CITED_NUMBER = re.compile(r"\s(?:No\.?\s\d|\d{4}/\d)")
QUOTED = re.compile(r"[“\"]([^”\"]+)[”\"]")
DASHED = re.compile(r"[-–—]+ ?((?:or )?\S{2,20}?(?: \d+)?)(?: ?(?:[–—]|--)| - |[.;](?!\S)|$)")
SECOND_OF_TWO = re.compile(r" (?:and|or) ((?:[\w-]+ ){2,6})\(")


@cython.cfunc
def is_worth_a_look(text: str, place: cython.Py_ssize_t) -> cython.bint:
    """Is it a bracket, a line's end, a stop or a dash before capitals or "or", or "HF st|is"?"""
    here, following = text[place], text[place + 1]
    if here in "([\n":
        return True
    if "A" <= here <= "Z":
        return following == " " and text.startswith(("st", "is"), place + 2)
    if here in "–—" or (following == " " and here in ",.:;-") or here == following == "-":
        first, second, third = text[place + 2], text[place + 3], text[min(place + 4, len(text) - 1)]
        is_glued: cython.bint = following.isupper() and first.isupper()
        return second.isupper() or third.isupper() or is_glued or (first == "o" and second == "r")
    return False


@cython.cfunc
def phrase_start(text: str, end: cython.Py_ssize_t, letters: cython.int) -> cython.Py_ssize_t:
    """Return the earliest place where a long form that ends here could start."""
    words: cython.int = min(letters + 5, 2 * letters + 1)
    start: cython.Py_ssize_t = end
    depth: cython.int = 0
    for place in range(end - 1, max(end - LONGEST_LONG, 0) - 1, -1):
        character: cython.Py_UCS4 = text[place]
        if "a" <= character <= "z":
            continue
        depth += (character in ")]") - (character in "([")
        if depth < 0 or character in "\t;|=•—":
            return place + 1
        if character == "-" and text[place + 1] == "-":
            return min(place + 2, end)
        if character.isspace() and not text[place + 1].isspace():
            start = place + 1
            words -= 1
            if not words or is_break(text, place):
                return start
    return 0 if end <= LONGEST_LONG else start


@cython.cfunc
def is_break(text: str, space: cython.Py_ssize_t) -> cython.bint:
    """Does a sentence, a paragraph or an earlier bracket end before this space?"""
    lines: cython.int = 0
    place: cython.Py_ssize_t = space
    while place >= 0 and text[place].isspace():
        lines += text[place] == "\n"
        place -= 1
    if lines > 1 or place < 0 or text[place] in ":?!)":
        return True
    if text[place] == ",":
        return place > 0 and text[place - 1] == ")"
    return text[place] == "." and place > 2 and text[place - 2] not in " .S"


@cython.cfunc
def closing(text: str, opening: cython.Py_ssize_t) -> cython.Py_ssize_t:
    depth: cython.int = 0
    for place in range(opening, min(len(text), opening + LONGEST_BRACKET)):
        depth += (text[place] in "([") - (text[place] in ")]")
        if not depth:
            return place
    return -1


@cython.cfunc
def words_end(text: str, opening: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Go back from a bracket over spaces, and over a note's number such as "[12]" or "¹"."""
    end: cython.Py_ssize_t = opening
    while (
        end and opening - end < 6 and (text[end - 1].isspace() or text[end - 1] in "¹²³⁴⁵⁶⁷⁸⁹⁰®™")
    ):
        end -= 1
    if end and text[end - 1] == "]":
        start: cython.Py_ssize_t = end - 1
        while start and end - start < 12 and text[start - 1] in "0123456789,-– ":
            start -= 1
        if 2 < start < end - 1 and text[start - 1] == "[" and text[start - 2] == " ":
            return start - 2
    return end


@cython.cfunc
def bare(part: str) -> str:
    """Return a bracket's part without its quotes, and words such as "hereinafter"."""
    if " " in part and ('"' in part or "“" in part) and (quoted := QUOTED.search(part)):
        return trimmed(quoted[1].rstrip(","))
    if len(part) > 3 and "A" <= part[1] <= "Z" and "=" in part:  # "HR = 1.2"
        part = part.partition("=")[0]
    part = trimmed(part)
    if "% " in part and part[0].isdigit():  # "95% CI"
        return part.partition("% ")[2]
    if " " in part and part[0] in LEAD_IN_LETTERS and (lead_in := LEAD_IN.match(part)):
        return trimmed(part[lead_in.end() :])
    return part


class DefinitionFinder:
    """Finds one text's definitions at a time. Each `read_` method says whether it found one."""

    def __init__(self) -> None:
        self.matcher = LetterMatcher()
        self.dictionary = Dictionary()
        self.typography = Typography(self.dictionary)

    def plain(self, text: str) -> str:
        """Return the text as terms see it, without entities, inline tags or split words."""
        encoded: bytes = encode(text)
        self.typography.clear()
        self.typography.add(view(encoded))
        row: Text = self.typography.repaired(0, view(encoded))
        return text if row.data == view(encoded).data else decode(row)

    def find(self, text: str) -> list:
        """Return the place, short form and long form of each definition, in the text's order."""
        self.text = text = self.plain(text)
        self.found: list = []
        place: cython.Py_ssize_t = self.read_line(0) - 1
        end: cython.Py_ssize_t = len(text) - 3
        while (place := place + 1) < end:
            character: cython.Py_UCS4 = text[place]
            is_plain: cython.bint = (character >= "a") & (character <= "z") | (character == " ")
            if is_plain or not is_worth_a_look(text, place):
                continue
            if character in "([":
                self.read_bracket(place)
            elif character == "\n":
                place = max(place, self.read_line(place + 1) - 1)
            elif character in ";:.":
                self.read_inline_entry(place + 2, character != ".")
            elif character == ",":
                self.read_apposition(place)
            elif character in "-–—":  # heart failure — HF — is
                if words_end(text, place) and (dashed := DASHED.match(text, place)):
                    self.long_before(bare(dashed[1]), words_end(text, place), place, LOOSE)
            elif text.find(" for ", place, place + 25) > 0:
                entries.read_statement(self, text, self.word_start(place + 1), place + 1)
        return sorted(set(self.found)) if len(self.found) > 1 else self.found

    def keep(
        self, place: cython.Py_ssize_t, short_form: str, long_form: str, opens: cython.bint
    ) -> cython.bint:
        """Add a definition. If the long form `opens` a sentence or an entry, its capital may go."""
        long_form = trimmed(long_form)
        if not long_form.isprintable() or "  " in long_form:
            long_form = " ".join(long_form.split())
        if len(long_form) <= len(short_form) + 1 or (long_form.isupper() and " " not in long_form):
            return False
        if ")" in long_form and long_form.count("(") != long_form.count(")"):
            return False
        if MASK.search(short_form.lower()) or short_form in long_form.split():
            return False
        if opens and long_form[0].isupper() and long_form[1:].islower():
            first: str = long_form.partition(" ")[0].partition("-")[0].lower()
            if self.dictionary[first] & LOWER_CASE:
                long_form = long_form.lower()
        self.found.append((place, short_form, long_form))
        return True

    def read_bracket(self, opening: cython.Py_ssize_t) -> cython.bint:
        text: str = self.text
        end: cython.Py_ssize_t = words_end(text, opening)
        close: cython.Py_ssize_t = closing(text, opening)
        if close < opening + 2 or not end:
            return False
        if CITED_NUMBER.match(text, close + 1):  # "Regulation (EU) No 1024/2013"
            return False
        inside: str = text[opening + 1 : close]
        if end == opening and not (
            len(inside) > 1 and text[end - 1].islower() and inside.isupper()
        ):
            return False  # part of a formula or a call
        parts: list = inside.replace(", ", ";").split(";")
        return (
            self.read_several(inside, end, opening)
            or self.long_before(bare(parts[0]), end, opening, ANY_COST)
            or self.short_before(inside, end)
            or (len(parts) > 1 and self.short_before(parts[0], end))
            or self.read_inline_entry(opening + 1, True)
            or self.read_pair(parts, end, opening)
            or (len(parts) == 1 and self.read_first_of_two(inside, end, close))
        )

    def read_pair(
        self, parts: list, end: cython.Py_ssize_t, place: cython.Py_ssize_t
    ) -> cython.bint:
        """Read "(heart failure, HF)", and "heart failure (n = 20; HF)"."""
        found: cython.bint = False
        for index in range(1, len(parts)):
            short_form: str = bare(parts[index])
            if allowance(short_form) >= ACRONYM:
                found |= self.whole(place, short_form, bare(parts[index - 1]), LOOSE) or (
                    self.long_before(short_form, end, place, STRICT)
                )
        return found

    def long_before(
        self, short_form: str, end: cython.Py_ssize_t, place: cython.Py_ssize_t, most: cython.double
    ) -> cython.bint:
        """Read "heart failure (HF)"."""
        text: str = self.text
        most = min(most, allowance(short_form))
        if most < 0 or text[end - 1] in ",;:":
            return False
        start: cython.Py_ssize_t = phrase_start(text, end, len(short_form))
        if self.matcher.fit(short_form, text, start, end, False) > most:
            return False
        start = self.matcher.start
        if short_form[1:].isdigit() and self.dictionary[text[start:end].lower()] >= COMMON:
            return False  # "server (S3)" is one of several, and "thyroxine (T4)" is not
        opens: cython.bint = not start or text[start - 1] == "\n" or is_break(text, start - 1)
        return self.keep(place, short_form, text[start:end], opens)

    def short_before(self, long_form: str, end: cython.Py_ssize_t) -> cython.bint:
        """Read "HF (heart failure)"."""
        start: cython.Py_ssize_t = self.word_start(end)
        if start > 1 and self.text[start:end].isdigit():  # CA 2006
            start = self.word_start(start - 1)
        short_form: str = trimmed(self.text[start:end])
        most: cython.double = allowance(short_form)
        return most > LOOSE and self.whole(
            start, short_form, bare(long_form), most - 0.5 if most > NAME else STRICT
        )

    def word_start(self, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        start: cython.Py_ssize_t = end
        while start and end - start <= LONGEST_SHORT:
            if self.text[start - 1].isspace() or self.text[start - 1] in "([":
                break
            start -= 1
        return start

    def whole(
        self, place: cython.Py_ssize_t, short_form: str, long_form: str, most: cython.double
    ) -> cython.bint:
        if long_form.startswith(("the ", "The ", "a ", "an ")):
            long_form = long_form.partition(" ")[2]
        fits: cython.bint = self.cost(short_form, long_form) <= most
        return fits and self.keep(place, short_form, long_form, True)

    def cost(self, short_form: str, long_form: str) -> cython.double:
        return self.matcher.fit(short_form, long_form, 0, len(long_form), True)

    def read_several(
        self, inside: str, end: cython.Py_ssize_t, place: cython.Py_ssize_t
    ) -> cython.bint:
        """Read "systolic and diastolic blood pressure (SBP, DBP)", from the last form back."""
        if len(inside) < 5 or not inside[1].isalpha() or inside[:3].islower() or "=" in inside:
            return False
        short_forms: list = SHORT_FORMS.split(inside.removesuffix(", respectively"))
        if len(short_forms) < 2 or min([allowance(form) for form in short_forms]) < ACRONYM:
            return False
        before: str = self.text[phrase_start(self.text, end, 2 * len(inside)) : end]
        conjuncts: list = CONJUNCTION.split(before)
        if len(conjuncts) < len(short_forms):
            return False
        last: list = conjuncts[len(conjuncts) - 1].split()
        pairs: list = []
        for short_form, conjunct in zip(reversed(short_forms), reversed(conjuncts), strict=False):
            cost, long_form = self.best_with_shared(short_form, conjunct, last)
            if cost > LOOSE:
                return False
            pairs.append((short_form, long_form))
        return sum([self.keep(place, pair[0], pair[1], False) for pair in pairs]) > 0

    def read_first_of_two(
        self, short_form: str, end: cython.Py_ssize_t, close: cython.Py_ssize_t
    ) -> cython.bint:
        """Read the first of "left (LV) and right ventricle (RV)"."""
        second = allowance(short_form) >= ACRONYM and SECOND_OF_TWO.match(self.text, close + 1)
        if not second:
            return False
        conjunct: str = self.text[phrase_start(self.text, end, len(short_form)) : end]
        cost, long_form = self.best_with_shared(short_form, conjunct, second[1].split())
        return cost <= STRICT and self.keep(end, short_form, long_form, False)

    def best_with_shared(self, short_form: str, conjunct: str, last: list) -> tuple:
        """Return the least cost and its long form, which may share the last conjunct's end."""
        best: tuple = (ANY_COST, "")
        for own in range(len(last), 0, -1):
            long_form: str = " ".join([conjunct, *last[own:]])
            cost = self.matcher.fit(short_form, long_form, 0, len(long_form), False)
            if cost < best[0]:
                best = cost, long_form[self.matcher.start :]
        return best

    def opens_entry(self, start: cython.Py_ssize_t) -> cython.bint:
        """Is this a word with an inner capital, and does the next start with the same letter?"""
        text: str = self.text
        limit: cython.Py_ssize_t = min(start + LONGEST_LONG, len(text) - 1)
        while start < limit and text[start] in "•*|- \t":
            start += 1
        capitals: cython.int = 0
        place: cython.Py_ssize_t = start + 1
        while place < limit and text[place] not in " \t\n=|–—":
            capitals += "A" <= text[place] <= "Z"
            place += 1
        if not capitals or place > start + 12:
            return False
        while place < limit and not is_alphanumeric(text[place]):
            place += 1
        if text[place] == "t" and text.startswith("the ", place):
            place = min(place + 4, limit)
        return place < limit and folded(text[place]) == folded(text[start])

    def read_inline_entry(self, start: cython.Py_ssize_t, is_listed: cython.bint) -> cython.bint:
        return self.opens_entry(start) and entries.read_inline_entry(
            self, self.text, start, is_listed
        )

    def read_line(self, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Read a line that may be an entry, or the list that it heads. Say where to go on."""
        text: str = self.text
        if start == len(text) or text[start] in "\r\n":
            return start
        end: cython.Py_ssize_t = PyUnicode_FindChar(text, "\n", start, start + LONGEST_LONG, 1)
        if end < 0:
            end = min(len(text), start + LONGEST_LONG)
        if end - start < 60 and end < len(text):
            line: str = text[start:end].lower()
            if ("abbreviations" in line or "acronyms" in line) and entries.HEADING.fullmatch(line):
                return entries.read_list(self, text, end)
        if self.opens_entry(start):
            entries.read_line(self, text, start, end)
        elif PyUnicode_FindChar(text, "\t", start, end, 1) > start:
            long_form, short_form = text[start:end].split("\t")[:2]
            if allowance(trimmed(short_form)) >= ACRONYM:
                self.whole(start, trimmed(short_form), long_form, LOOSE)
        return start

    def read_apposition(self, comma: cython.Py_ssize_t) -> cython.bint:
        """Read "heart failure, or HF,", and the second of "HF = heart failure, LV = ..."."""
        text: str = self.text
        if text[comma + 2] != "o" or not text.startswith(", or ", comma):
            if not self.opens_entry(comma + 2):
                return False
            sign: str = text[comma : comma + 16]
            return ("=" in sign or ":" in sign) and self.read_inline_entry(comma + 2, False)
        words: list = bare(text[comma + 2 : comma + 24]).split(None, 1)
        short_form: str = trimmed(words[0].rstrip(",.;")) if words else ""
        return allowance(short_form) >= ACRONYM and self.long_before(
            short_form, comma, comma, STRICT
        )
