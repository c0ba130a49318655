"""Read and write whole tables in a line."""

from termex.outputs.destination import Destination
from termex.outputs.writing import write_table
from termex.run.notes import Notes
from termex.sources.reading import open_table
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions


def read(source, *, on_error=None, **options):
    """Return the columns and the rows."""
    with open_table(source, ReadOptions(**options), every_column=True, on_error=on_error) as table:
        indexes = range(len(table.columns))
        rows = [
            row
            for batch in table.batches(indexes)
            for row in zip(*map(batch.values, indexes), strict=True)
        ]
        return list(table.columns), rows


def rows_of(source, **options):
    return read(source, **options)[1]


def texts(source, *columns, on_error=None, **options):
    """Return the texts that the commands would read."""
    sources = source if isinstance(source, list) else [source]
    chunks, _ = read_all(sources, Selection(columns), on_error, **options)
    return [text for rows in chunks for text in strings(rows)]


def read_all(addresses, selection=None, on_error=None, **options):
    """Return a source's chunks of rows, and what the user is told."""
    with Notes() as notes, StoredSource(addresses, ReadOptions(**options), selection) as source:
        source.on_error = on_error
        chunks = list(source.rows())
        source.note_skipped()
    return chunks, list(notes)


def strings(rows):
    return rows.texts if isinstance(rows.texts, list) else rows.texts.to_pylist()


def write(target, columns, rows, **options):
    with write_table(Destination(target, **options), columns) as writer:
        writer.write_rows(rows)
    return target


def saved(path, content, encoding="utf-8"):
    path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
    return path
