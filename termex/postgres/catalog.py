"""Each SQL function that is written in Python, with its parameters in the order of its code's.

Users' views depend on these. A later release may add a function or an optional parameter, but
cannot rename a parameter or change a result.
"""

import zlib
from typing import Any, NamedTuple

from termex.api.abbreviations import AbbreviationFinder
from termex.api.describe import Describer
from termex.api.extract import Extractor
from termex.api.keywords import KeywordFinder
from termex.api.lookup import Lookup
from termex.options import OPTIONS, declared

PURE = "IMMUTABLE PARALLEL SAFE"
# STABLE makes the caller's query read-only.
RUNS_QUERY = "STABLE PARALLEL UNSAFE"
# Its state lives in the process that runs the aggregate, and never leaves it.
AGGREGATE_STEP = "VOLATILE PARALLEL SAFE"


class Function(NamedTuple):
    """A parameter of the type `a|b` makes one overload for each.

    Where `returns` lists columns, the code returns a list for each, and SQL makes the rows. That is
    twice as fast as rows from PL/Python.

    With a `call`, the code takes that class, and the arguments by name.
    """

    name: str
    target: str
    parameters: tuple[str, ...]
    returns: str | tuple[str, ...]
    traits: str
    summary: str
    call: Any = None


def _options(call: Any, released: str = "") -> tuple[str, ...]:
    """Declare the parameters that callers may pass by position, and then the later options."""
    return tuple(
        f"{name} {OPTIONS[name].sql_type if name in OPTIONS else 'text'} DEFAULT NULL"
        for name in dict.fromkeys([*released.split(), *declared(call.family, "SQL")])
    )


def _tally_step(
    name: str, parameters: tuple[str, ...], returns: str, traits: str = AGGREGATE_STEP
) -> Function:
    summary = "A part of termex.tally."
    return Function(f"_{name}", f"tallies:{name}", parameters, returns, traits, summary)


_FIRST = "mode score threshold max_length case_sensitive ascii_only exclude dictionary"
_SECOND = "ssis exclude_exact top min_rows"
_OPTIONS = _options(Extractor, f"{_FIRST} {_SECOND}")
# An aggregate sees each row once, and `clean` needs two passes.
_TALLYING = tuple(option for option in _OPTIONS if not option.startswith("clean "))
TALLY_OPTIONS = [option.split()[0] for option in _TALLYING]
_LIST = ("terms text[]", *_options(Lookup, "case_sensitive dictionary ssis"))
_SKIP = "skip_errors boolean DEFAULT false"
_READING = ("file_name text DEFAULT NULL", _SKIP)
_OUTLINING = ("mapping text DEFAULT NULL", *_READING)
_TERMS = ("term text", "score float8")

FUNCTIONS = (
    Function(
        "terms",
        "calls:of_text",
        ("body text", *_OPTIONS),
        _TERMS,
        f"{PURE} COST 10000",
        "The nouns and noun phrases of one text, best first.",
        Extractor,
    ),
    Function(
        "extract",
        "calls:of_query",
        ("query text", *_options(Extractor, f"{_FIRST} against {_SECOND}")),
        _TERMS,
        RUNS_QUERY,
        "The nouns and noun phrases in the one column of a query, best first.",
        Extractor,
    ),
    Function(
        "options",
        "options:as_json",
        _TALLYING,
        "jsonb",
        PURE,
        "The options for termex.tally.",
        Extractor,
    ),
    Function(
        "rank",
        "tallies:rank",
        ("tallies bytea|bytea[]",),
        _TERMS,
        PURE,
        "The terms of one or more results of termex.tally, best first.",
    ),
    _tally_step("open_tally", ("options jsonb", "began float8"), "bigint"),
    _tally_step("add_row", ("handle bigint", "body text", "place bigint"), "bigint"),
    _tally_step("close_tally", ("handle bigint",), "bytea", f"{AGGREGATE_STEP} STRICT"),
    Function(
        "lookup",
        "calls:of_text",
        ("body text", *_LIST),
        ("term text", "frequency integer"),
        f"{PURE} COST 5000",
        "How often each listed term occurs in one text.",
        Lookup,
    ),
    Function(
        "lookup_rows",
        "calls:of_rows",
        ("query text", *_LIST),
        "TABLE (id text, term text, frequency integer)",
        RUNS_QUERY,
        "How often each listed term occurs in each row of a query of an id and a text.",
        Lookup,
    ),
    Function(
        "keywords",
        "calls:of_text",
        ("body text", *_options(KeywordFinder, "top")),
        _TERMS,
        f"{PURE} COST 10000",
        "The best few terms of one text, best first.",
        KeywordFinder,
    ),
    Function(
        "describe",
        "calls:describe",
        ("query text", "terms text[] DEFAULT NULL", *_options(Describer, "by")),
        ("term text", "said text", "row_count bigint", "tone text", "group_name text"),
        RUNS_QUERY,
        "What the text of a query says of each term, and in how many rows.",
        Describer,
    ),
    Function(
        "abbreviations",
        "calls:of_query",
        ("query text", *_options(AbbreviationFinder)),
        ("short text", "long text", "frequency bigint"),
        RUNS_QUERY,
        "The abbreviations that the one column of a query defines, the most used first.",
        AbbreviationFinder,
    ),
    Function(
        "document_text",
        "documents:text",
        ("document text|bytea", *_READING),
        "text",
        f"{PURE} COST 100000",
        "The visible text of HTML or of a file.",
    ),
    Function(
        "section",
        "documents:section",
        ("document text|bytea", "heading text|text[]", *_OUTLINING),
        "text",
        f"{PURE} COST 100000",
        "The text under a heading, or NULL.",
    ),
    Function(
        "cell",
        "documents:cell",
        (
            "document text|bytea",
            "row_label text|text[]",
            "header integer|text|text[]",
            "after text DEFAULT NULL",
            "section text DEFAULT NULL",
            *_OUTLINING,
        ),
        "text",
        f"{PURE} COST 100000",
        "A cell of a table as it is printed, or NULL.",
    ),
    Function(
        "parse_number",
        "values:number",
        ("printed text", "decimal_mark text DEFAULT NULL", _SKIP),
        "numeric",
        f"{PURE} COST 2000",
        "The one number in a text, or NULL.",
    ),
    Function(
        "parse_date",
        "values:day",
        ("printed text", "dates text DEFAULT NULL", _SKIP),
        "date",
        f"{PURE} COST 2000",
        "The one date in a text, or NULL.",
    ),
)

# Tells whether installed functions fit this code.
FINGERPRINT = f"{zlib.crc32(repr([function[:4] for function in FUNCTIONS]).encode()):08x}"
