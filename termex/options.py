"""Each option's default, check, help and SQL type, and which options combine.

The command's flags, spaCy's config and the SQL parameters all derive from the declarations here.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, TypedDict, get_args

from termex.errors import OptionError

REST, EARLIER = OWN_SIDES = "rest", "earlier"  # what groups may be set against among themselves
DEFAULT_THRESHOLD = 2


class Scoring(NamedTuple):
    """A score's traits. `title`, `gist` and `account` say it to a reader, briefly and in full.

    `home` is the module in `terms.scores`, and the compiled subclass of `Score` in it.
    """

    home: tuple[str, str]
    title: str
    gist: str
    account: str
    nested: bool = False  # it has the wider candidates, and needs their cues and the field
    across_rows: bool = False  # it compares rows: it needs two, and no other comparison

    @property
    def rate(self) -> Any:
        return getattr(import_module(f"termex.terms.scores.{self.home[0]}"), self.home[1])


ScoreName = Literal["frequency", "tfidf", "domain"]
SCORES = {
    "frequency": Scoring(
        ("score", "Score"),
        "Frequency",
        "how often they occur",
        "The score is the number of times that a term occurs. Singular and plural count together, "
        "and a term also counts where it stands inside a longer phrase.",
    ),
    "tfidf": Scoring(
        ("score", "Tfidf"),
        "TFIDF",
        "TFIDF, which favours those that recur in a few rows over those found everywhere",
        "The score is a term’s frequency × ln(rows with text ÷ rows with the term). "
        "A term that is in every row scores nothing and is left out.",
        across_rows=True,
    ),
    "domain": Scoring(
        ("score", "Domain"),
        "Domain score",
        "how typical they are of this text’s own field",
        "The score rises when a term is frequent, when its words belong to this text’s subject, "
        "and when it stands as a whole phrase. Codes, cited authors and words that fit any subject "
        "lower it. It gives an order, not a count. Phrases inside longer ones are terms too.",
        nested=True,
    ),
}

Mode = Literal["nouns", "phrases", "both"]
MODES = get_args(Mode)
Period = Literal["day", "week", "month", "quarter", "year"]
DateOrder = Literal["day first", "month first", "year first"]
Entries = str | os.PathLike[str] | Iterable[Any]
Interface = Literal["the command", "spaCy", "SQL"]

_SQL_TYPES = {"flag": "boolean", "count": "integer", "terms": "text[]"}


class Option(NamedTuple):
    """`refused` lists the interfaces that cannot honour it."""

    kind: Literal["flag", "count", "choice", "terms", "dictionary", "tagger", "language"]
    default: Any
    help: str
    choices: tuple[str, ...] = ()
    refused: tuple[Interface, ...] = ()

    @property
    def sql_type(self) -> str:
        return _SQL_TYPES.get(self.kind, "text")

    def check(self, name: str, value: Any) -> None:
        if value is None and self.default is None:
            return
        if self.kind in ("flag", "choice"):
            check_choice(name, value, self.choices or (False, True))
        elif self.kind == "count":
            check_count(name, value)
        elif self.kind == "language" and not isinstance(value, str):
            raise OptionError(f'{name} cannot be {value!r}. Give a code such as "de".')
        elif self.kind == "tagger" and not hasattr(value, "pipe_names"):
            raise OptionError(
                f'{name} must be a spaCy pipeline, such as spacy.load("en_core_web_sm").'
            )


class LookupOptions(TypedDict, total=False):
    """What decides whether two words are the same."""

    case_sensitive: Annotated[bool, Option("flag", False, 'keep "Apple" and "apple" apart')]
    ssis: Annotated[bool, Option("flag", False, "cut and spell words as SSIS does")]
    dictionary: Annotated[
        str | os.PathLike[str] | None,
        Option("dictionary", None, "a file of your own nouns and spellings"),
    ]
    language: Annotated[
        str,
        Option("language", "en", "a code such as de, or a spaCy pipeline's name", refused=("SQL",)),
    ]
    threads: Annotated[
        int | None,
        Option("count", None, "how many; by default one for each core, up to 8", refused=("SQL",)),
    ]


class TermOptions(LookupOptions, total=False):
    """What decides whether some words are a term."""

    mode: Annotated[Mode, Option("choice", "both", "which kinds of term to find", MODES)]
    score: Annotated[ScoreName, Option("choice", "frequency", "what ranks the terms", (*SCORES,))]
    max_length: Annotated[int, Option("count", 12, "the most words in a phrase")]
    ascii_only: Annotated[bool, Option("flag", False, "end a sentence at any other character")]
    exclude: Annotated[Entries, Option("terms", (), "drop every term that contains one of these")]
    exclude_exact: Annotated[
        Entries, Option("terms", (), "drop these terms, and keep longer ones that contain them")
    ]
    tagger: Annotated[
        Any,
        Option(
            "tagger",
            None,
            "a spaCy pipeline to take the classes of words from",
            refused=("the command", "spaCy", "SQL"),
        ),
    ]


class CleaningOptions(TypedDict, total=False):
    """What decides which text is read."""

    clean: Annotated[
        bool,
        Option(
            "flag",
            False,
            "leave out quoted replies, signatures and repeated paragraphs",
            refused=("spaCy",),
        ),
    ]


class DateOptions(TypedDict, total=False):
    dates: Annotated[
        DateOrder | None,
        Option(
            "choice",
            None,
            "how to read 03/04/25, if the column does not show it",
            get_args(DateOrder),
            refused=("spaCy", "SQL"),
        ),
    ]


class PeriodOptions(DateOptions, total=False):
    """What turns a column of dates into groups."""

    every: Annotated[
        Period | None,
        Option(
            "choice",
            None,
            "group the dates of the `by` column into these periods",
            get_args(Period),
            refused=("spaCy", "SQL"),
        ),
    ]


class ExtractOptions(TermOptions, CleaningOptions, PeriodOptions, total=False):
    """What decides whether a term is listed, and what is said beside it."""

    threshold: Annotated[
        int | None,
        Option("count", None, "the least frequency; by default 2, or 1 within a single text"),
    ]
    top: Annotated[int | None, Option("count", None, "only the best terms, of each group or row")]
    min_rows: Annotated[int, Option("count", 1, "the fewest rows that a term must be in")]
    details: Annotated[
        bool,
        Option(
            "flag",
            False,
            "add each term's frequency, rows, share, variants and an example",
            refused=("spaCy", "SQL"),
        ),
    ]


def declared(family: Any = ExtractOptions, interface: Interface | None = None) -> dict[str, Option]:
    """Return the options of one of the classes above, or those that an interface honours."""
    options = {name: hint.__metadata__[0] for name, hint in family.__annotations__.items()}
    return {name: option for name, option in options.items() if interface not in option.refused}


OPTIONS = declared()


def as_keyword(name: str, value: Any = None) -> str:
    """Write an option as a Python caller would."""
    return f"{name}=" if value is None else f'{name}="{value}"'


class Options:
    """A checked value for every option, as an attribute. Term lists and dictionaries are loaded."""

    def __init__(self, **given: Any) -> None:
        for name, value in given.items():
            check_choice("The name of an option", name, tuple(OPTIONS))
            OPTIONS[name].check(name, value)
        vars(self).update({name: option.default for name, option in OPTIONS.items()} | given)
        for name in self.given.keys() & {"ssis", "tagger"}:
            self.check_english(name)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    @property
    def given(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != OPTIONS[name].default}

    @property
    def scoring(self) -> Scoring:
        return SCORES[self.score]

    @property
    def nested(self) -> bool:
        return self.scoring.nested

    @property
    def is_english(self) -> bool:
        return self.language.lower()[:3] in ("en", "en-", "en_") and self.language.count("_") < 2

    @property
    def other_language(self) -> Any:
        """The `Language`, or None for English."""
        if self.is_english:
            return None
        return import_module("termex.text.other_languages").open_language(self.language)

    def check_english(self, name: str) -> None:
        if not self.is_english:
            raise OptionError(f"{name} is for English alone. Leave out the language.")

    def check_interface(self, interface: Interface) -> None:
        """Refuse, by name, an option that is set and that this interface cannot honour."""
        for name in self.given:
            if interface in OPTIONS[name].refused:
                raise OptionError(f"{name}= does not work in {interface}. Leave it out.")

    def check_question(
        self, by: Any, per_row: bool, against: Any, write: Callable[..., str] = as_keyword
    ) -> None:
        """Refuse what does not combine. `write` names an option as the caller would."""
        if per_row:
            within = f"{write('per_row')} counts within each row"
            if by is not None or against is not None:
                raise OptionError(f"{within}. Leave out {write('by')} and {write('against')}.")
            if self.score != "frequency":
                raise OptionError(f"{within}, so it needs {write('score', 'frequency')}.")
            for name in self.given.keys() & {"min_rows", "details"}:
                raise OptionError(f"{within}. Leave out {write(name)}.")
        if against is not None and self.scoring.across_rows:
            raise OptionError(
                f"{write('against')} has a score of its own. "
                f"Leave out {write('score', self.score)}."
            )
        is_own_side = isinstance(against, str) and against in OWN_SIDES
        if self.every is None and (self.dates or (is_own_side and against == EARLIER)):
            asked = write("dates") if self.dates else write("against", EARLIER)
            raise OptionError(f"{asked} needs periods. Add one, such as {write('every', 'month')}.")
        if self.every is not None and by is None:
            raise OptionError(f"{write('every')} groups dates. Give their column as {write('by')}.")
        if by is None and is_own_side:
            raise OptionError(
                f"{write('against', REST)} sets each group against the others. Add {write('by')}."
            )


def check_names(given: Mapping[str, Any], family: Any) -> None:
    """Refuse an option that is not of the family that a call takes."""
    for name in given:
        check_choice("The name of an option", name, tuple(family.__annotations__))


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        allowed = ", ".join(map(repr, choices))
        raise OptionError(f"{name} cannot be {value!r}. It must be one of: {allowed}.")


def check_count(name: str, value: Any) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= 10**18:
        raise OptionError(f"{name} cannot be {value!r}. It must be a whole number from 1 to 10^18.")
