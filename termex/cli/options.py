"""Options that several commands share."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any

from termex.cli.terminal import say
from termex.errors import OptionError
from termex.storage.dtsx import NO_SETTINGS, Settings


def positive(text: str) -> int:
    """An argparse type: a whole number from 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def add_matching_arguments(group: Any) -> None:
    """Add what `extract` and `lookup` both take."""
    group.add_argument(
        "--case-sensitive", action=argparse.BooleanOptionalAction, help="keep Apple from apple"
    )
    group.add_argument("--dictionary", metavar="FILE", help="your own nouns and spellings")
    group.add_argument("--threads", type=positive, metavar="N", help="default: one for each core")
    group.add_argument("--dtsx", metavar="PACKAGE", help="take settings from an SSIS package")
    group.add_argument("--component", metavar="NAME", help="which one, if the package has several")


def given(args: argparse.Namespace, names: Sequence[str]) -> dict[str, Any]:
    """Return those of the named options that were set."""
    return {name: getattr(args, name) for name in names if getattr(args, name) is not None}


def package_settings(
    args: argparse.Namespace, read: Callable[[str, str | None], Settings]
) -> Settings:
    """Return the settings of --dtsx, or empty ones."""
    if args.dtsx is None:
        if args.component is not None:
            raise OptionError("--component names a part of an SSIS package. Add --dtsx PACKAGE.")
        return NO_SETTINGS
    settings = read(args.dtsx, args.component)
    for note in settings.notes:
        say(note)
    return settings
