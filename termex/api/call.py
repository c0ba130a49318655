"""What the public calls share: loading their options, and gathering what their threads find."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from termex.api.arguments import load_dictionary, load_entries
from termex.options import OPTIONS, ExtractOptions, Options, check_names
from termex.results import Records, Result
from termex.run.batch import Batch
from termex.run.rows import Chunk, as_rows, batches
from termex.run.workers import Crew

Call = TypeVar("Call")
Told = TypeVar("Told", bound=Result)
Found = TypeVar("Found", bound=Records)

_LOADED = {name for name, option in OPTIONS.items() if option.kind in ("terms", "dictionary")}


def load_options(given: Mapping[str, Any], family: Any = ExtractOptions) -> Options:
    """Check a call's options, and read its term lists and its dictionary."""
    check_names(given, family)
    return Options(**_loaded(given))


def prepared(kind: Callable[..., Call], *arguments: Any, **options: Any) -> Call:
    """Return the same `kind(...)` for the same options, so a call for each row costs little."""
    if not _LOADED.isdisjoint(options):
        options = _loaded(options)
    try:
        return _cached(kind, *arguments, **options)
    except TypeError:  # A value cannot be hashed. The call says what is wrong with it.
        return kind(*arguments, **options)


def gather(
    crew: Crew,
    job: Callable[[Any, Batch], Sequence[list[Any]]],
    rows: Any,
    kind: type[Found],
    clean: bool = False,
    first_row: int = 0,
) -> Found:
    """Return the columns that `job` gives for each batch of a user's rows, as one result."""
    found = kind()
    notes: list[str] = []
    found.notes = notes
    work = batches([Chunk(as_rows(rows))], first_row)
    work = cleaned(work, notes) if clean else work
    for count, columns in crew.map(lambda worker, batch: (batch.count, job(worker, batch)), work):
        found.row_count += count
        for column, more in zip(found.columns(), columns, strict=True):
            column += more
    return found


def cleaned(work: Iterable[Batch], notes: list[str]) -> Iterator[Batch]:
    """Yield the batches without their boilerplate, and then note how much that was."""
    from termex.terms.cleaning.cleaner import Cleaner

    cleaner = Cleaner()
    yield from cleaner.clean(work)
    if account := cleaner.account():
        notes.append(account)


def told(result: Told) -> Told:
    """Give a result's notes as warnings, at the line that called termex."""
    for note in result.notes:
        level = 1
        while sys._getframe(level).f_globals.get("__name__", "").startswith("termex."):
            level += 1
        warnings.warn(note, stacklevel=level + 1)
    return result


def _loaded(given: Mapping[str, Any]) -> dict[str, Any]:
    loaded = dict(given)
    for name in _LOADED.intersection(given):
        is_list = OPTIONS[name].kind == "terms"
        loaded[name] = load_entries(given[name], name) if is_list else load_dictionary(given[name])
    return loaded


@lru_cache(maxsize=6, typed=True)
def _cached(kind: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    return kind(*arguments, **options)
