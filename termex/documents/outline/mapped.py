"""Choose the real headings among a mapping's matches.

A filing names each item many times: in its contents, at the top of pages and in references. The
headings are the matches that look the most like headings and together run in rising order.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from operator import itemgetter

from termex.documents.blocks import Line, Role
from termex.documents.mapping import HeadingRule, Mapping
from termex.documents.outline.candidates import HeadingMatch, find_candidates
from termex.documents.outline.heading import MAPPED, Heading, part_of
from termex.documents.outline.listings import listed, position
from termex.documents.outline.rows import DocumentRows

Pieces = dict[int, list[Line | Heading]]


def mapped_headings(rows: DocumentRows, mapping: Mapping) -> tuple[Pieces, set[int]]:
    """Return what takes the place of each line with a heading, by its id, and their blocks."""
    candidates = find_candidates(rows, mapping.rules)
    entries = listed(candidates, rows)
    candidates = [candidate for candidate in candidates if candidate not in entries]
    weights = _weights(candidates)
    chosen: set[HeadingMatch] = set()
    for rule in sorted(mapping.rules, key=lambda rule: rule.level):
        if rule.order == "any":
            chosen.update(c for c in candidates if c.rule is rule and _is_fresh(c))
        else:
            chosen.update(_in_order(dict(_places(rule, candidates, chosen)), weights))
    headings = [candidate for candidate in candidates if candidate in chosen]
    return _cut(headings), {rows.blocks[candidate.row] for candidate in headings}


def _is_fresh(candidate: HeadingMatch) -> bool:
    return candidate.lines[0].role is Role.BODY and not candidate.continued


def _look(candidate: HeadingMatch) -> tuple:
    line = candidate.lines[0]
    typed = candidate.text[candidate.start : candidate.start + 4]
    return line.style.size, line.style.bold or line.run_in > 0, typed.isupper()


def _weights(candidates: list[HeadingMatch]) -> dict[HeadingMatch, float]:
    """Return how much each candidate looks like a heading. All weigh more than nothing."""
    weights = {}
    for candidate, after in zip_longest(candidates, candidates[1:]):
        line = candidate.lines[0]
        weight = 4.0 + 3 * candidate.stands_out + (line.style.bold or line.run_in > 0)
        weight += 2 * bool(candidate.name) - 0.5 * line.linked - candidate.paged
        if after and after.rule.level > candidate.rule.level and after.row - candidate.row <= 3:
            weight += 3 * (bool(after.name) and not after.doubtful)
        if line.role is Role.RUNNING or (line.linked and not line.style.bold):
            weight *= 0.6
        weights[candidate] = weight * (0.02 if candidate.doubtful else 1)
    return weights


def _places(
    rule: HeadingRule, candidates: list[HeadingMatch], chosen: set[HeadingMatch]
) -> Iterator[tuple[HeadingMatch, tuple]]:
    """Yield a rule's candidates, each with what sorts it in the document."""
    outer: tuple = ((1, ""),)
    for candidate in candidates:
        if candidate.rule is rule:
            yield candidate, (outer, position(candidate))
        elif rule.order == "restarting" and candidate in chosen and candidate.numbers:
            outer = position(candidate) if candidate.rule.level < rule.level else outer


def _in_order(
    places: dict[HeadingMatch, tuple], weights: dict[HeadingMatch, float]
) -> list[HeadingMatch]:
    """Return the heaviest rising chain, and the headings that are out of order or misnumbered."""
    chain = _heaviest_chain(places, weights)
    if not chain or not chain[0].numbers:
        return chain
    marked = sum(candidate.stands_out for candidate in chain) * 3 > len(chain) * 2
    # Among headings that stand out, a plain line that runs on is a reference.
    chain = [c for c in chain if c.stands_out or not marked or not (c.doubtful or _runs_on(c))]
    usual = Counter(map(_look, chain)).most_common(1)[0][0]
    taken = {places[candidate]: candidate for candidate in chain}
    named = {(candidate.numbers, candidate.first_word) for candidate in chain}
    for candidate, place in places.items():
        identity = candidate.numbers, candidate.first_word
        if candidate.doubtful or identity in named or not _is_fresh(candidate):
            continue
        alike = _look(candidate) == usual and candidate.stands_out == marked
        if place not in taken:
            belongs = alike or (candidate.lines[0].style.bold and _has_known_title(candidate))
        else:  # A number used twice by mistake has two quite different titles.
            words, other_words = candidate.words, taken[place].words
            belongs = alike and marked and bool(words and other_words) and not words & other_words
        if belongs:
            chain.append(candidate)
            taken[place] = candidate
            named.add(identity)
    return chain


