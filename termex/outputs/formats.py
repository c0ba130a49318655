"""The formats that can be written."""

from importlib import import_module
from typing import Any, NamedTuple


class OutputFormat(NamedTuple):
    """How to write the files of one extension.

    `module` lies in this package. That of a table has `open_writer`, and any other has
    `render(result, suffix)`, which returns bytes. `needs` is a library and the extra that brings
    it. The first of `compressions` is the default. A format that `is_text` may be gzipped, and
    takes a column of mixed kinds as it comes. One with `details` turns that option on, and one with
    `evidence` needs only what lies behind its columns.
    """

    module: str
    needs: tuple[str, str] | None = None
    compressions: tuple[str, ...] = ("none",)
    is_table: bool = True
    is_text: bool = False
    details: bool = False
    evidence: bool = False

    def load(self) -> Any:
        return import_module(f"termex.outputs.{self.module}")


CSV = OutputFormat("writers.delimited", is_text=True)
DATABASE = OutputFormat("writers.sql", ("sqlalchemy", "sql"))
_JSON_LINES = OutputFormat("writers.json_lines", is_text=True)
_PAGE = OutputFormat("report.page", is_table=False, details=True, evidence=True)
_PICTURE = OutputFormat("report.charts", ("matplotlib", "plot"), is_table=False)

FORMATS = {
    ".csv": CSV,
    ".tsv": CSV,
    ".txt": CSV,
    ".jsonl": _JSON_LINES,
    ".ndjson": _JSON_LINES,
    ".xlsx": OutputFormat("writers.excel", ("xlsxwriter", "excel")),
    ".parquet": OutputFormat(
        "writers.parquet", ("pyarrow", "arrow"), ("snappy", "gzip", "deflate", "none")
    ),
    ".avro": OutputFormat("writers.avro", ("fastavro", "avro"), ("deflate", "snappy", "none")),
    ".tbx": OutputFormat("writers.tbx", is_table=False, details=True),
    ".html": _PAGE,
    ".htm": _PAGE,
    ".png": _PICTURE,
    ".svg": _PICTURE,
}

# Those that hold any columns. The rest are for ranked terms.
TABLES = [suffix for suffix, format in FORMATS.items() if format.is_table]
COMPRESSIONS = sorted({name for format in FORMATS.values() for name in format.compressions})
