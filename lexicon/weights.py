"""Tune the weights of the domain score and of keywords: python -m lexicon.weights DATA_FOLDER

DATA_FOLDER holds `acter` and `keywords`, as for the benchmarks. Both formulas are linear, so what a
weight multiplies is read off by scoring with that weight alone. Those in SET_BY_EYE stay as they
are: the gold lists say nothing of slips, and count cited authors as terms.
"""

import re
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

from benchmarks.keywords import stems
from benchmarks.ranking import comparable, read_records
from termex.api.call import source_of
from termex.api.extract import Extractor
from termex.api.keywords import KeywordFinder
from termex.run.rows import Rows, batches
from termex.run.runner import Runner
from termex.terms.scores import weights

PROMINENCE = ("prominence", "prominence_of_phrase", "prominence_of_name")
SET_BY_EYE = {
    "DOMAIN": (*PROMINENCE, "slip", "modifier"),
    "DOMAIN_CUES": ("cited", "in_reference", "hashtag"),
    "KEYWORDS": ("long_overlap", "around"),
    "KEYWORD_CUES": ("cited", "in_reference", "among_symbols"),
}
KEYWORD_SETS = {"inspec": 1.0, "www": 1.2, "semeval2010": 3.0}  # how much a text of each counts
# Added after the fit, which knows nothing of overlaps or of the top ten. They were chosen by F1.
KEYWORD_NUDGES = {"frequency": 0.07, "long_spread": 0.6, "long_letters": 0.3}
RESTRAINT = 5  # the cost of a weight's square, in units of its feature's spread


class Formula:
    """The two tables of a formula, as one vector of free weights."""

    def __init__(self, *names):
        self.tables = [getattr(weights, name) for name in names]
        self.free = [
            (table, key)
            for name, table in zip(names, self.tables, strict=True)
            for key in table
            if key not in SET_BY_EYE[name]
        ]

    def features(self, points):
        """Return the points of the fixed weights, and a column for each free one."""
        self.set(np.zeros(len(self.free)))
        fixed = points()
        columns = []
        for one in np.eye(len(self.free)):
            self.set(one)
            columns.append(points() - fixed)
        return fixed, np.column_stack(columns)

    def set(self, values):
        for (table, key), value in zip(self.free, values, strict=True):
            table[key] = round(float(value), 2)

    def fit(self, fixed, columns, loss):
        """`loss` takes all the points, and returns its value and its slope at each."""
        spread = np.where(columns.std(axis=0) > 1e-3, columns.std(axis=0), 1)
        scaled = columns / spread

        def cost(values):
            value, slopes = loss(fixed + scaled @ values)
            return value + RESTRAINT * values @ values, scaled.T @ slopes + 2 * RESTRAINT * values

        self.set(minimize(cost, np.zeros(len(spread)), jac=True, method="L-BFGS-B").x / spread)


def tune_domain(fields):
    """Make a term's points its log odds of being in the gold list. Frequent ones count more."""
    texts = [[path.read_text("utf-8") for path in sorted(one.glob("texts/*"))] for one in fields]

    def ranked(field):
        extractor = Extractor(score="domain", threshold=1)
        terms = extractor.run(Runner(), source_of(field), counted=True)
        return sorted(zip(*terms.columns()[:3], strict=True))

    def points():
        return logit([score for field in texts for _, score, _ in ranked(field)])

    is_gold, say = [], []
    for field, its_texts in zip(fields, texts, strict=True):
        gold = set(comparable((field / "gold.txt").read_text("utf-8").splitlines()))
        for term, _, frequency in ranked(its_texts):
            is_gold.append(not gold.isdisjoint(comparable([term])))
            say.append(1 + np.log(frequency) / 2)
    is_gold, say = np.array(is_gold), np.array(say)

    def loss(points):
        odds = np.logaddexp(0, points)
        return say @ (odds - is_gold * points), say * (np.exp(points - odds) - is_gold)

    formula = Formula("DOMAIN", "DOMAIN_CUES")
    with patch.dict(weights.DOMAIN, dict.fromkeys(PROMINENCE, 0)):
        features = formula.features(points)
    formula.fit(*features, loss)


def tune_keywords(folder):
    """Make the gold keywords of each text likely under a softmax of its candidates' points."""
    records = [
        (record, say)
        for name, say in KEYWORD_SETS.items()
        for record in read_records(folder / f"{name}.jsonl.gz")
    ]

    def candidates():
        scorer = KeywordFinder().job.workers.borrow()
        for batch in batches([Rows([record["text"]]) for record, _ in records]):
            scorer.of_batch(batch)
            yield scorer.candidates()

    wanted, sizes = [], []
    for (record, say), found in zip(records, candidates(), strict=True):
        gold = stems(record["keywords"])
        wanted += [say * (stems([term]) <= gold) for term, _ in found]
        sizes += [len(found)]
    wanted, texts = np.array(wanted), np.repeat(np.arange(len(sizes)), sizes)
    totals = np.bincount(texts, wanted)[texts]

    def loss(points):
        shares = np.exp(points) / np.bincount(texts, np.exp(points))[texts]
        return -wanted @ np.log(shares), totals * shares - wanted

    formula = Formula("KEYWORDS", "KEYWORD_CUES")
    points = lambda: np.array([value for found in candidates() for _, value in found])  # noqa: E731
    formula.fit(*formula.features(points), loss)
    for key, nudge in KEYWORD_NUDGES.items():
        weights.KEYWORDS[key] = round(weights.KEYWORDS[key] + nudge, 2)


def save():
    path = Path(weights.__file__)
    source = path.read_text("utf-8")
    for name in SET_BY_EYE:
        lines = "".join(f'    "{key}": {value},\n' for key, value in getattr(weights, name).items())
        source = re.sub(rf"(?ms)^{name} = {{.*?}}", f"{name} = {{\n{lines}}}", source)
    path.write_text(source, "utf-8")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    tune_domain(sorted(path.parent for path in data.glob("acter/*/gold.txt")))
    tune_keywords(data / "keywords")
    save()
