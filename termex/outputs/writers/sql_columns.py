"""The names and types of a new table's columns, and whether values fit those of an old one."""

import datetime
import hashlib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from sqlalchemy.dialects import mssql, mysql

from termex.sources.columns import DECIMAL_PRECISION, DECIMAL_SCALE, Column, as_text
from termex.sources.databases.catalog import Declared
from termex.sources.databases.connections import IN_A_FILE, MYSQL, sa

# SSIS's length of a term, and the longest key that SQL Server indexes.
_TERM, _INDEXABLE = 128, 450
# A MySQL row holds 65,535 bytes outside its long texts, at four to a character.
_MYSQL_ROW_CHARACTERS = 15_000


class _OracleInstant(sa.TypeDecorator):
    """A time with a zone. Oracle's driver sends its clock alone, so the zone is added in SQL."""

    impl, cache_ok = sa.TIMESTAMP, True

    def process_bind_param(self, value: Any, dialect: Any) -> Any:
        return value and value.astimezone(datetime.UTC)

    def bind_expression(self, parameter: Any) -> Any:
        return sa.func.from_tz(parameter, sa.literal_column("'UTC'"))


# The variants are for where the usual type would drop fractions of a second, or cut a long value.
TYPES = {
    "text": sa.Unicode(),
    "decimal": sa.Numeric(),
    "integer": sa.BigInteger(),
    "float": sa.Double(),
    "boolean": sa.Boolean(),
    "date": sa.Date().with_variant(sa.DATE(), "mssql"),
    "datetime": sa.DateTime()
    .with_variant(mysql.DATETIME(fsp=6), *MYSQL)
    .with_variant(mssql.DATETIME2(), "mssql")
    .with_variant(sa.TIMESTAMP(), "oracle"),
    "instant": sa.DateTime(timezone=True).with_variant(_OracleInstant(timezone=True), "oracle"),
    "time": sa.Time().with_variant(mysql.TIME(fsp=6), *MYSQL).with_variant(mssql.TIME(), "mssql"),
    "bytes": sa.LargeBinary()
    .with_variant(mysql.LONGBLOB(), *MYSQL)
    .with_variant(mssql.VARBINARY(), "mssql"),
}
# The most bytes in a column's name, and their encoding. MySQL holds 64 characters of any kind.
_NAME_LIMITS = {
    **dict.fromkeys(MYSQL, (64 * 4, "utf-32-le")),
    "mssql": (128 * 2, "utf-16-le"),
    **dict.fromkeys(IN_A_FILE, (None, "utf-8")),
}

_PARSERS: dict[str, Callable[[str], Any]] = {
    "integer": int,
    "float": float,
    "decimal": Decimal,
    "boolean": {"true": True, "false": False, "1": True, "0": False}.__getitem__,
    "date": datetime.date.fromisoformat,
    "datetime": datetime.datetime.fromisoformat,
    "instant": datetime.datetime.fromisoformat,
    "time": datetime.time.fromisoformat,
}


class MisfitError(Exception):
    """The reason why some rows cannot go into a table."""


@dataclass
class Extent:
    """The room that a column's values take: characters, or digits before and after the point."""

    length: int = 0
    places: int = 0
    fits_double: bool = True

    def add(self, values: list[Any], kind: str) -> None:
        if kind == "text":
            self.length = max(self.length, _longest(values))
        elif kind == "decimal":
            for value in values:
                if value is not None and value.is_finite():
                    self.length = max(self.length, value.adjusted() + 1)
                    self.places = max(self.places, -value.as_tuple().exponent)
                    self.fits_double &= Decimal(f"{value:.15g}") == value


def stored_name(name: str, dialect: Any, existing: Collection[str] = ()) -> str:
    """Return a column's name in a table: if it is too long, its start and a digest of the whole.

    A table that was made with the long name has just its start, since PostgreSQL cuts it.
    """
    most, encoding = _NAME_LIMITS.get(dialect.name, (dialect.max_identifier_length, "utf-8"))
    encoded = name.encode(encoding)
    if most is None or len(encoded) <= most or name in existing:
        return name
    if (start := encoded[:most].decode(encoding, "ignore")) in existing:
        return start
    ending = "_" + hashlib.sha256(name.casefold().encode()).hexdigest()[:8]
    return encoded[: most - len(ending.encode(encoding))].decode(encoding, "ignore") + ending


