import pytest

from termex.options import SCORES


@pytest.mark.parametrize("name", SCORES)
def test_a_score_is_compiled(name):
    """The ranking loop would pass over an `of` that is written in plain Python."""
    assert not hasattr(SCORES[name].rate, "of")
