"""Find the box that belongs to a label."""

import re

from termex.rules.booleans import BOX, yes_and_no
from termex.rules.hits import FoundText
from termex.rules.passages import Passages

# Only the best kind is used, so that "Accelerated filer" is not "Large accelerated filer".
_WHOLE_CHOICE, _PART_OF_CHOICE = range(2)

_REACH = 600  # characters either side of a label
_BOX = re.compile(BOX)
_SEVERAL_BOXES = re.compile(rf"{BOX}(?:\s*{BOX})+")
_WORDS = re.compile(r"\w")
_CHOICE_END = re.compile(r"[\t\v:?]")
_ANSWER = re.compile(rf"(?:{BOX}\s*)?\b(?:yes|no)\b", re.I)
_YES, _NO = "Yes ☒ No ☐", "Yes ☐ No ☒"
_BLANK, _CROSS = r"(?:_+|o\b)", r"_* ?x(?![^\W_]) ?_*"
_TYPED_YES = re.compile(
    rf"\byes\s*{_CROSS}\s*no\s*{_BLANK}|(?<!\w){_CROSS} *yes[ _]*no\b(?![ _]*x\b)", re.I
)
_TYPED_NO = re.compile(rf"\byes\s*{_BLANK}?\s*no\s*{_CROSS}|_\s*yes\s*{_CROSS}\s*no\b", re.I)
# With its blanks lost, the cross is that of Yes, unless the document has crosses before answers.
_BETWEEN = re.compile(r"\byes\s+x\s+no\b", re.I)
_CROSS_FIRST = re.compile(r"\bx[ _]+yes[ _]+no\b", re.I)
_NEGATED = re.compile(r"\b(?:non?|not)\W{1,2}\Z", re.I)


def find_boxes(passages: Passages, start: int, label: re.Pattern[str]) -> list[FoundText]:
    """Return each box beside the label, or the pair of boxes for yes and no that answers it."""
    found: dict[int, list[FoundText]] = {}
    between = ""
    for match in label.finditer(passages.text, start):
        index = passages.index_at(match.start())
        passage = passages.items[index]
        first, last = passages.starts[index], passages.starts[index + 1] - 1
        before = passages.text[max(first, match.start() - _REACH) : match.start()]
        after = passages.text[match.end() : min(last, match.end() + _REACH)]
        if _NEGATED.search(before[-8:]):
            continue
        source = before + match[0] + after
        before, after = _as_boxes(before, source), _as_boxes(after, source)
        if _BETWEEN.search(after):
            between = between or (_NO if _CROSS_FIRST.search(passages.text) else _YES)
            after = _BETWEEN.sub(between, after)
        if not _BOX.search(before + after):
            below = passages.text[last + 1 : last + 60].partition("\n")[0]
            if yes_and_no(below):
                found.setdefault(_PART_OF_CHOICE, []).append(
                    passage.hit(below, f"{source} {below}")
                )
            continue
        own_before, own_after = _BOX.split(before)[-1], _BOX.split(after)[0]
        beside = _CHOICE_END.split(own_before)[-1] + _CHOICE_END.split(own_after)[0]
        kind = _PART_OF_CHOICE if _WORDS.search(beside) else _WHOLE_CHOICE
        if text := _answer(match[0], after) or _own_boxes(before, after):
            found.setdefault(kind, []).append(passage.hit(text, source))
    return found[min(found)] if found else []


def _as_boxes(text: str, line: str) -> str:
    """Make boxes of a cross typed on a blank, and of a black square among white ones."""
    text = _TYPED_NO.sub(_NO, _TYPED_YES.sub(_YES, text))
    return text.replace("■", "☒") if "□" in line or "☐" in line else text


def _answer(label: str, after: str) -> str:
    """Return the pair of boxes for yes and no, if those are the next boxes."""
    box = _BOX.search(after)
    if box is None or _ANSWER.fullmatch(label):
        return ""
    answers = _ANSWER.finditer(after, max(box.start() - 8, 0), box.end() + 8)
    return next((after[m.start() :] for m in answers if yes_and_no(after[m.start() :])), "")


def _own_boxes(before: str, after: str) -> str:
    """Return the boxes that belong to a label.

    A line that ends in a box has its boxes after their labels, and one that opens so, before.
    Where the line does not tell, return both neighbours, which are a value only if they agree.
    """
    left, right = _BOX.findall(before)[-1:], _BOX.findall(after)[:1]
    if not left and (columns := _SEVERAL_BOXES.match(after, len(_BOX.split(after)[0]))):
        return columns[0]
    opening, ending = _BOX.split(before)[0], _BOX.split(after)[-1]
    ends_in_box = bool(right) and not _WORDS.search(ending)
    opens_with_box = bool(left) and not _WORDS.search(_CHOICE_END.split(opening.rstrip(" "))[-1])
    if ends_in_box and not (left and not _WORDS.search(opening)):
        return right[0]
    if opens_with_box and not ends_in_box:
        return left[0]
    if left and right:
        return f"{left[0]} {right[0]}"
    # In "Cover: ☒ Fire ☐ Flood", no box is Cover's.
    return left[0] if left else "" if _WORDS.search(ending) and ":" in after else right[0]
