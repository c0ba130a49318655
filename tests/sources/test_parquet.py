from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from termex.errors import InputError
from termex.sources.columns import Column
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from tests.sources.tables import rows_of, saved, strings, texts


def part(path, **columns):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, use_deprecated_int96_timestamps=True)
    return path


def test_sparks_dates_reach_the_year_9999(tmp_path):
    days = [datetime(9999, 12, 31), datetime(1, 1, 1)]
    assert rows_of(part(tmp_path / "a.parquet", day=days)) == [(day,) for day in days]


@pytest.mark.parametrize("name", ["out.parquet", "out"])
def test_a_folder_has_its_partitions_as_columns_and_no_unfinished_parts(tmp_path, name):
    folder = tmp_path / name
    part(folder / "year=2024/zip=007/part-0.snappy.parquet", text=["a pump"])
    part(folder / "year=__HIVE_DEFAULT_PARTITION__/zip=a%2Fb/part-0.parquet", text=["a fan"], n=[1])
    part(folder / "_temporary/0/year=2024/zip=007/part-0.parquet", text=["a pump"])
    saved(folder / "_SUCCESS", "")
    saved(folder / "year=2024/.part-0.snappy.parquet.crc", "x")
    with StoredSource([folder], None, Selection(keep=None)) as source:
        assert source.kept == [Column("year", "integer"), Column("zip"), Column("n", "integer")]
        assert [(strings(rows), rows.kept) for rows in source.rows()] == [
            (["a pump"], [[2024], ["007"], [None]]),
            (["a fan"], [[None], ["a/b"], [1]]),
        ]


def test_a_delta_table_is_refused(tmp_path):
    part(tmp_path / "part-0.parquet", text=["an overwritten row"])
    (tmp_path / "_delta_log").mkdir()
    saved(tmp_path / "_delta_log/00000000000000000000.json", "{}")
    with pytest.raises(InputError, match="Delta"):
        texts(tmp_path)


@pytest.mark.parametrize("given", ["*/*.parquet", "year=2024", "year=2024/a.parquet"])
def test_so_is_a_part_of_it(tmp_path, given):
    part(tmp_path / "year=2024/a.parquet", text=["an overwritten row"])
    (tmp_path / "_delta_log").mkdir()
    with pytest.raises(InputError, match="Delta"):
        texts(tmp_path / given)


@pytest.mark.parametrize("given", ["", "**/*.parquet"])
def test_parts_are_one_table_by_a_pattern_and_without_sparks_mark(tmp_path, given):
    part(tmp_path / "city=Leeds/a.parquet", text=["a pump"])
    part(tmp_path / "_temporary/0/a.parquet", text=["a pump"])
    assert texts(tmp_path / given, "text", "city") == ["a pump\n\nLeeds"]
