"""Tell the user what a PDF shows but does not give as text."""

import re

from termex.languages.english.figures import UNREAD
from termex.run.notes import note, note_count

_SAMPLE, _LEAST_SAMPLE = 3000, 60  # characters
_MOST_LISTED = 10
# Figures, their punctuation and other scripts say nothing about the order of a font's letters.
_NEUTRAL = re.compile(r"[\s\d.,:()/%$*+=|_-]+|[\u0250-\ufffc\U00010000-\U0010ffff]+")
_COMMON_LETTERS = "aeilnorst"  # They are over half of any text in Latin letters.


def note_losses(text: str, scanned: list[int]) -> None:
    """Note the pages that are scans, the unread glyphs, and text that is no language."""
    pages = ", ".join(map(str, scanned[:_MOST_LISTED])) + ", …" * (len(scanned) > _MOST_LISTED)
    note_count(
        len(scanned),
        f"The PDF's page {pages} is a picture with no text. A scan needs OCR first.",
        f"{{count}} of the PDF's pages are pictures with no text: {pages}. Scans need OCR first.",
    )
    note_count(
        text.count(UNREAD),
        f"1 character of the PDF could not be read, and is shown as {UNREAD}.",
        f"{{count}} characters of the PDF could not be read, and are shown as {UNREAD}.",
    )
    if _is_garbled(text[:: len(text) // _SAMPLE + 1]):
        note("The PDF's text looks garbled. If its pages read well, run OCR on it.")


def _is_garbled(sample: str) -> bool:
    telling = _NEUTRAL.sub("", sample).lower()
    common = sum(map(telling.count, _COMMON_LETTERS))
    return len(telling) > max(_LEAST_SAMPLE, len(sample) / 3) and common < 0.45 * len(telling)
