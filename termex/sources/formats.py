"""The formats of table that can be read. A new one is a module in `tables` and a line here."""

from typing import NamedTuple

DOCUMENTS = "documents"


class InputFormat(NamedTuple):
    """`reader` is the module with its `open_rows`, and `options` are the `ReadOptions` it takes."""

    reader: str
    extensions: tuple[str, ...]
    options: tuple[str, ...] = ()


FORMATS = {
    "csv": InputFormat("delimited", (".csv",), ("encoding", "delimiter")),
    "tsv": InputFormat("delimited", (".tsv", ".tab"), ("encoding", "delimiter")),
    "jsonl": InputFormat("json_lines", (".jsonl", ".ndjson", ".json"), ("encoding",)),
    "text": InputFormat("plain_text", (".txt",), ("encoding", "delimiter")),
    "excel": InputFormat("excel", (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), ("sheet",)),
    "parquet": InputFormat("parquet", (".parquet", ".pq")),
    "avro": InputFormat("avro", (".avro",)),
    "access": InputFormat("access", (".mdb", ".accdb"), ("table",)),
    "sql": InputFormat("sql", (".db", ".sqlite", ".sqlite3", ".duckdb"), ("table", "query")),
}
DOCUMENT_OPTIONS = ("section", "mapping", "extensions")
BY_EXTENSION = {extension: name for name, f in FORMATS.items() for extension in f.extensions}
