"""Turn a tally into a result: ranked terms, of all rows or of each group."""

from functools import partial
from typing import Any, TypeVar

from termex.errors import InputError
from termex.options import DEFAULT_THRESHOLD, EARLIER, REST, Options
from termex.results import Groups, Subject, Terms
from termex.run.notes import note
from termex.terms.counts import Counts
from termex.terms.details.listed_terms import ListedTerms
from termex.terms.scores.score import Contrast
from termex.terms.tally import Tally, note_foreign_rows, note_undated_rows

_Ranking = TypeVar("_Ranking", Terms, Groups)


class Ranker:
    """`counted` adds the columns Frequency, Rows and Share, and `evidence` all the details.

    With `report_size`, the evidence serves a report, which needs no columns and only so many terms.
    """

    def __init__(
        self,
        options: Options,
        counted: bool = False,
        evidence: Any = None,
        report_size: int | None = None,
    ) -> None:
        self.options, self.counted = options, counted
        self.evidence, self.report_size = evidence, report_size

    def rank(self, tally: Tally, against: Any = None, threshold: int = DEFAULT_THRESHOLD) -> Terms:
        """Return all the terms, or those that set this tally apart from another."""
        terms = self.terms_of(tally.total(), threshold, self._other(against, tally))
        return self._finish(terms, tally, against)

    def rank_groups(self, tally: Tally, against: Any = None) -> Groups:
        """Return each group's terms. `against` is another tally, "rest" or "earlier"."""
        if self.options.every:
            settled = tally.settle_periods()
            note_undated_rows(tally[None].rows if None in tally else 0)
            if self.evidence:
                self.evidence.periods, self.evidence.date_order = settled
        other = self._other(against, tally)
        groups = Groups()
        groups.options, scoring = self.options, self.options.scoring
        total = other if against == REST and other is not None else tally.total()
        for group, counts in tally.in_order() if self.options.every is None else tally.periods():
            groups[group] = self.terms_of(counts, DEFAULT_THRESHOLD, other, against == REST, total)
            if against == EARLIER and other is not None:
                if self.evidence:
                    groups[group].ranked.contrast.freeze()
                other.update(counts)
        small = [group for group, size in groups.sizes.items() if size == 1]
        if small and scoring.across_rows:
            names = ", ".join(f'"{group}"' for group in small[:3]) + ", ..." * (len(small) > 3)
            note(
                f"{scoring.title} compares rows, so it gives no terms for a group that has one row "
                f"with text: {names} ({len(small):,} of {len(groups):,} groups)."
            )
        if self.evidence:
            outside = other if isinstance(against, Tally) else None
            self.evidence.rank_all = partial(self._rank_all, total, outside)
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
        result.evidence = evidence
        if self.report_size is None:
            for terms, columns in zip(parts.values(), details_of(evidence), strict=True):
                terms.add_details(**columns)
        for terms in parts.values():
            del terms.ranked
        return result

    def _rank_all(self, counts: Counts, other: Counts | None) -> ListedTerms:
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
            options.scoring.rate(counts) if other is None else Contrast(counts, other, included)
        )
        threshold, min_rows = options.threshold or threshold, options.min_rows
        top = options.top
        if self.report_size:
            top = min(top or self.report_size, self.report_size)
        if other is not None and score.counts_rows:
            min_rows = max(min_rows, threshold)
        terms, scores = score.rank(options, threshold, top, min_rows, among)
        ranked = ListedTerms(terms, scores, counts, score)
        ranked.is_group = among is not None
        return ranked
