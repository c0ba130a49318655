"""Open a table of any format."""

import importlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from termex.errors import MissingFileError, OptionError, StorageError
from termex.sources import addresses
from termex.sources.addresses import STANDARD_INPUT, Address
from termex.sources.files import File
from termex.sources.formats import DOCUMENT_OPTIONS, FORMATS
from termex.sources.table import BadRow, OpenTable, ReadOptions, Request, refuse

_OPTIONS = (*dict.fromkeys(o for f in FORMATS.values() for o in f.options), *DOCUMENT_OPTIONS)


@contextmanager
def open_table(
    source: Address | File,
    options: ReadOptions | None = None,
    *,
    wanted: Sequence[str] = (),
    every_column: bool = False,
    is_term_list: bool = False,
    on_error: Callable[[BadRow], None] | None = None,
) -> Iterator[OpenTable]:
    """Open a file, a database URL, or "-" for standard input.

    `wanted` names the columns that will be asked for, which helps to find the header and the
    sheet. `every_column` asks for all the columns with their true kinds, which costs some formats
    a second pass. `on_error` takes each row that cannot be read; without it the first one raises.
    """
    options = options or ReadOptions()
    file = source if isinstance(source, File) else File(addresses.display_name(source), str(source))
    format = options.format or ("parquet" if file.within else addresses.format_of(file.address))
    format = format or "csv"
    if format not in FORMATS:
        raise OptionError(f'The format cannot be "{format}", only: {", ".join(FORMATS)}.')
    _check_file(file, format)
    check_options(options, file.name, format, is_term_list=is_term_list)
    asked = wanted, every_column, is_term_list, on_error or refuse
    reader = importlib.import_module(f"termex.sources.tables.{FORMATS[format].reader}")
    with ExitStack() as stack:
        request = Request(file.address, file.name, format, options, *asked, stack, file.within)
        yield reader.open_rows(request)


def check_options(
    options: ReadOptions, name: str, format: str, *, is_term_list: bool = False
) -> None:
    taken = FORMATS[format].options if format in FORMATS else DOCUMENT_OPTIONS
    for option in _OPTIONS:
        if getattr(options, option) is not None and option not in taken:
            advice = "Leave it out." if is_term_list else f"Leave out --{option}."
            if option == "table" and format == "excel":
                advice = "Choose a sheet with --sheet."
            elif option == "table" and not is_term_list:
                advice += " --output-table names the table to write."
            raise OptionError(f"{name} is read as {format}, which takes no {option}. {advice}")


def _check_file(file: File, format: str) -> None:
    name, address = file.name, file.address
    if file.error:
        raise StorageError(f"{name}: {file.error}")
    if address == STANDARD_INPUT:
        if "encoding" not in FORMATS[format].options:
            raise OptionError(f"Standard input cannot be read as {format}. Save it to a file.")
    elif addresses.is_url(address):
        if address.lower().startswith(("http:", "https:")):
            raise OptionError(f"{name} is on the web. Download it, and name the file.")
        if format != "sql":
            raise OptionError(f"{name} is a URL, which is read as a database. Leave out --format.")
    elif addresses.holds_password(address):
        raise OptionError(f"{name} is not a database URL. The form is {addresses.URL_FORM}.")
    elif not Path(address).exists():
        raise MissingFileError(f"{name} does not exist. Check the name and the folder.")
    elif Path(address).is_dir():
        raise StorageError(f"{name} is a folder. Name a file in it.")
