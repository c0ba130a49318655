import pytest

import termex

TEXTS = ["The router is hot.", "A printer is slow."] * 20_000
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class ProgressBar:
    """It has a length, and can be read only once."""

    def __init__(self, values):
        self.values, self.size = iter(values), len(values)

    def __iter__(self):
        yield from self.values

    def __len__(self):
        return self.size


def test_rows_with_a_length_that_come_once_serve_two_passes():
    assert termex.extract(ProgressBar(TEXTS), clean=True) == termex.extract(TEXTS) != []
    assert termex.describe(ProgressBar(TEXTS)) == termex.describe(TEXTS) != []


def test_groups_are_the_same_objects_in_the_second_pass():
    one, other = object(), lambda: None
    by = ProgressBar([one, other] * 20_000)
    groups = termex.extract(TEXTS, by=by, clean=True)
    assert groups == {one: [("router", 20_000)], other: [("printer", 20_000)]}


def test_a_result_keeps_the_notes_of_all_its_batches():
    rows = ["Der Drucker ist seit gestern nicht mehr im Netz und geht nicht."] * 20_000
    with pytest.warns(UserWarning, match="not in English"):
        result = termex.extract(rows, threads=2)
    assert list(result.notes) == [
        "20,000 rows are not in English, and gave no terms. See --language, or language= in Python."
    ]