def new_columns(
    columns: Sequence[Column], extents: Sequence[Extent], dialect: str
) -> list[tuple[Declared, Any]]:
    """Return each column with its SQL type. What no type of the database holds whole is text."""
    result = []
    room = _MYSQL_ROW_CHARACTERS
    for (name, kind), extent in zip(columns, extents, strict=True):
        if kind == "instant" and dialect in (*MYSQL, "sqlite"):
            kind = "datetime"
        if kind == "decimal":
            sql_type = _decimal_type(extent, dialect)
        else:
            is_text = kind == "text" or (dialect, kind) == ("oracle", "time")
            sql_type = None if is_text else TYPES[kind]
        if sql_type is None:
            kind, length = "text", extent.length + extent.places + 2 * (kind == "decimal")
            # Spare room is for the longer values of a later run.
            sizes = (_TERM, _INDEXABLE) if name == "Term" else (_INDEXABLE,)
            size = next((size for size in sizes if length <= size // 2), None)
            room -= size or 0
            sql_type = _text_type(size, dialect, has_room=room > 0)
        result.append((Declared(name, kind), sql_type))
    return result


def _text_type(size: int | None, dialect: str, *, has_room: bool) -> Any:
    """These databases can neither index nor join a text of unlimited length."""
    if dialect == "mssql":
        return sa.NVARCHAR(size)
    if dialect in MYSQL:
        return sa.Unicode(size) if size and has_room else sa.Text(2**31 - 1)
    return sa.Unicode(size) if dialect == "oracle" and size else sa.UnicodeText()


def _decimal_type(extent: Extent, dialect: str) -> Any:
    if dialect == "sqlite":
        return sa.Numeric() if extent.fits_double else None
    if dialect == "postgresql":
        return sa.Numeric()
    if extent.length + extent.places > DECIMAL_PRECISION or extent.places > 30:
        return None
    scale = max(extent.places, min(DECIMAL_SCALE, DECIMAL_PRECISION - extent.length))
    return sa.Numeric(DECIMAL_PRECISION, scale)


def match_columns(columns: Sequence[Column], existing: Sequence[Declared]) -> list[Declared]:
    """Return the table's column for each of these, by name in any letter case."""
    named = {old.name.casefold(): old for old in existing} | {old.name: old for old in existing}
    matched = []
    for column in columns:
        old = named.get(column.name) or named.get(column.name.casefold())
        if old is None:
            raise MisfitError(f'it has no column "{column.name}"')
        if old in matched:
            raise MisfitError(f'its column "{old.name}" would take two of the output\'s')
        matched.append(old)
    for old in existing:
        if not old.is_optional and old not in matched:
            raise MisfitError(f'its column "{old.name}" needs a value, and the output has none')
    return matched


def fitted(values: list[Any], column: Column, target: Declared, dialect: str) -> list[Any]:
    """Return the values as the target holds them, if it holds them whole."""
    if target.kind not in (None, column.kind):
        values = [_convert(value, target) for value in values]
    if target.kind == "text":
        # SQLite declares lengths, and does not keep to them.
        if target.size and dialect != "sqlite" and _longest(values, dialect) > target.size:
            raise MisfitError(
                f'its column "{target.name}" holds {target.size:,} characters, '
                f"and a value has {_longest(values, dialect):,}"
            )
        if dialect == "postgresql":
            return [text and text.replace("\0", "\ufffd") for text in values]
    elif target.kind == "decimal" and column.kind != "float":
        _check_digits(filter(None, values), target, dialect)
    elif target.kind == "decimal" and target.size == 0:
        return [_convert(value, target._replace(kind="integer")) for value in values]
    elif target.kind == "datetime":
        # The column would drop the zone, and keep the hour.
        return [v.astimezone(datetime.UTC) if v and v.tzinfo else v for v in values]
    return values


def _check_digits(values: Iterable[Decimal], target: Declared, dialect: str) -> None:
    for value in filter(Decimal.is_finite, values):
        places = "f" if target.size is None else f".{target.size}f"
        if Decimal(format(value, ".15g" if dialect == "sqlite" else places)) != value:
            raise _cannot_hold(target, value)


def _convert(value: Any, target: Declared) -> Any:
    if value is None or target.kind == "text":
        return None if value is None else as_text(value)
    if value == "":
        return None
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    text = as_text(value)
    try:
        converted = _PARSERS[target.kind or ""](text.lower() if target.kind == "boolean" else text)
    except (KeyError, ValueError, ArithmeticError):
        raise _cannot_hold(target, value) from None
    # A code such as 007 is no number, and a float rounds a long one.
    is_changed = target.kind == "integer" and str(converted) != text
    if target.kind == "float" and not isinstance(value, float):
        is_changed = Decimal(repr(converted)) != Decimal(text)
    if is_changed:
        raise _cannot_hold(target, value)
    return converted


def _cannot_hold(target: Declared, value: Any) -> MisfitError:
    return MisfitError(
        f'its {target.kind} column "{target.name}" cannot hold {as_text(value)[:40]!r}'
    )


def _longest(texts: list[Any], dialect: str = "mssql") -> int:
    """SQL Server counts UTF-16 units."""
    present = list(filter(None, texts))
    if dialect != "mssql" or all(map(str.isascii, present)):
        return max(map(len, present), default=0)
    return max(len(text.encode("utf-16-le")) for text in present) // 2
