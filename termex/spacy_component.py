"""`nlp.add_pipe("termex")`. spaCy finds this module through the package's entry point."""

from inspect import Parameter, Signature
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from termex.api.extract import Extractor
from termex.options import OPTIONS

SPAN_KEY = "terms"


class TermFinder:
    """Sets `doc._.terms` to (term, score) pairs, and `doc.spans["terms"]` to where terms occur.

    A span's label is its term. The pairs are a plain list, so that a `Doc` can be serialised.
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self.extractor = Extractor(**options)
        self.extractor.options.check_interface("spaCy")

    def __call__(self, doc: Doc) -> Doc:
        spans: list[Span | None] = [
            doc.char_span(found.start, found.end, label=found.term, alignment_mode="expand")
            for found in self.extractor.locate(doc.text)
        ]
        doc.spans[SPAN_KEY] = [span for span in spans if span is not None]
        doc._.terms = list(self.extractor(doc.text))
        return doc


def make_term_finder(nlp: Language, name: str, **options: Any) -> TermFinder:
    return TermFinder(options)


# spaCy holds a config to its factory's signature. `Options` checks the values.
make_term_finder.__signature__ = Signature(  # type: ignore[attr-defined]
    [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD) for name in ("nlp", "name")]
    + [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=option.default, annotation=Any)
        for name, option in OPTIONS.items()
    ]
)
Language.factory("termex", assigns=["doc.spans", "doc._.terms"], func=make_term_finder)
Doc.set_extension("terms", default=None, force=True)
