"""What became of the files in a run."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from termex.documents.formats import extension_of

_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_MOST_LISTED = 10


def is_empty(text: str) -> bool:
    return _LETTER_OR_DIGIT.search(text) is None


def _has_pages(name: str) -> bool:
    try:
        return extension_of(name) == "pdf" and Path(name).stat().st_size > 0
    except OSError:
        return False


@dataclass
class Summary:
    """The note on a source's files. Each one that was not skipped is in one of the first counts."""

    source: str = ""
    read: int = 0
    empty: int = 0
    failed: int = 0
    lacking: int = 0  # documents without the section that was asked for
    scanned: int = 0  # the empty ones that are PDFs
    left_out: int = 0  # embedded files
    skipped: Counter[str] = field(default_factory=Counter)
    first_problems: list[str] = field(default_factory=list)
    first_left_out: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.read + self.empty + self.failed + self.lacking

    @property
    def key(self) -> tuple[type, str]:
        return Summary, self.source

    def __add__(self, other: "Summary") -> "Summary":
        sums = {name: mine + getattr(other, name) for name, mine in vars(self).items()}
        total = Summary(**sums)
        total.source = self.source
        del total.first_problems[_MOST_LISTED:], total.first_left_out[_MOST_LISTED:]
        return total

    def add_text(self, name: str, text: str) -> None:
        if is_empty(text):
            self.empty += 1
            self.scanned += _has_pages(name)
        else:
            self.read += 1

    def add_problem(self, name: str, cause: str, *, lacking: bool = False) -> None:
        self.lacking += lacking
        self.failed += not lacking
        if len(self.first_problems) < _MOST_LISTED:
            self.first_problems.append(f"{name}: {cause}")

    def add_left_out(self, name: str, causes: list[str]) -> None:
        self.left_out += len(causes)
        room = _MOST_LISTED - len(self.first_left_out)
        self.first_left_out += [f"{name} > {cause}" for cause in causes[:room]]

    def add_notes(self, name: str, notes: list[str]) -> None:
        self.notes += [f"{name}: {line}" for line in notes]

    def lines(self) -> list[str]:
        """Return the summary as sentences for a person."""
        counts = f"{self.read:,} read, {self.empty:,} empty, {self.failed:,} failed, "
        if self.lacking:
            counts += f"{self.lacking:,} without the section, "
        counts += f"{self.skipped.total():,} skipped by extension"
        if self.skipped:
            kinds = [
                f"{'.' + extension if extension else 'none'}: {count:,}"
                for extension, count in self.skipped.most_common(_MOST_LISTED)
            ]
            counts += f" ({', '.join(kinds)})"
        lines = [f"{counts}.", *self.first_problems]
        if unlisted := self.failed + self.lacking - len(self.first_problems):
            lines.append(f"And {unlisted:,} more.")
        if self.left_out:
            subject = "file was" if self.left_out == 1 else "files were"
            lines += [f"{self.left_out:,} embedded {subject} left out.", *self.first_left_out]
        lines += self.notes[:_MOST_LISTED]
        if more := len(self.notes[_MOST_LISTED:]):
            lines.append(f"And {more:,} more notes.")
        if self.scanned:
            subject = "1 PDF has" if self.scanned == 1 else f"{self.scanned:,} PDFs have"
            lines.append(
                f"{subject} no text layer. Scanned pages need OCR before termex reads them."
            )
        if not self.total:
            lines.append("No files with the selected extensions were found in the input.")
        return lines

    def __str__(self) -> str:
        return "\n".join(self.lines())
