"""Share out the parts of a source to the executors, one to a task.

Executors open a local path themselves. Spark fetches a file at any other URL for them.
"""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow
from pyspark.sql import DataFrame, SparkSession, functions

from termex.sources.addresses import is_url
from termex.sources.files import File
from termex.spark.hadoop import FileSystems, is_classic

# Takes a part's number and the part.
PartWork = Callable[[int, Any], Iterable[pyarrow.RecordBatch]]

# A row with no URL holds a pickled part, and any other the content of one of its files.
_SCHEMA = "part long, url string, content binary"
_TASKS_PER_CORE = 3
_USUAL_CORES = 16  # Spark Connect does not tell
_LISTING_TASKS = "spark.sql.sources.parallelPartitionDiscovery.parallelism"
_UNREAD = "Spark could not read the file. Check that it is still there, and whole."
_UNSEEN = "The executor has no such file. Put it where every executor can read it."


def task_count(session: SparkSession) -> int:
    cores = session.sparkContext.defaultParallelism if is_classic(session) else _USUAL_CORES
    return cores * _TASKS_PER_CORE


def map_parts(
    session: SparkSession, parts: Sequence[Any], work: PartWork, schema: Any
) -> DataFrame:
    """Return the rows that the work gives for each part, in the order of the parts."""
    systems = FileSystems(session)
    parts = [part._replace(files=[*map(_with_full_path, part.files)]) for part in parts]
    remote = [
        (number, file)
        for number, part in enumerate(parts)
        for file in part.files
        if file.error is None and systems.serves(file.address)
    ]
    rows: list[tuple[Any, ...]] = [(n, None, pickle.dumps(part)) for n, part in enumerate(parts)]
    urls = []
    for number, file in remote:
        name = file.address.rpartition("/")[2]
        # No source of Spark's will read an empty file or one with such a name.
        if not file.size or name.startswith(("_", ".")) or name.endswith("._COPYING_"):
            rows.append((number, file.address, systems.read(file.address) if file.size else b""))
        else:
            urls.append((number, file.address))
    frame = session.createDataFrame(rows, _SCHEMA)
    if urls:
        homes = functions.broadcast(session.createDataFrame(urls, "part long, url string"))
        frame = frame.unionByName(_contents(session, [url for _, url in urls]).join(homes, "url"))
        # To find ranges, Spark would read every file twice.
        placed = frame.rdd.keyBy(lambda row: row[0]).partitionBy(len(parts), int).values()
        frame = session.createDataFrame(placed, _SCHEMA)
    else:
        frame = frame.repartitionByRange(len(parts) or 1, "part")
    schemes = {file.address.partition(":")[0] + ":" for _, file in remote}
    return frame.sortWithinPartitions("part").mapInArrow(partial(_task, work, (*schemes,)), schema)


def _contents(session: SparkSession, urls: list[str]) -> DataFrame:
    """Return the `url` and `content` of those files that can be read."""
    reader = session.read.format("binaryFile").options(
        __globPaths__=False,  # Brackets and braces are part of the names.
        recursiveFileLookup=True,  # A folder named `year=2024` is no column.
        ignoreCorruptFiles=True,
        ignoreMissingFiles=True,
    )
    # By default Spark would start a task for each file, only to ask for its size.
    usual = session.conf.get(_LISTING_TASKS)
    session.conf.set(_LISTING_TASKS, session.sparkContext.defaultParallelism)
    try:
        loaded = reader.load([*dict.fromkeys(urls)])
    finally:
        session.conf.set(_LISTING_TASKS, str(usual))
    return loaded.select(functions.col("path").alias("url"), "content")


def _task(
    work: PartWork, schemes: tuple[str, ...], batches: Iterator[pyarrow.RecordBatch]
) -> Iterator[pyarrow.RecordBatch]:
    rows = (row.values() for batch in batches for row in batch.to_pylist())
    for number, members in groupby(rows, lambda row: next(iter(row))):
        with TemporaryDirectory(prefix="termex-") as folder:
            copies: dict[str, Path] = {}
            for _, url, content in members:
                if url is None:
                    part = pickle.loads(content)
                else:
                    copies[url] = Path(folder, f"{len(copies)}-{url.rpartition('/')[2][-50:]}")
                    copies[url].write_bytes(content)
            files = [_as_seen_here(file, copies, schemes) for file in part.files]
            yield from work(number, part._replace(files=files))


def _as_seen_here(file: File, copies: dict[str, Path], schemes: tuple[str, ...]) -> File:
    if file.address in copies:
        return file._replace(address=str(copies[file.address]))
    if file.error is None and file.address.startswith(schemes):
        return file._replace(error=_UNREAD)
    is_there = is_url(file.address) or os.path.lexists(file.address)
    return file if file.error or is_there else file._replace(error=_UNSEEN)


def _with_full_path(file: File) -> File:
    """An executor has a working folder of its own."""
    return file if is_url(file.address) else file._replace(address=str(Path.cwd() / file.address))
