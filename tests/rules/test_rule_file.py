import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.errors import OptionError
from termex.rules import extract_facts, load_rules

FACT = '[facts.fee]\nlabel = "Fee"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "facts is missing"),
        ("[facts.fee", "not valid TOML"),
        ('[fee]\nlabel = "Fee"', r"fee looks like a fact\. Write it as \[facts\.fee\]"),
        ("[[facts]]", "facts must be a table"),
        ('[facts]\nfee = "Fee"', "facts.fee must be a table"),
        ('date = "day first"\n' + FACT, "date is not a known key"),
        ('dates = "dmy"\n' + FACT, "dates is 'dmy'. It must be one of: day first, month first"),
        ('mapping = "10-Z"\n' + FACT, "mapping cannot be used"),
        (FACT + 'dates = "day first"', "facts.fee.dates holds for the whole file"),
        (FACT + 'tpye = "date"', "facts.fee.tpye is not a known key"),
        (FACT + 'type = "number"', "facts.fee.type is 'number'"),
        (FACT + 'row = "Fee"', "facts.fee.row cannot go with label"),
        (FACT + "column = 1", "facts.fee.column needs a row"),
        (FACT + 'scale = "millions"', "facts.fee.scale is only for money"),
        (FACT + "section = []", "facts.fee.section is an empty list"),
        (FACT + 'section = ["A", 1]', "facts.fee.section must be text"),
        (FACT + 'otherwise = [{ lable = "Cost" }]', r"facts.fee.otherwise\[1\].lable is not"),
        (FACT + '[facts.FEE]\nlabel = "x"', "facts.FEE is the name of another column"),
        (FACT + '[abbreviations]\nU.S = "United States"', "abbreviations.U has a dot"),
        ('[facts.document]\nlabel = "x"', "facts.document is the name of another column"),
        ('[facts.fee]\ntype = "money"', "facts.fee.section is missing"),
        ('[facts.fee]\nlabel = " "', "facts.fee.label is empty"),
        ('[facts.fee]\nrow = "Fee"\ncolumn = 2024', 'facts.fee.column is 2024.*write "2024"'),
        ('[facts.fee]\nbox = "Fee"\ntype = "date"', 'facts.fee.type must be "boolean"'),
        ("[facts.fee]\npattern = '('", "facts.fee.pattern is not a valid regular expression"),
        ('[facts.fee]\npattern = "\\bfee"', "facts.fee.pattern has a backslash"),
        ("[facts.fee]\nlabel = { pattern = '[' }", "facts.fee.label.pattern is not a valid"),
    ],
)
def test_a_fault_is_told_with_the_file_and_the_key(tmp_path, text, message):
    path = tmp_path / "rules.toml"
    path.write_text(text)
    with pytest.raises(OptionError, match=f"rules.toml.*{message}"):
        load_rules(path)


def test_a_file_from_notepad_loads(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(FACT.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [fact.name for fact in load_rules(path).facts] == ["fee"]


def test_a_mapping_is_found_beside_the_rules(tmp_path):
    (tmp_path / "rules.toml").write_text('mapping = "mine.toml"\n' + FACT)
    (tmp_path / "mine.toml").write_text("")
    assert load_rules(tmp_path / "rules.toml").mapping is not None


def test_rules_and_records_can_be_sent_to_another_process():
    rules = pickle.loads(pickle.dumps(load_rules({"facts": {"fee": {"label": "Fee"}}})))
    record = pickle.loads(pickle.dumps(extract_facts(termex.read(b"Fee: 5"), rules, "a")))
    assert record == {"document": "a", "fee": "5", "error": None}
    assert record.evidence[0].source_text == "5"


DOCUMENT = b"<h1>Fee</h1><p>Fee: (5) [x]</p><table><tr><th>Fee<th>A<tr><td>Fee<td>1/2/16</table>"
WORDS = st.sampled_from(["Fee", "A", "", ":", "/", "(", "x*", "$", "money", "date", "first", "\n"])
VALUES = st.recursive(
    WORDS | st.integers(-1, 2) | st.booleans() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.fixed_dictionaries({"pattern": inner}),
    max_leaves=2,
)
KEYS = st.sampled_from(
    ["section", "after", "label", "row", "column", "pattern", "box", "pick", "type", "otherwise"]
)


@given(st.dictionaries(KEYS, WORDS | VALUES, min_size=1, max_size=3))
def test_any_rule_is_refused_by_its_key_or_runs(fact):
    try:
        rules = load_rules({"facts": {"it": fact}})
    except OptionError as error:
        assert str(error).startswith("rules: facts.it.")
    else:
        record = extract_facts(termex.read(DOCUMENT), rules)
        assert (record["it"] is None) == (record.evidence[0].reason is not None)
