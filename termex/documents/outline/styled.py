"""Tell headings by the file's own levels, or by how they stand out from the body."""

import re
from collections import Counter

from termex.documents.blocks import PLAIN, Block, Line, Role, Style
from termex.documents.outline.heading import EXPLICIT, RUN_IN, STYLED, Heading, part_of
from termex.documents.outline.numbering import numbers_of
from termex.documents.unwrapping.hyphens import is_word
from termex.languages.english.sentences import sentence_ends

_LONGEST_BOLD = 400  # A risk factor's heading is a whole sentence.
_LONGEST = 120
_LONGEST_RUN_IN = 80
_LARGER = 1.12
_WORD = re.compile(r"[^\W\d_]{2}")
_NO_TITLE = re.compile(r"[•●○◦▪■·*☐☒☑$]|[-–] |/s/|\(.*\)$|.*(?:[,;]|\b(?i:continued)\W*)$", re.S)
_CAPTION = re.compile(
    r"(?i:figure|fig\.|table|listing|algorithm|chart) [A-Z]?[\dIVX]+(?:[.-]\d+)?[a-z]?(?:[.:|–—]"
    r"| [^a-z]|$)"
    r"|(?i:abstract|index terms|key ?words)\s?[.:–—-]\s?\S"
)
_CLOSING = re.compile(r"(?:references|bibliography|acknowledge?ments?|index)\W*", re.I)
_FORMULA = re.compile(r"[=<>\\{}]|^[^\w\[“\"]")
# In capitals, but no title: a line of an address, a note in brackets, or a clause's first line.
_ASIDE = re.compile(
    r"^\[.*\]$|\bL\.?L\.?P$|, [A-Z. ]+ \d{5}(?:-\d{4})?$|[A-Z][.:] .*\b(?:SHALL|WILL|HEREBY) "
)
_EXHIBIT = re.compile(r"\d+\.\d+ .*(?:, dated |\bExhibit \d)")  # a link in a list of them
_UNNUMBERED = 8.5  # the rank of a heading with no number: under "1." and "A.", and over "(a)"
# Columns, or code. Each branch starts with a rare character, so the search is quick.
_COLUMNS = re.compile(
    r"    +[$(]?\d|      \w|\.{4}[$(]?\d|[{}]|=\s|\((?<=[a-z_]{2}.)(?!s\))[a-z_]*[,)]"
)
_ACRONYM = 5


class HeadingStyles:
    """Finds the headings of a document by how they differ from its body's style."""

    def __init__(self, blocks: list[Block], ignore: frozenset[str]) -> None:
        self.ignore = ignore
        lengths: Counter[Style] = Counter()
        capitals = 0
        for block in blocks:
            if isinstance(block, Line) and block.role is Role.BODY and not block.style.level:
                lengths[block.style] += len(block.text)
                capitals += len(block.text) * block.text.isupper()
        sizes: Counter[float] = Counter()
        for style, length in lengths.items():
            sizes[style.size] += length
        self.size = sizes.most_common(1)[0][0] if sizes else PLAIN.size
        # A mark that nearly all of the text has sets nothing apart.
        most = 0.9 * lengths.total()
        marks = {"bold": "bold", "italics": "italic", "underline": "underline"}
        self.ignore |= {
            signal
            for signal, mark in marks.items()
            if sum(length for style, length in lengths.items() if getattr(style, mark)) > most
        }
        self.ignore |= {"capitals"} if capitals > most else set()
        self._is_typed = sum(n for style, n in lengths.items() if style.code) > lengths.total() / 2
        self._last_title = ""

    def split(self, line: Line) -> list[Line | Heading]:
        """Return the line, or its heading and what is left of it."""
        if line.role is not Role.BODY:
            return [line]
        level = line.style.level
        if level and "levels" not in self.ignore:
            return [Heading(line, (EXPLICIT, level), f"the file's heading level {level}")]
        if "styles" in self.ignore or line.linked:
            return [line]
        if line.run_in:
            is_numbered = "numbers" not in self.ignore and numbers_of(line.text)
            return [line] if is_numbered else self._run_in(line)
        heading = self._styled(line) if len(line.text) <= _LONGEST_BOLD else None
        self._last_title = line.text if heading else self._last_title
        return [heading or line]

    def _styled(self, line: Line) -> Heading | None:
        text, style = line.text, line.style
        signals = self._signals(style, line.capitals and len(text) > _ACRONYM)
        if not signals or signals == ["centering"]:
            return None
        strong = "bold" in signals or "size" in signals
        if not strong and (len(text) > _LONGEST or text.endswith(".")):
            return None
        # A bold abstract has several sentences.
        if len(text) > _LONGEST and ("bold" not in signals or len([*sentence_ends(text[:-2])]) > 1):
            return None
        if _CAPTION.match(text) or "\n" in text or _COLUMNS.search(text):
            return None
        if _NO_TITLE.match(text) or not _WORD.search(text) or text.islower():
            return None
        if style.code and not (self._is_typed or "size" in signals):
            return None
        is_abstract = self._last_title.lower() == "abstract"
        if is_abstract and text.endswith(".") and len(text) > _LONGEST_RUN_IN:
            return None
        if not strong and "capitals" in signals and (not _are_words(text) or _ASIDE.search(text)):
            return None
        if signals == ["underline"] and _EXHIBIT.match(text):
            return None
        numbers = numbers_of(text)
        depth = (
            STYLED,
            -style.size if "size" in signals else -self.size,
            *(signal not in signals for signal in ("centering", "capitals", "bold", "underline")),
            "italics" in signals,
            numbers[0].rank if numbers else 1 if _CLOSING.fullmatch(text) else _UNNUMBERED,
        )
        words = [f"size {style.size:g}" if signal == "size" else signal for signal in signals]
        return Heading(line, depth, f"style: {', '.join(words)}")

    def _signals(self, style: Style, capitals: bool) -> list[str]:
        signals = {
            "size": style.size > self.size * _LARGER > 0,
            "bold": style.bold,
            "italics": style.italic,
            "underline": style.underline,
            "capitals": capitals,
            "centering": style.centered,
        }
        return [signal for signal, holds in signals.items() if holds and signal not in self.ignore]

    def _run_in(self, line: Line) -> list[Line | Heading]:
        """Split off an opening such as "Competition." One with a colon labels a value."""
        end = line.run_in + line.text.startswith(".", line.run_in)
        title, rest = line.text[:end], line.text[end:]
        # The line does not record which mark its opening has, so ignoring any ignores them all.
        ignored = self.ignore & {"run-in", "bold", "italics", "underline"}
        if ignored or end > _LONGEST_RUN_IN or len(rest) < _LONGEST_RUN_IN:
            return [line]
        if not (title.endswith(".") and title[0].isupper() and _WORD.search(title)):
            return [line]
        heading = Heading(Line(title, line.style), (RUN_IN, 0), "style: run-in")
        return [heading, *part_of(line, rest)]


def _are_words(capitals: str) -> bool:
    """Tell a title in capitals from a formula, a line of code or a run of abbreviations."""
    words = re.findall(r"[^\W\d_]{3,}", capitals.lower())
    return not _FORMULA.search(capitals) and any(len(word) > 4 or is_word(word) for word in words)
