"""Find the keywords of each row, by that row alone."""

from typing import NamedTuple

from termex.options import Options
from termex.results import RowRecords
from termex.run.batch import Batch
from termex.run.job import Columns
from termex.terms.job import PipelineJob
from termex.terms.keywords.scorer import KeywordScorer
from termex.terms.pipeline import Pipeline
from termex.terms.tally import note_foreign_rows


class Keyword(NamedTuple):
    row: int
    term: str
    score: float


class Keywords(RowRecords[Keyword], record=Keyword):
    """The keywords of each row, in row order and then best first."""

    scores: list[float]


class KeywordsJob(PipelineJob):
    schema, records = Keywords.schema, Keywords

    def new_worker(self) -> KeywordScorer:
        # Keywords have the candidates of the domain score.
        pipeline = Pipeline(Options(**self.options.given, score="domain"), self.exclusions)
        return KeywordScorer(pipeline, self.options.top, self.options.threshold or 1)

    def step(self, scorer: KeywordScorer, batch: Batch, total: None) -> Columns:
        columns = scorer.of_batch(batch)
        note_foreign_rows(scorer.pipeline.take_foreign_rows())
        return columns
