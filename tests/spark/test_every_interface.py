"""Each call gives one result for each option: in Python, as a command, on Spark and in SQL."""

import csv
from pathlib import Path

import pytest
import spacy

import termex as library
from termex.api.abbreviations import AbbreviationOptions
from termex.api.describe import DescribeOptions
from termex.api.keywords import KeywordOptions
from termex.api.lookup import MatchOptions
from termex.api.themes import ThemeOptions
from termex.cli import COMMANDS, main
from termex.cli.options import as_flag
from termex.options import OPTIONS, CleaningOptions, ExtractOptions, TermOptions, declared
from tests.cli.running import termex_fixture  # noqa: F401
from tests.pipelines import need_pipeline
from tests.postgres.conftest import connected, create_database, python_path  # noqa: F401
from tests.spark.test_terms import ROWS as TICKETS

REPLY = "The Hub is slow.\n\nOn 3 May 2025 at 9:14, Ann <a@example.com> wrote:\n> Is the {} broken?"
TEXTS = [
    *(text for _, _, text in TICKETS[:400]),
    *["The access point (AP) failed. The AP and the broken Gateway are in the café."] * 6,
    *["A quality of service (QoS) rule is slow. The naïve café router is hot. A fuel-pump."] * 2,
    *["The naïve router is hot. The smart door lock pad is stuck."] * 30,
    "The fan, the fan, the fan and the fan are loud. So is that fan. Both batteries are flat.",
    *map(REPLY.format, ["battery", "power supply unit (PSU) or the battery", "router"] * 3),
]
ROWS = [(n, f"{n % 12 + 1:02}/{n % 5 + 1:02}/2025", text) for n, text in enumerate(TEXTS)]
LISTED = ["battery", "gateway", "hub", "fuel pump"]

FAMILIES = {
    "extract": declared(ExtractOptions),
    "lookup": declared(MatchOptions),
    "locate": declared(TermOptions) | declared(CleaningOptions),
    "describe": declared(DescribeOptions),
    "keywords": declared(KeywordOptions),
    "themes": declared(ThemeOptions),
    "abbreviations": declared(AbbreviationOptions),
}
VALUES = {
    "case_sensitive": True,
    "ssis": True,
    "dictionary": "router = gateway\n",
    "language": "fr",
    "threads": 2,
    "mode": "phrases",
    "score": "domain",
    "max_length": 2,
    "ascii_only": True,
    "exclude": ["battery"],
    "exclude_exact": ["battery"],
    "clean": True,
    "threshold": 5,
    "top": 1,
    "min_rows": 4,
    "details": True,
    "every": "quarter",
    "dates": "day first",
}
ENGLISH_ONLY = {("describe", "language"), ("abbreviations", "language")}
CASES = sorted({(call, name) for call in FAMILIES for name in FAMILIES[call]} - ENGLISH_ONLY)
# The command runs the same jobs as a DataFrame. These are its ways of several passes, and of one.
WITH_SPARK_FLAG = {"clean", "details", "dates", "top", "threads"}
COLUMN = "'SELECT unnest FROM texts ORDER BY ordinality'"
QUERIES = {
    "extract": f"SELECT * FROM termex.extract({COLUMN}, {{}})",
    "describe": f"SELECT term, said, row_count, tone FROM termex.describe({COLUMN}, {{}})",
    "abbreviations": f"SELECT * FROM termex.abbreviations({COLUMN}, {{}})",
    "lookup": "SELECT id::int - 1, term, frequency FROM termex.lookup_rows("
    f"'SELECT ordinality, unnest FROM texts ORDER BY 1', ARRAY{LISTED}, {{}})",
    "keywords": "SELECT t.ordinality - 1, term, score FROM texts t, "
    "termex.keywords(unnest, {}) WITH ORDINALITY k ORDER BY 1, k.ordinality",
}


@pytest.fixture(scope="module")
def sql(postgres_url, python_path):  # noqa: F811
    url = create_database(postgres_url)
    assert main(["install-sql", url, "--python-path", python_path]) == 0
    with connected(url) as database:
        database("CREATE TABLE texts AS SELECT * FROM unnest(%s::text[]) WITH ORDINALITY", TEXTS)
        yield database


