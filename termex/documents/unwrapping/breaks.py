"""Tell the line break that the margin forced from the one that the writer meant."""

import re

from termex.documents.outline.numbering import NUMBER
from termex.documents.unwrapping.hyphens import ends_in_hyphen
from termex.languages.english.dates import MONTH
from termex.languages.english.figures import CURRENCY_SIGNS
from termex.languages.english.sentences import is_finished, sentence_ends
from termex.languages.english.word_lists import NEVER_LAST, SMALL_IN_PROSE

_SMALL, _DANGLING = frozenset(SMALL_IN_PROSE.split()), frozenset(NEVER_LAST.split())
_AWAITS_NUMBER = re.compile(rf"\b(?:{MONTH}|sections?|articles?|items?|notes?)\Z", re.I)
_OPENS_DATE = re.compile(rf"\b{MONTH}\.?(?: \d\d?(?:st|nd|rd|th)?,?)?\Z", re.I)
_BROKEN_AMOUNT = re.compile(r"[$€£][\d,]+(?:(?:,\n|\n,)\d{3}\b|\n\d{3} [a-z]|\.\n\d\d? [mb]illion)")
_ENDS_DATE = re.compile(r"(?:\d\d?(?:st|nd|rd|th)?,? )?[12]\d{3}\b")
_ENDS_SUBJECT = re.compile(r'[A-Z]\w+[”"]? (?:is|was|shall|will|means) ')
_ENDS_NUMBER = re.compile(
    rf"(?:thousand|[mb]illion|trillion|lakh|crore|per ?cent|cents|basis points|%|[mb]l?n)(?![\w-])"
    rf"|(?:Thousand|[MB]illion|THOUSAND|[MB]ILLION)\b|(?:day of )?(?i:{MONTH}),? \d{{4}}"
)
_MARKER = re.compile(
    r"(?:\(\w{1,4}\)|\w[.)]|\d{1,3}[.)]|[ivx]{2,4}[.)]|\d+(?:\.\d+)+\.?(?!\s[a-z]))\s"
)
_DIVISIONS = frozenset(("Section", "SECTION", "Article", "ARTICLE"))
_FIRST_WORD = re.compile(r"(?!(?i:miscellaneous|general|definitions))[A-Z][A-Za-z]+[;,]?")
_REST_OF_TITLE = re.compile(r"(?:(?:[A-Z][\w-]+[;,]?|and|of|for|by) ){0,5}[A-Z]\w\w+\.(?:\s|\Z)")
_STARTS = re.compile(r"(?:The|This|These|An?|In|On|If|As|For|We|Our|It|There|During|At) ")
_FIELD = re.compile(r"[^\W\d][\w'’#/.()&-]*(?: [\w'’#/.()&-]+){0,4} ?:(?:\s|\Z)")
_CAPITALS = re.compile(r"[A-Z][A-Z ,;&'’/-]{6,70}[.:]")
_GAP = re.compile(
    r"(?<=[^\s.:;?$])(?:   +| *\t\s*)(?=\S)|(?<=:)(?:    +|\t\s*)(?=\S)|\.{4}|(?:\. ){4}"
)
_NO_PROSE = "•●○◦▪■·*+#>|/<{}=_☐☒☑"  # bullets, boxes, quoted mail and code
_LONG = 35  # characters in the shortest line that a margin would cut
_WIDEST = 135


def has_columns(line: str) -> bool:
    """Tell whether a stripped line has a gap that is wider than justified text would need."""
    if "   " not in line and "\t" not in line and "..." not in line and ". . ." not in line:
        return False
    marker = _MARKER.match(line)
    gaps = _GAP.findall(line[marker.end() :].lstrip() if marker else line)
    if not gaps:
        return False
    is_justified = (
        len(line) > 55 and line.count(":") < 2 and len(line.split()) > 5 and is_prose(line)
    )
    return not is_justified or "".join(gaps).strip(" ") != "" or max(map(len, gaps)) > 5


def opens_clause(line: str) -> bool:
    """Tell whether a line starts with a number such as "Section 4." and no sentence about it."""
    number = NUMBER.match(line)
    return number is not None and not line[number.end() : number.end() + 1].islower()


def is_prose(line: str) -> bool:
    if line[-1] in "{}" or " = " in line:
        return False
    return not _SMALL.isdisjoint((line.lower() if _ends_in_capitals(line) else line).split())


def _ends_in_capitals(line: str) -> bool:
    """Tell whether a line ends in capitals. A title before them may be in lower case."""
    return line[-20:].isupper()


