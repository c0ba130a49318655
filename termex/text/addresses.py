# cython: boundscheck=False, wraparound=False, cdivision=True, infer_types=True
"""Measure URLs, e-mail addresses, handles, fields, and HTML tags and entities, which give no terms.

Each function returns the length in bytes of what starts at `text`, or 0. All stop at the row's end.
"""

from html.entities import name2codepoint

import cython
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.termex.languages.characters import (
    BYTE_KINDS,
    Kind,
    character_at,
    is_capital,
    is_one_of,
)
from cython.cimports.termex.languages.english.dictionary import LOWER_CASE, Dictionary
from cython.cimports.termex.languages.english.word_kinds import PeekedWord, WordKind, peek_word
from cython.cimports.termex.native.buffer import ROW_END, Text
from cython.cimports.termex.native.hash_map import HashMap, table_of


def set_of(names: str, any_case: bool = False) -> HashMap:
    return table_of(dict.fromkeys((f"{names} {names.upper()}" if any_case else names).split(), 1))


# Endings that show a bare name to be a site. None is a word that could follow an unspaced period.
DOMAINS = cython.declare(
    HashMap, set_of("com org net edu gov mil biz io uk au nz ca eu de fr nl COM ORG EDU GOV")
)
ENTITIES = cython.declare(HashMap, set_of(" ".join(name2codepoint) + " apos AMP LT GT NBSP"))
INLINE_TAGS = cython.declare(
    HashMap, set_of("a abbr b code em font i mark small span strong sub sup tt u", any_case=True)
)
CODE_TAGS = cython.declare(HashMap, set_of("script style", any_case=True))
MOST_FIELD_WORDS = cython.declare(cython.int, 5)


def name_length(text: cython.p_const_uchar, symbols: cython.p_const_char) -> cython.Py_ssize_t:
    """Measure a run of ASCII letters, digits and the given symbols that ends in no symbol."""
    length: cython.Py_ssize_t = 0
    while BYTE_KINDS[text[length]] >= Kind.DIGIT or (
        is_one_of(text[length], symbols) and BYTE_KINDS[text[length + 1]] >= Kind.DIGIT
    ):
        length += 1
    return length


