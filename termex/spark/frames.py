"""Find the columns of a user's DataFrame."""

from typing import Any

from pyspark.sql import Column, DataFrame, functions, types

from termex.errors import OptionError, RowTypeError
from termex.sources.columns import find_name
from termex.sources.selection import DOCUMENT_FAILED, DOCUMENT_TEXT

_OUTER_SPACE = r"(?U)\A[\s\x1c-\x1f]+|(?<![\s\x1c-\x1f])[\s\x1c-\x1f]+\z"  # as Python strips it


def is_frame(value: Any) -> bool:
    """In Spark 3.5, a DataFrame of Spark Connect is no `DataFrame`."""
    return hasattr(type(value), "mapInArrow")


def field_of(frame: DataFrame, name: str) -> types.StructField:
    if not is_frame(frame):
        raise RowTypeError(f"Give a Spark DataFrame, not {type(frame).__name__}.")
    if not isinstance(name, str):
        raise OptionError(f"Give the name of a column, not {type(name).__name__}.")
    return frame.schema[find_name(name, frame.columns, owner="The DataFrame", noun="column")]


def column_of(field: types.StructField) -> Column:
    """Return the column of this very name, whatever dots or backticks it holds."""
    return functions.col("`" + field.name.replace("`", "``") + "`")


def text_of(frame: DataFrame, name: str) -> Column:
    """Return a column as text. A number has none, nor has a document that could not be read."""
    field = field_of(frame, name)
    if isinstance(field.dataType, types.NumericType | types.NullType):
        return functions.lit(None).cast("string")
    if not isinstance(field.dataType, types.StringType):
        raise RowTypeError(
            f'The column "{field.name}" holds {field.dataType.simpleString()}, not text. '
            "Cast it to string."
        )
    text = column_of(field).cast("string")
    if field.name == DOCUMENT_TEXT and DOCUMENT_FAILED in frame.columns:
        return functions.when(functions.col(DOCUMENT_FAILED).cast("boolean"), None).otherwise(text)
    return text


def group_of(frame: DataFrame, name: str) -> Column:
    """Return a column to group by, with text trimmed, and NaN and "" as missing values."""
    field = field_of(frame, name)
    if isinstance(field.dataType, types.StringType):
        trimmed = functions.regexp_replace(column_of(field), _OUTER_SPACE, "")
        return functions.when(trimmed != "", trimmed)
    if isinstance(field.dataType, types.FloatType | types.DoubleType):
        return functions.when(~functions.isnan(column_of(field)), column_of(field))
    if not isinstance(field.dataType, types.AtomicType):
        raise RowTypeError(
            f'The column "{field.name}" holds {field.dataType.simpleString()}, which names no '
            "group. Cast it to string."
        )
    return column_of(field)


def entries_of(terms: Any, name: str) -> Any:
    """Fetch a term list that is a DataFrame: its only column, or else the one named Term."""
    if not is_frame(terms):
        return terms
    if len(terms.columns) > 1 and "term" not in map(str.lower, terms.columns):
        raise RowTypeError(f"{name} has several columns. Select one: {', '.join(terms.columns)}.")
    field = terms.schema[0] if len(terms.columns) == 1 else field_of(terms, "Term")
    return [entry for (entry,) in terms.select(column_of(field)).collect()]
