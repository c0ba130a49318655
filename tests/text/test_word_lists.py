import ast
from collections import Counter
from pathlib import Path

import termex
from termex.languages.english import word_lists


def test_no_list_replaces_an_earlier_one_of_the_same_name():
    statements = ast.parse(Path(word_lists.__file__).read_text(encoding="utf-8")).body
    names = Counter(line.targets[0].id for line in statements if isinstance(line, ast.Assign))
    assert "DETERMINERS" in names
    assert [name for name, count in names.items() if count > 1] == []


def test_any_determiner_shows_that_a_particle_has_an_object():
    for determiner in ("the", "all", "these"):
        terms = termex.locate(f"They must destroy or hand over {determiner} records.").terms
        assert "record" in terms and "hand over" not in terms


def test_a_defined_term_after_a_demonstrative_is_no_heading():
    assert termex.locate("In this Agreement:").terms == ["Agreement"]
