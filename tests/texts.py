"""Text for tests: Hypothesis strategies, and the example tickets."""

import csv
from pathlib import Path

from hypothesis import strategies as st

EXAMPLES = Path(__file__).parents[1] / "examples"

WORDS = "the a of pump pumps Pump PUMPS fuel valve blue two 404 data mice café is broke".split()  # noqa: SIM905
TROUBLE = [
    *"-_'’.,:/@<>&;=\"#\n\r\t\0\u00a0\u00ad\u0301\ud800İß😀",
    *("--", "'s", "n't", "U.S.", "3.5", "://", "www.", ".com", "<b>", "</p>", "&nbsp;", "<style>"),
]

any_text = st.text(st.characters(exclude_categories=()), max_size=60)
prose = st.lists(st.sampled_from([*WORDS, ",", "."]), max_size=25).map(" ".join)
tangled = st.lists(st.sampled_from([*WORDS, *TROUBLE, " ", " ", " "]), max_size=30).map("".join)
text = any_text | prose | tangled
rows = st.lists(text | st.none(), max_size=8)


def tickets(column="text"):
    with (EXAMPLES / "tickets.csv").open(encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]
