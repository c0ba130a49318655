"""Read JSON Lines, or one JSON document that holds an array of objects."""

import json
import string
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import reduce
from itertools import chain, filterfalse, islice, product
from operator import getitem
from pathlib import Path
from typing import Any, NamedTuple

from termex.errors import InputError
from termex.run.notes import Notes, note
from termex.sources.addresses import suffix_of
from termex.sources.columns import Column, common_kind, fold, kinds_in
from termex.sources.table import SAMPLE_ROWS, BadRow, Cells, OpenTable, Request
from termex.sources.tables.lines import Lines, split_lines

# Each key is a cell in every row, so keys that all differ would take the square of the input.
MOST_KEYS = 2_000
_MOST_CELLS = 1 << 20


def exact_number(digits: str) -> float | Decimal:
    """Return a float where that spells the same number again."""
    number = float(digits)
    if len(digits) < 16 and digits[-1] != "0":
        return number
    is_same = repr(number) == digits or ("e" in digits.lower() and len(digits) < 16)
    return number if is_same else Decimal(digits)


# Line breaks and tabs that were not escaped still mean what they say.
_QUICK = json.JSONDecoder(strict=False)
_EXACT = json.JSONDecoder(strict=False, parse_float=exact_number)


def _decode(text: str, request: Request) -> Any:
    return (_EXACT if request.every_column else _QUICK).decode(text)


class _SomeRecords(NamedTuple):
    records: list[dict[str, Any]]
    numbers: Sequence[int]
    faults: Sequence[BadRow] = ()


def open_rows(request: Request) -> OpenTable:
    return table_of(Lines(request.open(), request), request)


