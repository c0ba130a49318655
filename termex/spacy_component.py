"""`nlp.add_pipe("termex")`. spaCy finds this module through the package's entry point."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from termex.extract import Extractor

SPAN_KEY = "terms"


class TermFinder:
    """Sets `doc._.terms` to (term, score) pairs, and `doc.spans["terms"]` to where terms occur.

    A span's label is its term. The pairs are a plain list, so that a `Doc` can be serialised.
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self.extractor = Extractor(**options)

    def __call__(self, doc: Doc) -> Doc:
        text = doc.text
        spans: list[Span | None] = [
            doc.char_span(found.start, found.end, label=found.term, alignment_mode="expand")
            for found in self.extractor.locate(text)
        ]
        doc.spans[SPAN_KEY] = [span for span in spans if span is not None]
        doc._.terms = list(self.extractor(text))
        return doc


@Language.factory("termex", assigns=["doc.spans", "doc._.terms"])
def make_term_finder(
    nlp: Language,
    name: str,
    mode: str = "both",
    score: str = "frequency",
    threshold: int | None = None,
    max_length: int = 12,
    case_sensitive: bool = False,
    ascii_only: bool = False,
    exclude: list[str] | None = None,
    dictionary: str | None = None,
) -> TermFinder:
    options = {key: value for key, value in locals().items() if key not in ("nlp", "name")}
    return TermFinder(options)


Doc.set_extension("terms", default=None, force=True)
