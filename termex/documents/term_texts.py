"""The text of each document as a row to find terms in."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from termex.documents.batch import map_documents
from termex.documents.document import Document
from termex.documents.summary import Summary, is_empty
from termex.documents.walk import Location, Walk
from termex.errors import OptionError


class TermTexts:
    """The path and text of each document, without running headers, footers or page numbers.

    With `section`, the text is that of the first section that matches. A document that fails or
    lacks the section yields nothing, and is listed in `problems` with the cause. The other
    options are those of `map_documents`.
    """

    def __init__(
        self,
        path: Location | Iterable[Location],
        *,
        extensions: str | Iterable[str] | None = None,
        section: str | None = None,
        **options: Any,
    ) -> None:
        if section is not None and not section.strip():
            raise OptionError('section is blank. Give a title, such as "Risk Factors" or item1a.')
        walk = Walk(path, extensions)
        self.summary = Summary(skipped=walk.skipped)
        self.problems: list[tuple[str, str]] = []
        self._section = section
        self._outcomes = map_documents(partial(_text_for_terms, section), walk, **options)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        for name, text, error in self._outcomes:
            if text is None:
                cause = error or f'The document has no section "{self._section}".'
                self.problems.append((name, cause))
                self.summary.add_problem(name, cause, lacking=error is None)
            else:
                self.summary.add_text(name, text)
                yield name, text


def _text_for_terms(section: str | None, document: Document) -> str | None:
    # A scan counts as empty, whatever the section, so that the summary gives the true cause.
    if section is None or is_empty(document.text):
        return document.body_text
    matches = document.find_sections(section)
    return matches[0].text if matches else None
