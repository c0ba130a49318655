"""Text for tests: Hypothesis strategies, and the example tickets."""

import csv
from pathlib import Path

from hypothesis import strategies as st

from termex import Extractor
from termex.run.rows import Rows
from termex.run.runner import Runner
from termex.run.source import Source
from termex.terms.job import CountJob

EXAMPLES = Path(__file__).parents[1] / "examples"

WORDS = "the a of pump pumps Pump PUMPS fuel valve blue two 404 data mice café is broke".split()  # noqa: SIM905
TROUBLE = [
    *"-_'’.,:/@<>&;=\"#\n\r\t\0\u00a0\u00ad\u0301\ud800İß😀",
    *("--", "'s", "n't", "U.S.", "3.5", "://", "www.", ".com", "<b>", "</p>", "&nbsp;", "<style>"),
    *(
        "&amp;",
        "&#39;",
        "Ã©",
        "â€",
        "\\n",
        "_x000D_",
        "-\n",
        "\u200b",
        "\ufb01",
        "C++",
        "St. ",
        " up",
    ),
]
VARIANTS = ["top-up", "top ups", "topup", "colour", "Color", "web site", "website", "co-op", "coop"]
# Ways to type a character, and what may stand unseen around a word.
FORMS = {
    "e": ["e", "&#101;", "&amp;#x65;", "\uff45"],
    "é": ["é", "&eacute;", "Ã©", "\\u00e9"],
    "-": ["-", "\u2011", "â€‘", "-\n"],
    "'": ["'", "’", "´", "&#39;", "â€™"],
    "fi": ["fi", "\ufb01", "f\u200di", "f<b>i", "f\u00adi"],
}
UNSEEN = ["", "\u200e", "<i>", "</span>", "&nbsp;", "&shy;", "😀 "]


@st.composite
def _retyped_word(draw):
    """A word, what stands before it, how it is typed, and what stands after it."""
    parts = draw(
        st.sampled_from([["caf", "é"], ["fi", "l", "e"], ["O", "'", "Hara"], ["Wi", "-", "Fi"]])
    )
    typed = "".join(draw(st.sampled_from(FORMS.get(part, [part]))) for part in parts)
    return "".join(parts), draw(st.sampled_from(UNSEEN)), typed, draw(st.sampled_from(UNSEEN))


retyped_word = _retyped_word()

any_text = st.text(st.characters(exclude_categories=()), max_size=60)
prose = st.lists(st.sampled_from([*WORDS, ",", "."]), max_size=25).map(" ".join)
tangled = st.lists(st.sampled_from([*WORDS, *TROUBLE, " ", " ", " "]), max_size=30).map("".join)
text = any_text | prose | tangled
rows = st.lists(text | st.none(), max_size=8)


def tickets(column="text"):
    with (EXAMPLES / "tickets.csv").open(encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def tally_of(rows, positions=None, **options):
    """Return what `extract` counts, before it ranks."""
    job = Extractor(**options).job.replace(CountJob)
    return Runner().fold(job, Source([Rows(rows, positions=positions)]))
