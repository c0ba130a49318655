"""Name each group of rows by a term that its rows use."""

from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from termex.results import OTHER_THEME
from termex.terms.themes.evidence import EvidenceReader
from termex.terms.themes.groups import RowSpace
from termex.terms.themes.vectors import on_grid
from termex.terms.themes.vocabulary import Vocabulary

LONGEST_NAME = 4  # words

_CANDIDATES = 40
_ALIKE = 0.85  # the cosine from which two names mean the same
_FAIR_SHARE = 0.12  # of a group's rows; a name that fewer use may misdescribe it
_FAIRLY_OWN = 0.7  # of a name's rows, in its group


class Name(NamedTuple):
    """`fit` is about 1 for a phrase that most of a group's rows use, and no others."""

    text: str = ""
    fit: float = 0


def name_groups(vocabulary: Vocabulary, space: RowSpace, groups: Any, count: int) -> list[Name]:
    """Return a name for each group, if it has one of its own. The best fits choose first."""
    centres, everywhere = space.centres(groups, count), space.rows_with(True)[0]
    candidates: list[Any] = []
    for group in range(count):
        inside, size = space.rows_with(groups == group)
        share, own = inside / size, inside / (everywhere + 1e-9)
        fits = vocabulary.forms * share**0.6 * np.minimum(share / _FAIR_SHARE, 1)
        fits *= np.minimum(own / _FAIRLY_OWN, 1) ** 1.5
        best = np.flatnonzero(fits)
        best = best[np.argsort(-fits[best], kind="stable")[:_CANDIDATES]]
        vectors = vocabulary.vectors(best)
        # "Helpful staff" must not name a group in which many say "rude".
        tones = vocabulary.tones
        praise, blame = (inside[vocabulary.typical.is_word & (tones == n)].sum() for n in (1, -1))
        fits[best] *= (
            np.where(tones[best] > 0, blame, praise) * abs(tones[best]) <= (praise + blame) / 4
        )
        closeness = np.where(vectors.any(axis=1), vectors @ centres[group], 0.6).clip(0.1)
        candidates += zip(-fits[best] * closeness**1.5, repeat(group), best, vectors)
    names, taken = [Name()] * count, {OTHER_THEME.casefold(): 0 * centres[0]}
    for minus, group, term, vector in sorted(candidates, key=lambda candidate: candidate[:3]):
        if names[group].text or any(vector @ other > _ALIKE for other in taken.values()):
            continue
        text = vocabulary.wording(term, 50, groups == group)
        if text.casefold() not in taken and len(text.split()) <= LONGEST_NAME:
            names[group], taken[text.casefold()] = Name(text, -minus), vector
    return names


def synonyms(reader: EvidenceReader, space: RowSpace, groups: Any, names: list[Name]) -> Any:
    """Return for each group the best named one that means the same: "low pay", "poor salary"."""
    vectors = reader.of_terms([name.text for name in names]).row_vectors
    # Two products are alike, but not the same.
    vectors = vectors * [[name.text.islower()] for name in names]
    centres = on_grid(space.centres(groups, len(names)) - space.centres(0 * groups, 1))
    are_same = (vectors @ vectors.T > 0.55) & (centres @ centres.T > 0.44)
    np.fill_diagonal(are_same, True)
    best = (are_same * [name.fit + 1 for name in names]).argmax(axis=1)
    return best[best]
