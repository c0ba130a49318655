"""Numbers and dates as they are printed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from termex.errors import AmbiguousError, InputError
from termex.postgres.refusals import refuse
from termex.rules import parse_date, parse_number


def _parse(parse: Callable[..., Any], printed: str | None, style: str | None, skip: bool) -> Any:
    try:
        return None if printed is None else parse(printed, style)
    except AmbiguousError as error:
        refuse(error, skip)
    except InputError:
        pass  # The text holds no such value.
    return None


number = partial(_parse, parse_number)
day = partial(_parse, parse_date)