def is_wrapped(above: str, below: str, is_full: bool) -> bool:
    """Tell whether two stripped lines of one typed paragraph belong together.

    The upper one `is_full` if the first word of the lower would hardly have fitted on it.
    """
    first = below[0]
    if cuts_value(above, below) or _cuts_title(above, below):
        return True
    is_item = first in _NO_PROSE or below.startswith(("- ", "-- ", "o  "))
    if is_item or has_columns(below) or has_columns(above):
        return False
    last = above[-1]
    is_long, is_closed = len(above) >= _LONG, is_finished(above)
    if (is_closed or last in '"”)') and not first.islower():
        is_new_title = not _ends_in_capitals(above) and (below.isupper() or _CAPITALS.match(below))
        if len(above) > _WIDEST or is_new_title or (is_closed and opens_clause(below)):
            return False
    if (first == "(" or "." in below[:8] or ")" in below[:5]) and _MARKER.match(below):
        if is_closed or above.endswith(("; and", "; or", ", and", ", or")):
            return False
        return is_full and not (above.isupper() or above.istitle()) and is_prose(above)
    if ":" in below[:50] and _FIELD.match(below):
        return is_long and is_full and _ends_mid_sentence(above) and not _FIELD.match(above)
    if first.islower() and is_full and is_long and above[0].islower() and last not in "{};":
        return is_prose(above) or is_prose(below) or len(above) > 60
    if dangles(above) and above.count(" ") > 1:
        return True
    # However short, a line that only begins a sentence goes on in the one that ends it.
    is_begun = last.isalpha() and above[0].isupper() and " " in above and ":" not in above
    is_ended = is_begun and below[-1] == "." and is_prose(below)
    has_subject = above.startswith(("The ", "This ", "A ")) and _ENDS_SUBJECT.match(below)
    if is_ended and (first.islower() or has_subject):
        return True
    if first.islower():
        is_sentence = above.count(" ") > 2 and not above[0].islower() and not is_closed
        return (is_sentence or (is_long and is_full)) and (is_prose(above) or is_prose(below))
    if not (is_long and is_full) or (
        _FIELD.match(above) and not (_ends_mid_sentence(above) and above.split()[-1].islower())
    ):
        return False
    if above.isupper() and not below.isupper():
        return False
    if opens_clause(above) and _is_title(above) and not (_is_title(below) or below.isupper()):
        return False
    return is_prose(above) or (is_prose(below) and not _MARKER.match(above))


def runs_on(above: str, below: str, width: int, is_new_page: bool) -> bool:
    """Tell whether a paragraph's sentence goes on in what the file gives as the next paragraph.

    `width` is the length of the line before `above`, if that ran on into it, and else 0.
    """
    last = above[-1]
    first = below[0]
    if is_finished(above):
        return False
    if cuts_value(above, below) or (above in _DIVISIONS and below[0].isdecimal()):
        return True
    if len(above) < 20 or first in _NO_PROSE or first in "-–—" or "\n" in above:
        return False
    if _MARKER.match(below) or _FIELD.match(below) or has_columns(below.partition("\n")[0]):
        return False
    if above.endswith(("; and", "; or", ", and", ", or")) or has_columns(above):
        return first.islower() and width > 0
    if below.isupper():
        is_cut = dangles(above) or (len(above) > _WIDEST and is_new_page) or width > 0
        return is_cut and len(above) >= 55 and _ends_in_capitals(above) and not opens_clause(below)
    is_cut = is_new_page and len(above) > _WIDEST and last.isalpha() and is_prose(above)
    if is_cut and not (opens_clause(below) or _is_title(below[:_WIDEST]) or _STARTS.match(below)):
        return True
    if dangles(above) and (last != "," or len(above) >= _LONG):
        return not above[0].islower() or width > 0 or len(above) > 60
    if (above[0].islower() and not width) or not is_prose(above):  # as the items of a list are
        return width > 0 and first.islower()
    ends_sentence = is_finished(below)
    if first.islower():
        return width > 0 or ends_sentence or len(below) >= _LONG
    if not (55 <= len(above) <= _WIDEST and len(below) <= len(above) + 20):
        return False
    if width:
        return len(above) > 0.8 * width
    return ends_sentence and above[:2] != below[:2] and _ends_mid_sentence(above)


def cuts_value(above: str, below: str) -> bool:
    """Tell whether the break falls inside an amount, a date or a reference."""
    first = below[0]
    last = above[-1]
    end = above[-20:]
    if (first.isdigit() or first == ",") and _BROKEN_AMOUNT.search(f"{end}\n{below[:20]}"):
        return True
    if first.isdigit():
        if last in CURRENCY_SIGNS or (_OPENS_DATE.search(end) and _ENDS_DATE.match(below)):
            return not has_columns(below)
        is_awaited = _AWAITS_NUMBER.search(end) and above.count(" ") > 1
        return bool(is_awaited) and not has_columns(above) and is_prose(above)
    return (last.isdigit() or above.endswith(("st", "nd", "rd", "th"))) and (
        _ENDS_NUMBER.match(below) is not None and any(map(str.isdigit, above[-3:]))
    )


def _cuts_title(above: str, below: str) -> bool:
    """Tell whether the break follows a title's first word, as in text from a web page."""
    if above in _DIVISIONS:
        return below[0].isdecimal()
    number = NUMBER.match(above) if len(above) < _LONG else None
    if number is None or not _FIRST_WORD.fullmatch(above, number.end()):
        return False
    return _REST_OF_TITLE.match(below) is not None and not opens_clause(below)


def dangles(line: str) -> bool:
    if line[-1] == "," or ends_in_hyphen(line):
        return True
    word = line[line.rfind(" ") + 1 :]
    if len(word) > 1 and _ends_in_capitals(line):
        word = word.lower()
    return word in _DANGLING


def _ends_mid_sentence(line: str) -> bool:
    """Tell whether a line reads as a sentence, and not as a title or a field, and is unfinished."""
    words = line.split()
    small = sum([word in _SMALL for word in words])
    return small >= 3 and not is_finished(line) and not _is_title(line)


def _is_title(line: str) -> bool:
    """Tell whether a line has capitals on all but its small words, and no sentence ends in it."""
    is_plain = [word for word in line.split() if word[0].islower() and word not in _SMALL]
    return not is_plain and not any(sentence_ends(line.rstrip("."), 15))
