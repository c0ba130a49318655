"""What a title calls its inputs. The page will be sent on, so it names no folder, host or user."""

from collections.abc import Sequence
from pathlib import Path

from termex.options import OWN_SIDES
from termex.sources import addresses
from termex.sources.citations import short_name
from termex.terms.details.origins import short_paths


def source_name(sources: Sequence[str], part: str | None = None) -> str:
    """Name an input. `part` is its table or sheet."""
    first, *others = (f"./{n}" if n in OWN_SIDES else n for n in map(short_name, sources))
    if others:
        return f"{first} and {others[0] if len(others) == 1 else f'{len(others):,} more'}"
    return first if part is None else f"{first} ({part})"


def told_apart(first: str, second: str, name: str) -> tuple[str, str]:
    """Name two inputs that would both be `name`, such as may/tickets.csv and june/tickets.csv."""
    if first == second or addresses.is_url(first) or addresses.is_url(second):
        return name, f"the other {name}"
    one, other = (str(Path(source).absolute()) for source in (first, second))
    short = short_paths([one, other])
    return (name, f"the other {name}") if one == other else (short[one], short[other])
