# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Number the distinct spellings, and work out once for each what needs no context."""

import re
import unicodedata
from typing import Any

import cython
from cython.cimports.libc.string import memchr, memcmp, memcpy
from cython.cimports.termex.languages.characters import is_capital, is_digit, is_letter, is_small
from cython.cimports.termex.languages.english.dictionary import (
    CAPITALISED,
    LOWER_CASE,
    NOUN,
    SINGULAR_NAME,
)
from cython.cimports.termex.languages.english.word_forms import Stemming, add_key, stemming_of
from cython.cimports.termex.languages.english.word_kinds import WordKind, kinds_of
from cython.cimports.termex.native.buffer import decode, encode, view

from termex.errors import InputError

# Past either limit the cache starts again, so that a log full of unique IDs cannot fill memory.
MOST_SPELLINGS = cython.declare(cython.int, 120_000)
MOST_BYTES = cython.declare(cython.int, 16 << 20)
LONGEST_TEXTS = cython.declare(cython.Py_ssize_t, 2**31 - 1)
STAGGER = cython.declare(cython.int, 3)
STAND_INS = cython.declare(cython.p_const_uchar, b"@.            ")

MASK = re.compile(r"xxxx|^[x\d\W_]+$")  # XXXXs and XX-1234, but not XXL

# Soft hyphens vanish, and the tagger knows typographic marks by their typewriter forms.
PLAIN_MARKS = str.maketrans("’‘“”–—…", "''\"\"--.", "\u00ad")


def is_acronym(word: Text) -> cython.bint:
    """Is it letters with periods, as A.B.C and U.S.-based are, but not 3.5mm or E. coli?"""
    dotted: cython.bint = word.length > 2 and word.data[1] == ord(".")
    return (
        dotted
        and is_letter(word.data[0])
        and is_letter(word.data[2])
        and (word.length == 3 or word.data[3] in b".-")
    )