@pytest.fixture(scope="module")
def frame(spark):
    rows = spark.createDataFrame(ROWS, "id long, day string, text string")
    return rows.repartitionByRange(3, "id").sortWithinPartitions("id").cache()


def value_of(name):
    """Return an option's value in Python, and its flags."""
    if name == "tagger":
        pipeline = spacy.blank("en")
        ruler = pipeline.add_pipe("attribute_ruler")
        ruler.add([[{"LOWER": {"NOT_IN": ["router", "is", "hot"]}}]], {"TAG": "DT"})
        ruler.add([[{"LOWER": "is"}]], {"TAG": "VBZ"})
        ruler.add([[{"LOWER": "router"}]], {"TAG": "NN"})
        ruler.add([[{"LOWER": "hot"}]], {"TAG": "JJ"})
        return pipeline, None
    value = need_pipeline(VALUES[name]) if name == "language" else VALUES[name]
    if OPTIONS[name].kind in ("terms", "dictionary"):
        Path("list.txt").write_text("".join(value))
        value = Path("list.txt").absolute()
    return value, [as_flag(name), *([] if value is True else [value])]


def lines_of(result):
    return list(zip(*result.columns(), strict=True))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("call", "name"), CASES)
def test_a_call_with_an_option(call, name, termex, frame, sql):
    value, flags = value_of(name)
    options, by, by_name = {name: value}, {}, {}
    if name in ("every", "dates"):
        options = {"every": "quarter", "dates": "day first" if name == "dates" else "month first"}
        by, by_name = {"by": [day for _, day, _ in ROWS]}, {"by": "day"}
        flags = ["--by", "day", *(part for n in options for part in (as_flag(n), options[n]))]
    arguments = [LISTED] * (call == "lookup")
    result = getattr(library, call)(TEXTS, *arguments, **options, **by)
    expected, is_per_row = lines_of(result), result.schema[0].name == "Row"
    plain = lines_of(getattr(library, call)(TEXTS, *arguments))
    assert expected and (expected == plain) == (name == "threads")

    keep = {"keep": "id"} if is_per_row else {}
    found = getattr(library.spark, call)(frame, "text", *arguments, **options, **by_name, **keep)
    if is_per_row:
        found = found.select("id", *found.columns[:-1])
    assert list(map(tuple, found.collect())) == expected

    if call in QUERIES and "SQL" not in OPTIONS[name].refused:
        in_sql = sql(QUERIES[call].format(f"{name} => %s"), VALUES[name])
        if (call, name) == ("keywords", "clean"):  # It sees one text, and so no copies.
            alone = (library.keywords(text, clean=True) for text in TEXTS)
            assert in_sql == [(n, *pair) for n, pairs in enumerate(alone) for pair in pairs]
        else:
            assert in_sql == expected

    if call in COMMANDS and flags:
        with Path("texts.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "day", "text"), *ROWS])
        command = [call, "texts.csv", "--column", "text", "--exact", *flags]
        command += ["--keep", "id"] * is_per_row
        command += [f"--term={term}" for term in LISTED if call == "lookup"]
        printed = termex(*command).rows
        lines = [(row[-1], *row[:-1]) if is_per_row else row for row in printed[1:]]
        size = len(expected[0]) - (name == "details")  # Its `Source` names the file.
        assert [line[:size] for line in lines] == [tuple(map(str, e[:size])) for e in expected]
        if name in WITH_SPARK_FLAG and hasattr(frame, "_jdf"):
            assert termex(*command, "--spark", "local").rows == printed


@pytest.mark.parametrize("name", sorted(VALUES))
def test_spacy_takes_an_option_or_refuses_it(name, termex):
    value, nlp = value_of(name)[0], spacy.blank("en")
    config = {name: str(value) if OPTIONS[name].kind == "dictionary" else VALUES[name]}
    if "spaCy" in OPTIONS[name].refused:
        with pytest.raises(library.TermexError, match=f"{name}= does not work in spaCy"):
            nlp.add_pipe("termex", config=config)
    else:
        nlp.add_pipe("termex", config=config)
        text = "\n\n".join(filter(None, TEXTS))
        assert nlp(text)._.terms == library.extract(text, **{name: value})
