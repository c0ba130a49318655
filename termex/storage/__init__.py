"""Rows in and out: CSV, Excel, Parquet, JSON Lines, Avro, text and SQL."""

from termex.storage.columns import Column
from termex.storage.destination import Destination
from termex.storage.reading import open_table
from termex.storage.staging import whole_file
from termex.storage.table import BadRow, Batch, ReadOptions, Table
from termex.storage.term_lists import read_terms
from termex.storage.writing import Writer, write_table, write_tables

__all__ = [
    "BadRow",
    "Batch",
    "Column",
    "Destination",
    "ReadOptions",
    "Table",
    "Writer",
    "open_table",
    "read_terms",
    "whole_file",
    "write_table",
    "write_tables",
]