class Spellings:
    """Gives each spelling a slot, where a `Spelling` describes it.

    `texts` holds the forms of all spellings, and `places` says where: FORMS places to a slot.
    `user_words` maps a folded word to its class and, for a plural, its singular.
    `language` is None for English. In any other, a word's keys are its lemmas.
    """

    def __init__(self, user_words: dict | None, ssis: bool, language: Any) -> None:
        self.ssis, self.language, self.for_themes = ssis, language, False
        self.table = HashMap(cython.sizeof(Spelling))
        self.texts, self.places, self.key = Buffer(), Buffer(), Buffer()
        self.dictionary = Dictionary()
        self.user_words = user_words or {}
        self.has_user_words = bool(user_words)
        self.generation = 0
        self.restart()

    def intern(self, raw: Text) -> cython.int:
        """Return the slot of a token's bytes."""
        known: cython.int = self.table.count
        slot: cython.int = self.table.add(raw)
        self.describe_from(known)
        return slot

    def form(self, slot: cython.int, form: cython.int) -> Text:
        place: TextRange = self.forms(slot)[form]
        return Text(self.texts.data + place.start, place.length)

    def make_room(self) -> cython.int:
        """Start afresh if there are too many spellings. Call this only while no slot is in use."""
        if self.table.count > MOST_SPELLINGS or self.texts.size > MOST_BYTES:
            self.restart()

    def restart(self) -> cython.int:
        self.generation += 1
        self.table.clear()
        self.texts.release()
        self.places.release()
        self.intern(Text(STAND_INS, 1))
        self.intern(Text(STAND_INS + 1, 1))

    def describe_from(self, first: cython.int) -> cython.int:
        """Describe the slots that the table has just given, each some way behind its prefetches."""
        end: cython.int = self.table.count
        self.places.extend((end - first) * FORMS * cython.sizeof(TextRange))
        for slot in range(first, end + 2 * STAGGER):
            if slot < end:
                if not self.keep_ascii(slot, self.table.key(slot)):
                    with cython.gil:
                        self.keep_unicode(slot, self.table.key(slot))
                self.dictionary.fetch_bucket(self.form(slot, FOLDED))
            if first <= slot - STAGGER < end:
                self.dictionary.fetch_words(self.form(slot - STAGGER, FOLDED))
            if first <= slot - 2 * STAGGER:
                self.describe(slot - 2 * STAGGER)
        if self.language is not None and first < end:
            with cython.gil:
                self.keep_lemmas(first)

    def keep_lemmas(self, first: cython.int) -> cython.int:
        """Put the language in place of English for the new slots, which are shown as they stand."""
        words: list = []
        slot: cython.int
        for slot in range(first, self.table.count):
            is_own: cython.bint = spelling_at(self, slot).traits & Trait.USERS_OWN != 0
            words.append(decode(self.form(slot, FOLDED | SINGULAR * is_own)))
        for slot, keys in enumerate(self.language.keys(words, self.for_themes), first):
            spelling, forms = spelling_at(self, slot), self.forms(slot)
            spelling.traits &= ~(Trait.VERBATIM | Trait.RESPELLED)
            spelling.traits |= Trait.KNOWN_PLURAL | (Trait.RESPELLED if keys[2] else 0)
            spelling.entry, spelling.kinds = NOUN, spelling.kinds & WordKind.PLACEHOLDER
            memcpy(forms + SINGULAR, forms, SINGULAR * cython.sizeof(TextRange))
            written: str = decode(self.form(slot, WRITTEN))
            for form in range(KEY):
                key: str = keys[form // SINGULAR]
                self.keep_string(
                    forms + KEY + form, key if form & FOLDED else in_case_of(written, key)
                )

    def describe(self, slot: cython.int) -> cython.int:
        spelling = spelling_at(self, slot)
        folded: Text = self.form(slot, FOLDED)
        entry: cython.uint = self.dictionary.entry(folded)
        spelling.entry = entry & 0xFFFF
        stemming: Stemming = stemming_of(self.form(slot, WRITTEN), folded, entry, self.dictionary)
        if not self.ssis:
            undotted: Text = Text(
                folded.data, folded.length - (folded.data[folded.length - 1] == ord("."))
            )
            spelling.kinds = kinds_of(undotted) & 0xFFFF
            if spelling.kinds & WordKind.PARTICLE and folded.data[folded.length - 1] == ord("s"):
                stemming = Stemming(1, Text(folded.data, 0), True)  # top ups
            if (
                entry & (CAPITALISED | LOWER_CASE | SINGULAR_NAME) == CAPITALISED
                and not stemming.cut
                and spelling.traits & Trait.CAPITAL
            ):
                stemming = stemming_of(folded, folded, 0, self.dictionary)  # perhaps a product
            if spelling.traits & Trait.DIGIT_FIRST:
                self.class_number(slot)
            elif spelling.traits & Trait.DOTTED and spelling.fixed_class == WordClass.PROPER_NOUN:
                stemming = Stemming(0, Text(folded.data, 0), False)
            cross = cython.cast(cython.p_uchar, memchr(folded.data, ord("x"), folded.length - 1))
            if cross and cross[1] == ord("x"):
                with cython.gil:
                    if MASK.search(decode(folded)):
                        spelling.fixed_class, spelling.kinds = WordClass.OTHER, WordKind.PLACEHOLDER
        if stemming.cut == 1 and not stemming.ending.length:
            spelling.traits |= Trait.PLAIN_S
        if stemming.cut:
            spelling.traits |= Trait.GUESSED_PLURAL if stemming.guessed else Trait.KNOWN_PLURAL
        self.keep_singular(self.forms(slot), WRITTEN, stemming.cut, stemming.ending)
        self.keep_singular(self.forms(slot), FOLDED, stemming.cut, stemming.ending)
        if self.has_user_words:
            with cython.gil:
                self.follow_user(slot)
        return self.keep_keys(slot)

    def class_number(self, slot: cython.int) -> cython.void:
        """Give its class to 3.5, 10:30, 3rd, 20k or 5pm. The tagger decides for 3.5mm or 5G."""
        spelling = spelling_at(self, slot)
        word: Text = self.form(slot, FOLDED)
        digits: cython.Py_ssize_t = 0
        signs: cython.int = 0  # of a count, a date or a time: a comma, a colon, or two slashes
        while digits < word.length and word.data[digits] <= ord(":"):
            signs += 2 * (word.data[digits] in b",:") + (word.data[digits] in b"/-")
            digits += 1
        ending: Text = Text(word.data + digits, word.length - digits)
        small: cython.bint = spelling.traits & Trait.LOWER_LETTER != 0
        if not ending.length or (
            kinds_of(ending) & WordKind.COUNT_ENDING and (small or ending.length > 1)
        ):
            spelling.fixed_class = WordClass.NUMBER
            spelling.kinds |= WordKind.COUNT * (signs > 1 or ending.length > 1)
        elif ending.length == 2 and ending.data[0] in b"snrt" and ending.data[1] in b"tdh":
            spelling.fixed_class = WordClass.PLAIN_ADJECTIVE

    def keep_keys(self, slot: cython.int) -> cython.int:
        """Store a word's keys. Most words are their own keys, and all are under the SSIS rules."""
        forms: cython.pointer[TextRange] = self.forms(slot)
        spelling = spelling_at(self, slot)
        memcpy(forms + KEY, forms, KEY * cython.sizeof(TextRange))
        if self.ssis or not self.may_have_variants(slot):
            return 0
        for form in range(KEY):
            word: Text = self.form(slot, form)
            self.key.size = 0
            add_key(word, self.form(slot, form | FOLDED), self.dictionary, self.key)
            if self.key.size != word.length or memcmp(self.key.data, word.data, word.length):
                spelling.traits |= Trait.RESPELLED
                memcpy(
                    self.allot(forms + (KEY | form), self.key.size), self.key.data, self.key.size
                )
        if forms[KEY].length == 1 and is_letter(self.form(slot, KEY).data[0]):
            spelling.traits |= Trait.LONE_LETTER

    def may_have_variants(self, slot: cython.int) -> cython.bint:
        spelling = spelling_at(self, slot)
        word: Text = self.form(slot, FOLDED)
        singular: Text = self.form(slot, FOLDED | SINGULAR)
        if spelling.traits & (Trait.HYPHENATED | Trait.DOTTED) or word.length == 1:
            return word.length > 1 or is_letter(word.data[0])
        kinds: cython.uint = (
            kinds_of(singular) if singular.length != word.length else spelling.kinds
        )
        return kinds & WordKind.DIFFERENT_WORD or self.dictionary.american(word).data != word.data

    def keep_ascii(self, slot: cython.int, raw: Text) -> cython.int:
        """Keep the written and folded forms, and return 1, unless the word goes beyond ASCII."""
        is_name: cython.bint = False  # C#, R&D or Node.js
        periods: cython.Py_ssize_t = 0
        digits: cython.Py_ssize_t = 0
        traits: cython.int = Trait.DIGIT_FIRST * is_digit(raw.data[0])
        traits |= Trait.DIGIT_LAST * is_digit(raw.data[raw.length - 1])
        for index in range(raw.length):
            byte: cython.uchar = raw.data[index]
            if byte >= 0x80:
                return 0
            if is_capital(byte):
                traits |= Trait.LATER_CAPITAL if index else Trait.CAPITAL
            elif is_small(byte):
                traits |= Trait.LOWER_LETTER
            elif is_digit(byte):
                digits += 1
            elif byte == ord("."):
                traits |= Trait.DOTTED
                periods += self.ssis and is_acronym(raw)
                named: cython.bint = index + 2 < raw.length and raw.data[index + 2] != ord(".")
                is_name |= named and not is_acronym(raw)
            elif byte in b"&+#/":
                is_name = True
            elif byte in b"- ":
                traits |= Trait.HYPHENATED
        spelling = spelling_at(self, slot)
        spelling.traits = traits | Trait.NUMERAL * (digits > 0) | Trait.VERBATIM * (periods == 0)
        spelling.fixed_class = WordClass.NUMBER if digits == raw.length else WordClass.ANY_CLASS
        if (
            is_name
            and raw.length > 1
            and not (self.ssis or traits & (Trait.HYPHENATED | Trait.DIGIT_FIRST))
        ):
            spelling.fixed_class = WordClass.PROPER_NOUN

        forms: cython.pointer[TextRange] = self.forms(slot)
        for form in range(2 if traits & (Trait.CAPITAL | Trait.LATER_CAPITAL) else 1):
            kept: cython.p_uchar = self.allot(forms + form, raw.length - periods)
            for index in range(raw.length):
                byte = raw.data[index]
                if byte != ord(".") or not periods:
                    kept[0] = byte + 32 if form == FOLDED and is_capital(byte) else byte
                    kept += 1
            forms[FOLDED] = forms[form]
        return 1

    def keep_unicode(self, slot: cython.int, raw: Text) -> cython.int:
        written: str = decode(raw)
        written = written.replace(".", "") if self.ssis and is_acronym(raw) else written
        written = unicodedata.normalize("NFC", written.translate(PLAIN_MARKS)) or "-"
        self.keep_string(self.forms(slot) + WRITTEN, written)
        self.keep_string(self.forms(slot) + FOLDED, written.lower())
        rest: str = written[1:]
        spelling = spelling_at(self, slot)
        spelling.fixed_class = WordClass.NUMBER if written.isdigit() else WordClass.ANY_CLASS
        spelling.traits = (
            Trait.CAPITAL * written[0].istitle()
            | Trait.LATER_CAPITAL * (rest != rest.lower())
            | Trait.LOWER_LETTER * (written != written.upper())
            | Trait.NUMERAL * any(digit in written for digit in "0123456789")
            | Trait.DIGIT_FIRST * is_digit(raw.data[0])
            | Trait.DIGIT_LAST * is_digit(raw.data[raw.length - 1])
            | Trait.HYPHENATED * ("-" in written or " " in written)
            | Trait.DOTTED * ("." in written)
            | Trait.LONE_LETTER * (len(written) <= 2 and "α" <= written.lower()[0] <= "ϵ")
            | Trait.OTHER_SCRIPT
            * (
                len(written) > 2 - (written[0] > "Ͽ")
                and written[0] > "ͯ"
                and not "Ḁ" <= written[0] <= "ỿ"
            )
        )

    def keep_singular(
        self, forms: cython.pointer[TextRange], form: cython.int, cut: cython.int, ending: Text
    ) -> cython.int:
        plural: TextRange = forms[form]
        singular: cython.pointer[TextRange] = forms + (form | SINGULAR)
        singular[0] = TextRange(plural.start, plural.length - cut)
        if ending.length:
            stem: cython.Py_ssize_t = singular.length
            kept: cython.p_uchar = self.allot(singular, stem + ending.length)
            memcpy(kept, self.texts.data + plural.start, stem)
            capitals: cython.bint = is_capital(self.texts.data[plural.start + plural.length - 1])
            for index in range(ending.length):
                byte: cython.uchar = ending.data[index]
                kept[stem + index] = byte - 32 if capitals and byte >= ord("a") else byte

    def keep_string(self, place: cython.pointer[TextRange], text: str) -> cython.int:
        encoded = encode(text)
        source: Text = view(encoded)
        memcpy(self.allot(place, source.length), source.data, source.length)

    def allot(self, place: cython.pointer[TextRange], length: cython.Py_ssize_t) -> cython.p_uchar:
        if self.texts.size + length > LONGEST_TEXTS:
            with cython.gil:
                raise InputError("A row has over 1 GB of text with no break between its words.")
        place[0] = TextRange(self.texts.size, length)
        return self.texts.extend(length)

    def forms(self, slot: cython.int) -> cython.pointer[TextRange]:
        return cython.cast(cython.pointer[TextRange], self.places.data) + FORMS * slot

    def follow_user(self, slot: cython.int) -> cython.int:
        ruling = self.user_words.get(decode(self.form(slot, FOLDED)))
        if ruling is not None:
            spelling = spelling_at(self, slot)
            spelling.fixed_class, singular = ruling
            spelling.entry &= ~SINGULAR_NAME
            spelling.kinds = 0
            spelling.traits |= Trait.USERS_OWN
            spelling.traits &= ~(Trait.KNOWN_PLURAL | Trait.GUESSED_PLURAL | Trait.PLAIN_S)
            written = decode(self.form(slot, WRITTEN))
            if singular is not None:
                spelling.traits |= Trait.KNOWN_PLURAL
                written = in_case_of(written, singular)
            self.keep_string(self.forms(slot) + SINGULAR, written)
            self.keep_string(self.forms(slot) + (SINGULAR | FOLDED), written.lower())


def in_case_of(plural: str, singular: str) -> str:
    """Return the singular, with each letter that the plural shares in the plural's case."""
    if plural.isupper():
        return singular.upper()
    return "".join(
        plural[index] if plural[index : index + 1].lower() == letter else letter
        for index, letter in enumerate(singular.lower())
    )
