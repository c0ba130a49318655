"""SQL functions for PostgreSQL, through PL/Python. docs/postgresql.md describes them.

`catalog` declares them and `script` writes the SQL that installs them. The other modules run inside
the server. Their arguments come from any user of the database, so none is ever taken for a path.
"""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any

from termex.errors import DatabaseError, TermexError
from termex.postgres.catalog import FINGERPRINT, FUNCTIONS
from termex.run.notes import Notes


def load(name: str, fingerprint: str) -> Callable[..., Any]:
    """Return the code behind an SQL function, which was installed with that fingerprint."""
    if fingerprint != FINGERPRINT:
        raise DatabaseError(
            "The SQL functions and the server's termex are of different releases. "
            "Run termex install-sql with the release that the server has, then connect again."
        )
    from plpy import Error, SPIError, notice

    from termex.postgres.characters import storable

    (function,) = (each for each in FUNCTIONS if each.name == name)
    code = resolve_name(f"{__name__}.{function.target}")
    names = [parameter.split()[0] for parameter in function.parameters]

    def announce(notes: Notes) -> None:
        for line in notes:
            notice(storable(line))

    def streamed(rows: Iterator[Any], notes: Notes) -> Iterator[Any]:
        yield from notes.during(rows)
        announce(notes)

    def call(*arguments: Any) -> Any:
        try:
            with Notes() as notes:
                if function.call is None:
                    found = code(*arguments)
                else:
                    found = code(function.call, **dict(zip(names, arguments, strict=False)))
            if isinstance(found, Iterator):
                return storable(streamed(found, notes))
            announce(notes)
            return storable(found)
        except TermexError as error:
            raise type(error)(storable(str(error))) from None
        except (Error, SPIError) as error:
            # PL/Python would list every frame under the message.
            raise error.with_traceback(None) from None

    return call
