"""The flags that derive from `termex.options`, and the term lists that flags name."""

import argparse
from collections.abc import Callable
from typing import Any

from termex.errors import OptionError
from termex.options import declared

_METAVARS = {"count": "N", "dictionary": "FILE", "language": "L"}


class Once(argparse.Action):
    """Refuse a second use, which would silently take the place of the first."""

    def __call__(self, parser: Any, args: Any, value: Any, flag: str | None = None) -> None:
        if getattr(args, self.dest) is not None:
            parser.error(f"{flag} is given twice, and takes only one value")
        setattr(args, self.dest, value)


def as_flag(name: str, value: Any = None) -> str:
    return f"--{name.replace('_', '-')}" + ("" if value is None else f" {value}")


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def add_option_arguments(group: Any, family: Any, but: Any = None) -> None:
    """Add a flag for each option of `family` that `but` lacks. One not given is None."""
    for name, option in declared(family, "the command").items():
        if but and name in declared(but):
            continue
        flag, help = as_flag(name), option.help.replace("%", "%%")
        if option.kind == "flag":
            group.add_argument(flag, action="store_true", default=None, help=help)
            off = {"action": "store_false", "default": None, "help": argparse.SUPPRESS}
            group.add_argument(as_flag(f"no_{name}"), dest=name, **off)
        elif option.kind == "terms":
            _add_list(group, flag, f"a file or database of terms: {help}")
        else:
            group.add_argument(
                flag,
                type={"count": positive, "choice": str.lower}.get(option.kind, str),
                choices=option.choices or None,
                metavar=_METAVARS.get(option.kind),
                help=help + ("" if option.default is None else f" (default: {option.default})"),
            )


def add_term_list(group: Any) -> None:
    group.add_argument("--term", action="append", metavar="TEXT", help="a term; may be repeated")
    _add_list(group, "--terms", "a file or database of terms")


def _add_list(group: Any, flag: str, help: str) -> None:
    group.add_argument(flag, action="append", metavar="SOURCE", help=help)
    group.add_argument(f"{flag}-table", metavar="T", help="its table, view or sheet")
    group.add_argument(f"{flag}-column", metavar="C", help="its column")


def given_options(
    args: argparse.Namespace, family: Any, read: Callable[[str], Any] | None = None
) -> dict[str, Any]:
    """Return the options that were set. `read` gives the term list of a name, or None."""
    read = read or (lambda name: read_list(args, name))
    values = {
        name: read(name) if option.kind == "terms" else getattr(args, name)
        for name, option in declared(family, "the command").items()
    }
    return {name: value for name, value in values.items() if value is not None}


def read_list(
    args: argparse.Namespace,
    name: str,
    fetch: Callable[[str], str] = str,
    defaults: tuple[str | None, str | None] | None = None,
) -> list[str] | None:
    """Return the entries of a flag's sources. `defaults` are a package's table and column."""
    table, column = f"{name}_table", f"{name}_column"
    check_companions(args, **{table: name, column: name})
    if getattr(args, name) is None:
        return None
    from termex.sources.term_lists import read_reference

    sources = [*map(fetch, getattr(args, name))]
    place = getattr(args, table), getattr(args, column)
    flag, language = as_flag(name), args.language or "en"
    return read_reference(sources, *place, defaults=defaults, flag=flag, language=language)


def check_companions(args: argparse.Namespace, **needs: str) -> None:
    """Refuse an option that would do nothing without another."""
    for option, needed in needs.items():
        if getattr(args, option) is not None and not getattr(args, needed):
            raise OptionError(f"{as_flag(option)} goes with {as_flag(needed)}. Add that.")