def _has_known_title(candidate: HeadingMatch) -> bool:
    return bool(candidate.rule.titles and candidate.rule.titles.match(candidate.name))


def _runs_on(candidate: HeadingMatch) -> bool:
    return not candidate.name and candidate.end < len(candidate.text)


def _heaviest_chain(
    places: dict[HeadingMatch, tuple], weights: dict[HeadingMatch, float]
) -> list[HeadingMatch]:
    # The chains that are heavier than all that end at an earlier place: (weight, last candidate).
    best: list[tuple[float, HeadingMatch | None]] = [(0.0, None)]
    ends: list[tuple] = [()]  # the place of each
    previous: dict[HeadingMatch, HeadingMatch | None] = {}
    for candidate, place in places.items():
        at = bisect_left(ends, place)
        weight, previous[candidate] = best[at - 1]
        weight = round(weight + weights[candidate], 3)
        # Of two that weigh the same, the one that was found first stays.
        stop = bisect_left(best, weight, at, key=itemgetter(0))
        if stop > at or ends[at : at + 1] != [place]:
            best[at:stop], ends[at:stop] = [(weight, candidate)], [place]
    found = []
    last = best[-1][1]
    while last is not None:
        found.append(last)
        last = previous[last]
    return found[::-1]


def _cut(headings: list[HeadingMatch]) -> Pieces:
    pieces: Pieces = {}
    done = 0
    for candidate, after in zip_longest(headings, headings[1:]):
        first, text = candidate.lines[0], candidate.text
        shared = after is not None and after.lines[0] is first
        end = min(candidate.end, after.start) if after and shared else candidate.end
        level = candidate.rule.level
        if after and not candidate.numbers and candidate.rule.order != "any":
            level = max(level, after.rule.level)  # Items after the signatures keep their part.
        own = pieces.setdefault(id(first), [])
        own += part_of(first, text[done : candidate.start])
        own.append(_heading(candidate, text[candidate.start : end], level))
        if not shared:
            own += part_of(candidate.lines[-1], text[end:])
        done = end if shared else 0
        pieces.update({id(line): [] for line in candidate.lines[1:]})
    return pieces


def _heading(candidate: HeadingMatch, title: str, level: int) -> Heading:
    rule, first = candidate.rule, candidate.lines[0]
    prefix = re.sub(r"\s", "", rule.kind.lower())
    others = [prefix + number for number in _covered(candidate)]
    return Heading(
        Line(" ".join(title.split()), first.style),
        (MAPPED, level),
        f"{rule.name}: class {rule.kind}, level {rule.level}",
        rule.kind,
        prefix + "".join(candidate.numbers),
        (*others, candidate.name),
    )


def _covered(candidate: HeadingMatch) -> list[str]:
    """Return the other numbers of a heading such as "Items 1 and 2" or "Items 10 to 14"."""
    numbers = re.findall(r"\d+(?:\.\d+)?[a-z]?\b", candidate.also.lower())
    ends = [*candidate.numbers[:1], *numbers]
    ranged = re.search(r"through|to|[-–]", candidate.also.lower())
    if ranged and len(ends) == 2 and all(end.isdecimal() and len(end) < 4 for end in ends):
        return [str(number) for number in range(int(ends[0]) + 1, int(ends[1]) + 1)]
    return numbers
