"""Turn a tally into a result: ranked terms, of all rows or of each group."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from termex.errors import InputError
from termex.options import DEFAULT_THRESHOLD, EARLIER, REST, Options
from termex.results import Groups, Subject, Terms
from termex.run.notes import note
from termex.terms.counts import Counts
from termex.terms.details.listed_terms import ListedTerms
from termex.terms.periods.trends import MOST_SERIES, THIN_ROWS
from termex.terms.scores.score import Contrast
from termex.terms.tally import Tally, note_foreign_rows

_Ranking = TypeVar("_Ranking", Terms, Groups)

TERMS_IN_A_REPORT = 50_000  # This keeps the page small enough to send.
_MOST_POINTS = 200_000  # of all series together


class Ranker:
    """`counted` adds the columns Frequency, Rows and Share, and `evidence` all the details.

    With `for_report`, the evidence serves a report, which needs no columns and only so many terms.
    """

    def __init__(
        self,
        options: Options,
        counted: bool = False,
        evidence: Any = None,
        for_report: bool = False,
    ) -> None:
        self.options, self.counted = options, counted
        self.evidence, self.for_report = evidence, for_report

    def rank(self, tally: Tally, against: Any = None, threshold: int = DEFAULT_THRESHOLD) -> Terms:
        """Return all the terms, or those that set this tally apart from another."""
        terms = self.terms_of(tally.total(), threshold, self._other(against, tally))
        return self._finish(terms, tally, against)

    def rank_groups(self, tally: Tally, against: Any = None) -> Groups:
        """Return each group's terms. `against` is another tally, "rest" or "earlier"."""
        if self.options.every:
            settled = tally.settle_periods()
            if self.evidence:
                self.evidence.settle(*settled)
        other = self._other(against, tally)
        groups = Groups()
        groups.options, scoring = self.options, self.options.scoring
        total = other if against == REST and other is not None else tally.total()
        parts = dict(tally.periods() if self.options.every else tally.in_order())
        thin = _thin_periods(parts) if against == EARLIER and not self.options.threshold else []
        for group, counts in parts.items():
            threshold = counts.words + 1 if group in thin else DEFAULT_THRESHOLD
            groups[group] = self.terms_of(counts, threshold, other, against == REST, total)
            if against == EARLIER and other is not None:
                if self.evidence:
                    groups[group].ranked.contrast.freeze()
                other.update(counts)
        small = [group for group, size in groups.sizes.items() if size == 1]
        if small and scoring.across_rows:
            note(
                f"{scoring.title} compares rows, so it gives no terms for a group that has one row "
                f"with text: {_some(small)} ({len(small):,} of {len(groups):,} groups)."
            )
        if self.counted and self.options.every:
            every_term = Ranker(Options(**self.options.given | {"top": MOST_SERIES}))
            groups.series = series_of(every_term.rank_all(total), [*parts.values()])
        if self.evidence:
            outside = other if isinstance(against, Tally) else None
            self.evidence.rank_all = partial(self.rank_all, total, outside)
        return self._finish(groups, tally, against)

    def _finish(self, result: _Ranking, tally: Tally, against: Any) -> _Ranking:
        """Give a result its title's subject and, with `details`, its evidence."""
        is_other: bool = isinstance(against, Tally)
        note_foreign_rows(tally.foreign_rows + (against.foreign_rows if is_other else 0))
        by = "group" if isinstance(result, Groups) else None
        side = "the other text" if is_other else against
        result.subject = Subject("the text", by, side, self.options.clean)
        if (evidence := self.evidence) is None:
            return result
        from termex.terms.details.columns import details_of
        from termex.terms.details.evidence import EVERY_GROUP

        parts = result if isinstance(result, Groups) else {EVERY_GROUP: result}
        evidence.groups = {group: terms.ranked for group, terms in parts.items()}
        result.evidence, evidence.is_english = evidence, self.options.is_english
        if not self.for_report:
            for terms, columns in zip(parts.values(), details_of(evidence), strict=True):
                terms.add_details(**columns)
        for terms in parts.values():
            del terms.ranked
        return result

    def rank_all(self, counts: Counts, other: Counts | None = None) -> ListedTerms:
        """Rank the groups together, for a report."""
        ranked = self._ranked(counts, DEFAULT_THRESHOLD, other, among=counts)
        ranked.is_group = False
        return ranked

    def _other(self, against: Any, tally: Tally) -> Counts | None:
        if against is None:
            return None
        if against == EARLIER:
            if len(tally.periods()) < 2:
                raise InputError("All the dates lie in one period. Choose a shorter one.")
            return Counts()  # It grows as the periods are ranked.
        if against == REST and sum(counts.words > 0 for counts in tally.values()) < 2:
            raise InputError("To set each group against the rest, two groups must have text.")
        other = (tally if against == REST else against).total()
        if not other.words:
            raise InputError("The text to compare against has no words. Check its column.")
        return other

    def terms_of(
        self,
        counts: Counts,
        threshold: int,
        other: Counts | None = None,
        included: bool = False,
        among: Counts | None = None,
    ) -> Terms:
        ranked = self._ranked(counts, threshold, other, included, among)
        terms = Terms(ranked.terms, ranked.scores)
        terms.options, terms.row_count = self.options, counts.rows
        if self.evidence:
            terms.ranked = ranked
        elif self.counted:
            from termex.terms.details.columns import counts_of

            terms.add_details(**counts_of(ranked))
        return terms

    def _ranked(
        self,
        counts: Counts,
        threshold: int,
        other: Counts | None,
        included: bool = False,
        among: Counts | None = None,
    ) -> ListedTerms:
        options = self.options
        if options.scoring.across_rows and counts.rows < 2 and among is not None:
            return ListedTerms([], [], counts)  # One small group must not stop the rest.
        score: Any = (
            options.scoring.rate(counts, options.other_language)
            if other is None
            else Contrast(counts, other, included)
        )
        threshold, min_rows = options.threshold or threshold, options.min_rows
        top = options.top
        if self.for_report:
            top = min(top or TERMS_IN_A_REPORT, TERMS_IN_A_REPORT)
        if other is not None and score.counts_rows:
            min_rows = max(min_rows, threshold)
        terms, scores = score.rank(options, threshold, top, min_rows, among)
        ranked = ListedTerms(terms, scores, counts, score)
        ranked.is_group = among is not None
        return ranked


def series_of(ranked: ListedTerms, groups: Sequence[Counts]) -> dict[str, tuple[int, ...]]:
    """Return the rows that each of the top terms has in each group."""
    most = _MOST_POINTS // len(groups) if groups else 0
    top = ranked.only([*range(min(len(ranked.terms), most))])
    return dict(zip(top.terms, zip(*map(top.rows_in, groups), strict=True), strict=True))


def _thin_periods(periods: dict[Hashable, Counts]) -> list[Hashable]:
    """Where most periods have few rows, as with long documents, each is ranked by its words."""
    thin = [period for period, counts in periods.items() if counts.rows < THIN_ROWS]
    if 2 * len(thin) >= len(periods):
        return []
    if thin:
        note(f"Periods of under {THIN_ROWS} rows give no new terms: {_some(thin)}.")
    return thin


def _some(groups: list[Hashable]) -> str:
    return ", ".join(f'"{group}"' for group in groups[:3]) + ", ..." * (len(groups) > 3)