def table_of(lines: Lines, request: Request) -> OpenTable:
    chunks = _chunks(lines, request)
    first = next(chunks, _SomeRecords([], []))
    columns = _survey([first])
    is_missing = not {*map(fold, request.wanted)} <= {fold(column.name) for column in columns}
    if (request.every_column or is_missing) and Path(request.source).is_file():
        # A key may first appear, or change its type, in the last record.
        with Notes():
            columns = _survey(_chunks(Lines(request.open(), request), request))
    columns = columns or [Column(name) for name in request.wanted or ["text"]]
    known = {column.name for column in columns}
    by_fold = {fold(column.name): column.name for column in columns}

    def respell(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
        strays = set().union(*records) - known
        if not strays:
            return records
        if request.every_column and (new := [key for key in strays if fold(key) not in by_fold]):
            raise InputError(
                f'The key "{min(new)}" comes too late in {request.name} to be passed through. '
                "Save the input to a file."
            )
        names = {key: by_fold.get(fold(key), key) for key in strays}
        return [{names.get(key, key): value for key, value in r.items()} for r in records]

    def read(indexes: Sequence[int], reach: int) -> Iterator[Cells]:
        names = [columns[index].name for index in indexes]
        if len(names) > MOST_KEYS:
            raise InputError(
                f"{request.name} has {len(columns):,} different keys, and at most {MOST_KEYS:,} "
                "pass through. Name those that you need with --keep."
            )
        step = _MOST_CELLS // (len(names) or 1)
        for chunk in chain([first], chunks):
            for fault in chunk.faults:
                request.on_error(fault)
            records = respell(chunk.records)
            for at in range(0, len(records), step):
                some, numbers = records[at : at + step], chunk.numbers[at : at + step]
                yield Cells([[record.get(name) for record in some] for name in names], numbers)

    def sample(index: int) -> list[Any]:
        return [record.get(columns[index].name) for record in first.records[:SAMPLE_ROWS]]

    return OpenTable(request, columns, sample, read, lines.fraction)


def _survey(chunks: Iterable[_SomeRecords]) -> list[Column]:
    """Return the columns. Keys that differ in case are one, unless a record has both."""
    kinds: dict[str, set[str]] = {}
    names: dict[str, str] = {}
    for chunk in chunks:
        values = defaultdict(list)
        for key, value in chain.from_iterable(map(dict.items, chunk.records)):
            values[key].append(value)
        for key, found in values.items():
            name = key if key in kinds else names.setdefault(fold(key), key)
            if name != key and any(key in record and name in record for record in chunk.records):
                name = key
            kinds.setdefault(name, set()).update(kinds_in(found))
    return [Column(name, common_kind(found)) for name, found in kinds.items()]


def _chunks(lines: Lines, request: Request) -> Iterator[_SomeRecords]:
    """Yield the records, with a key of its own for each wanted path, such as "fields.body"."""
    paths = [name for name in request.wanted if "." in name]
    is_one = _is_one_document(lines, request)
    for chunk in [_document(lines, request)] if is_one else _records_of_lines(lines, request):
        for path, record in product(paths, chunk.records):
            with suppress(KeyError, TypeError):
                record.setdefault(path, reduce(getitem, path.split("."), record))
        yield chunk


def _is_one_document(lines: Lines, request: Request) -> bool:
    filled = list(islice(filterfalse(str.isspace, lines.head), 2))
    opening = "".join(filled[:1]).strip()
    is_lone_line = len(filled) == 1 and suffix_of(request.name) == ".json"
    return opening.startswith("[") or opening == "{" or is_lone_line


def _records_of_lines(lines: Lines, request: Request) -> Iterator[_SomeRecords]:
    rows_before = lines_before = 0
    for block in lines.blocks():
        each = block.split(b"\n") if b"\r" not in block else block.splitlines()
        filled = list(filter(bytes.strip, each))
        records = None if lines.is_damaged else _decode_at_once(filled, request)
        if records is None:
            yield _decode_each(split_lines(block), rows_before, lines_before, lines, request)
        else:
            yield _SomeRecords(records, range(rows_before + 1, rows_before + 1 + len(records)))
        rows_before += len(filled)
        lines_before += len(each) - (b"\r" not in block)


def _decode_at_once(lines: list[bytes], request: Request) -> list[dict[str, Any]] | None:
    try:
        records = _decode(f"[{b','.join(lines).decode()}]", request)
    except (ValueError, RecursionError):
        return None
    return records if len(records) == len(lines) and set(map(type, records)) <= {dict} else None


def _decode_each(
    block: list[str], row: int, before: int, lines: Lines, request: Request
) -> _SomeRecords:
    records, faults = {}, []
    for number, line in enumerate(block, before + 1):
        if not line.strip(string.whitespace):
            continue
        row += 1
        reason = lines.damage_in(line)
        try:
            record = _decode(line.lstrip("\ufeff"), request)
            if not isinstance(record, dict):
                reason = 'It is not a JSON object, such as {"text": "..."}.'
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too deep or too long").removesuffix(" at")
            reason = reason or f"It is not one line of valid JSON ({cause})."
        if reason:
            faults.append(BadRow(request.name, row, number, reason, line.rstrip("\r\n")))
        else:
            records[row] = record
    return _SomeRecords(list(records.values()), list(records), faults)


def _document(lines: Lines, request: Request) -> _SomeRecords:
    text = b"".join(lines.blocks()).decode("utf-8", "surrogatepass")
    try:
        records = _decode(text, request)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{request.name} is neither an object a line nor one JSON document: {error}."
        ) from None
    if reason := lines.damage_in(text):
        raise InputError(f"{request.name}: {reason}")
    if not isinstance(records, list):
        records = _unwrap(records, request)
    records = [record if isinstance(record, dict) else {"text": record} for record in records]
    return _SomeRecords(records, range(1, len(records) + 1))


def _unwrap(document: Any, request: Request) -> list[Any]:
    """Return the records of an export such as {"count": 2, "tickets": [...]}, or else the one."""
    keys = [
        key
        for key, value in (document.items() if isinstance(document, dict) else ())
        if isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict)
    ]
    if len(keys) != 1 or {*map(fold, request.wanted)} & {*map(fold, document)}:
        return [document]
    note(f'{request.name}: reading the records under "{keys[0]}".')
    return document[keys[0]]
