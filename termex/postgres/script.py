"""Write the SQL that installs the functions."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path, PurePosixPath, PureWindowsPath
from textwrap import indent

from termex.errors import OptionError
from termex.postgres.catalog import FINGERPRINT, FUNCTIONS, Function

# Each body finds termex by itself, because a parallel worker cannot ask the database where it is.
# The folder goes first, ahead of older libraries that the system may have.
_FIND = """\
import os, site, sys
known = len(sys.path)
for inside in "", "/lib/python%d.%d/site-packages" % sys.version_info[:2], "/Lib/site-packages":
    site.addsitedir(os.fsdecode({folder}) + inside)
sys.path[:] = sys.path[known:] + sys.path[:known]
"""
_LOAD = """\
from termex.postgres import load
call = load("{name}", "{fingerprint}")"""
_IN_PYTHON = """\
CREATE OR REPLACE FUNCTION termex.{name}(
    {parameters}
) RETURNS {returns} LANGUAGE plpython3u {traits} AS $$
if not SD:
{load}
    SD["call"] = call
return SD["call"](*args)
$$;"""
# With unnest in the select list, a query that calls this for each row would never be parallel.
_AS_ROWS = """\
CREATE OR REPLACE FUNCTION termex.{name}(
    {parameters}
) RETURNS TABLE ({columns}) LANGUAGE sql {traits} ROWS 20 AS $$
SELECT found.* FROM termex._{name}({arguments}) AS lists,
    ROWS FROM ({lists}) AS found
$$;"""
_BETWEEN = ",\n    "


def install_script(python_path: str | None = None) -> str:
    """Return one transaction that installs or upgrades the functions.

    `python_path` is a virtual environment, or a folder of packages, on the server's machine.
    """
    find = "" if python_path is None else _FIND.format(folder=_folder_literal(python_path))

    def load(name: str) -> str:
        return indent(find + _LOAD.format(name=name, fingerprint=FINGERPRINT), "    ")

    parts = {
        "    @load": load("terms"),
        "@functions": "\n\n".join(
            sql for function in FUNCTIONS for sql in _overloads(function, load(function.name))
        ),
    }
    template = Path(__file__).with_name("install.sql").read_text("utf-8")
    return re.sub("|".join(parts), lambda mark: parts[mark[0]], template)


def _overloads(function: Function, load: str) -> Iterator[str]:
    declared = [parameter.split() for parameter in function.parameters]
    for types in product(*(words[1].split("|") for words in declared)):
        parameters = _BETWEEN.join(
            " ".join([name, kind, *default])
            for (name, _, *default), kind in zip(declared, types, strict=True)
        )
        fields = function._asdict() | {"parameters": parameters, "load": load}
        if isinstance(function.returns, str):
            yield _IN_PYTHON.format_map(fields)
        else:
            yield from _as_rows(function, fields)
        yield (
            f"COMMENT ON FUNCTION termex.{function.name}({', '.join(types)})\n"
            f"IS '{function.summary}';"
        )


def _as_rows(function: Function, fields: dict[str, str]) -> Iterator[str]:
    """Yield a function that returns an array for each column, and one that makes rows of them."""
    lists = [f"OUT each_{column}[]" for column in function.returns]
    parameters = _BETWEEN.join([fields["parameters"], *lists])
    yield _IN_PYTHON.format_map(
        fields | {"name": f"_{function.name}", "parameters": parameters, "returns": "record"}
    )
    yield _AS_ROWS.format(
        **fields,
        columns=", ".join(function.returns),
        lists=", ".join(f"pg_catalog.unnest(lists.{words.split()[1]})" for words in lists),
        arguments=", ".join(f"${number + 1}" for number in range(len(function.parameters))),
    )


def _folder_literal(folder: str) -> str:
    if not (PurePosixPath(folder).is_absolute() or PureWindowsPath(folder).is_absolute()):
        raise OptionError(f'--python-path cannot be "{folder}". Give a full path on the server.')
    # Bytes suit a server in the C locale too. A dollar sign could end the SQL string around them.
    return repr(folder.encode("utf-8", "surrogateescape")).replace("$", r"\x24")
