"""Pair a column of labels with a column of values that is drawn before or after it."""

from itertools import pairwise
from operator import attrgetter

from termex.documents.layout.geometry import Span

_LONGEST_LABEL = 40  # characters
_ROW_GAP, _LINE_GAP = 6, 1.45  # font sizes from one baseline to the next
_MOST_STACKS = 20  # side by side

_Stack = list[tuple[Span, Span]]


def beside_labels(spans: list[Span]) -> list[Span]:
    """Return the spans as if each value had been drawn just after the label on its baseline."""
    following = {a: b for a, b in pairwise(spans) if a.left < b.left and a.shares_line(b)}
    if not (stacks := list(filter(_are_fields, _stacks(spans, following)))):
        return spans
    over = {lower: upper for upper, lower in pairwise(spans) if _is_over(upper, lower, _LINE_GAP)}
    # A lone value that lies just under another is the second line of a cell.
    pairs = dict(pair for stack in stacks if stack[1:] or stack[0][1] not in over for pair in stack)
    values = set(pairs.values())
    following = {left: right for left, right in following.items() if right not in values}
    unpaired = [span for span in over if span not in pairs and span not in values]
    following |= {over[rest]: rest for rest in unpaired if over[rest] in values} | pairs
    moved, ordered = set(following.values()), []
    for span in [span for span in spans if span not in moved]:
        ordered.append(span)
        while ordered[-1] in following:
            ordered.append(following[ordered[-1]])
    return ordered


def _stacks(spans: list[Span], following: dict[Span, Span]) -> list[_Stack]:
    """Return the neighbours on a baseline that are drawn apart, in groups one above the other."""
    lines: list[list[Span]] = []
    for span in sorted(spans, key=attrgetter("y")):
        if not (lines and span.shares_line(lines[-1][0])):
            lines.append([])
        lines[-1].append(span)
    places = {span: place for place, span in enumerate(spans)}

    def goes_on(stack: _Stack, label: Span, value: Span) -> bool:
        above, beside = stack[-1]
        # A table that is drawn cell by cell takes its columns in turns.
        orders = {places[a] < places[b] for a in (above, label) for b in (beside, value)}
        return (
            len(orders) == 1
            and _is_over(above, label, _ROW_GAP)
            and _is_over(beside, value, _ROW_GAP)
        )

    stacks: list[_Stack] = []
    for line in [line for line in lines if len(line) > 1]:
        for pair in pairwise(sorted(line, key=attrgetter("left"))):
            if pair[0] in following:
                continue
            if earlier := [stack for stack in stacks[-_MOST_STACKS:] if goes_on(stack, *pair)]:
                earlier[-1].append(pair)
            else:
                stacks.append([pair])
    return stacks


def _is_over(upper: Span, lower: Span, gap: float) -> bool:
    is_near = 0 < lower.y - upper.y < gap * lower.size
    return is_near and upper.left < lower.right and lower.left < upper.right


def _are_fields(stack: _Stack) -> bool:
    """Tell labels and values from columns of prose or addresses, by their colons and figures."""
    if [label.text[-1] == ":" for label, _ in stack[:2]] == [True, False]:
        return False  # The first heads a block, as "Bill to:" does.
    signs = [
        (label.text[-1] == ":") + (label.text[0].isupper() and _has_figures(value.text))
        for label, value in stack
        if value.text[-1] != ":" and len(label.text) <= _LONGEST_LABEL
    ]
    return sum(signs) > 1 and sum(map(bool, signs)) * 2 >= len(stack)


def _has_figures(text: str) -> bool:
    is_field = text.split()[0].istitle() and text[:3].isalpha()  # with a label of its own
    return sum(map(str.isdigit, text)) * 3 >= len(text) and not is_field