def extend_url(text: cython.p_const_uchar, known: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Measure a URL whose first `known` bytes are sure. Punctuation after it is not part of it."""
    length: cython.Py_ssize_t = known
    while text[length] > ord(" ") and not is_one_of(text[length], b'<>"\xff'):
        character = character_at(text + length, False)
        if text[length] >= 0x80 and character.kind < Kind.MARK:
            break
        length += character.width
    while length > known and is_one_of(text[length - 1], b".,;:!?)]'"):
        length -= 1
    return length


def url_length(text: cython.p_const_uchar, word_length: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Measure a URL that starts with a scheme or with "www."."""
    if (
        memcmp(text + word_length, b"://", 3) == 0
        or (
            word_length <= 5
            and memcmp(text, b"http", 4) == 0
            and is_one_of(text[word_length], b":\xe2")
        )
        or (word_length == 6 and memcmp(text, b"mailto:", 7) == 0)
        or (word_length == 3 and is_one_of(text[0], b"wW") and memcmp(text + 1, b"ww.", 3) == 0)
        or (word_length == 3 and memcmp(text, b"WWW.", 4) == 0)
    ):
        return extend_url(text, word_length)
    return 0


def mailbox_length(text: cython.p_const_uchar) -> cython.Py_ssize_t:
    """Measure what could stand before an @, or be the name of a site."""
    length: cython.Py_ssize_t = 0
    while True:
        length += name_length(text + length, b".-_+%'")
        character = character_at(text + length, False)
        if character.kind < Kind.MARK:
            return length
        length += character.width


def email_or_site_length(
    text: cython.p_const_uchar, mailbox: cython.Py_ssize_t
) -> cython.Py_ssize_t:
    if text[mailbox] == ord("@"):
        host: cython.Py_ssize_t = name_length(text + mailbox + 1, b".-")
        return mailbox + 1 + host if memchr(text + mailbox + 1, ord("."), host) else 0
    for dot in range(1, mailbox):
        if text[dot] == ord("."):
            ending: Text = Text(text + dot + 1, name_length(text + dot + 1, b""))
            if DOMAINS.find(ending) >= 0:
                end: cython.Py_ssize_t = dot + 1 + name_length(ending.data, b".")
                has_path: cython.bint = is_one_of(text[end], b"/:?") and text[end + 1] > ord(" ")
                return extend_url(text, end) if has_path else end
    return 0


def entity_length(text: cython.p_const_uchar) -> cython.Py_ssize_t:
    numbered: cython.bint = text[1] == ord("#")
    name: Text = Text(text + 1 + numbered, name_length(text + 1 + numbered, b""))
    if (
        name.length
        and name.data[name.length] == ord(";")
        and (numbered or ENTITIES.find(name) >= 0)
    ):
        return name.length + numbered + 2
    return 0


def tag_length(text: cython.p_const_uchar) -> cython.Py_ssize_t:
    """Measure up to the closing bracket. Words with few equals signs are prose, and no tag."""
    length: cython.Py_ssize_t = 1
    attributes: cython.Py_ssize_t = 0
    values: cython.Py_ssize_t = 0
    quote: cython.uchar = 0
    while quote or text[length] != ord(">"):
        byte: cython.uchar = text[length]
        if byte == ROW_END or byte == ord("<"):
            return 0
        if quote:
            quote = 0 if byte == quote else quote
        elif byte == ord("="):
            values += 1
        elif is_one_of(byte, b"\"'") and text[length - 1] == ord("="):
            quote = byte
        elif text[length - 1] <= ord(" ") and BYTE_KINDS[byte] >= Kind.DIGIT:
            attributes += 1
        length += 1
    return length + 1 if attributes <= 2 * values or is_one_of(text[1], b"!?") else 0


def markup_at(text: cython.p_const_uchar) -> Markup:
    """Measure a tag or an entity. A script or a style sheet counts as part of its opening tag."""
    if text[0] == ord("&"):
        return Markup(entity_length(text), False)
    closing: cython.bint = text[1] == ord("/")
    if BYTE_KINDS[text[1 + closing]] != Kind.LETTER and not is_one_of(text[1], b"!?"):
        return Markup(0, False)
    name: Text = Text(text + 1 + closing, name_length(text + 1 + closing, b":-"))
    length: cython.Py_ssize_t = tag_length(text)
    if length and not closing and CODE_TAGS.find(name) >= 0:
        end: cython.Py_ssize_t = length
        while text[end] != ROW_END and text[end] != ord("<"):
            end += 1
        if memcmp(text + end, b"</", 2) == 0 and text[end + 2] == name.data[0]:
            length = end
    return Markup(length, INLINE_TAGS.find(name) < 0)


def handle_length(text: cython.p_const_uchar) -> cython.Py_ssize_t:
    """Measure an @ and the name that follows it, or a spreadsheet's #VALUE!."""
    length: cython.Py_ssize_t = 1
    if text[0] == ord("#"):
        while is_capital(text[length]) or (length > 1 and is_one_of(text[length], b"/0")):
            length += 1
        failed: cython.bint = 3 < length < 8 and is_one_of(text[length], b"!?")
        return length * failed
    while (
        text[length] == ord("_")
        or name_length(text + length, b"")
        or (length > 1 and text[length] == ord("-"))
    ):
        length += max(name_length(text + length, b""), 1)
    return length if length > 1 else 0


def field_length(text: cython.p_const_uchar, dictionary: Dictionary) -> cython.Py_ssize_t:
    """Measure a mask or a template's field: {{user.city}}, %CITY%, [CITY] or [name withheld]."""
    closer: cython.uchar = text[0] + 2 * (text[0] != ord("%"))
    marked: cython.bint = text[1] in b"{<%*"
    length: cython.Py_ssize_t = 1 + marked
    words: cython.int = 0
    while text[length] != closer:
        word: PeekedWord = peek_word(text + length, dictionary)
        words += word.length > 0
        between: cython.bint = is_one_of(
            text[length], b"_" if closer == ord("%") else b" _.-|:#*%'\"$(),"
        )
        if words > MOST_FIELD_WORDS or not (word.length or between):
            return 0
        # In capitals it may also be an acronym: [OECD].
        shouted: cython.bint = word.length > 3 and is_capital(text[length + word.length - 1])
        marked |= word.kinds & WordKind.FIELD != 0 or (shouted and word.entry & LOWER_CASE != 0)
        marked |= text[length] == ord("_")
        length += max(word.length, 1)
    return (length + 1) * (marked or (words == 1 and closer in b"}%" and text[1] > ord("9")))


def colour_code_length(text: cython.p_const_uchar) -> cython.Py_ssize_t:
    """Measure an escape character, with the code for a terminal that follows it in many logs."""
    length: cython.Py_ssize_t = 2
    if text[1] != ord("["):
        return 1
    while is_one_of(text[length], b"0123456789;?"):
        length += 1
    return length + 1 if BYTE_KINDS[text[length]] == Kind.LETTER else 1
