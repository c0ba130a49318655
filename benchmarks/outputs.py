"""Writing terms by row, beside pandas: python -m benchmarks.outputs DATA_FOLDER

DATA_FOLDER holds messages/banking77.csv. The database servers are started if they are installed.
"""

import csv
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import duckdb
import sqlalchemy as sa

import termex
from benchmarks.measure import best_time, print_table
from tests.databases import new_database
from tests.mariadb_server import find_mariadb, running_mariadb
from tests.postgres_server import find_postgres, running_postgres

ROWS = 50_000
PANDAS = {
    "a.csv": lambda frame, path: frame.to_csv(path, index=False),
    "a.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "a.parquet": lambda frame, path: frame.to_parquet(path),
    "a.xlsx": lambda frame, path: frame.to_excel(path, index=False, engine="xlsxwriter"),
}


def to_sql(frame, url: str) -> None:
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        connection.exec_driver_sql("DROP TABLE IF EXISTS theirs")
        frame.to_sql("theirs", connection, index=False)


def register(frame, url: str) -> None:
    with duckdb.connect(url.removeprefix("duckdb:///")) as connection:
        connection.register("frame", frame).execute("CREATE OR REPLACE TABLE theirs AS FROM frame")


def main(data: Path) -> None:
    with (data / "messages" / "banking77.csv").open(encoding="utf-8", newline="") as file:
        messages = [row["text"] for row in csv.DictReader(file)]
    found = termex.extract(messages * (ROWS // len(messages) + 1), per_row=True)[:ROWS]
    rows = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        targets = {name[1:]: (folder / name, write) for name, write in PANDAS.items()}
        targets["SQLite"] = f"sqlite:///{folder / 'a.db'}", to_sql
        targets["DuckDB"] = f"duckdb:///{folder / 'a.duckdb'}", register
        for name, program, run in (
            ("PostgreSQL", find_postgres(), running_postgres),
            ("MariaDB", find_mariadb(), running_mariadb),
        ):
            if program:
                targets[name] = new_database(stack.enter_context(run(program))), to_sql
        for name, (target, write) in targets.items():
            ours = best_time(partial(found.save, target, overwrite=True), runs=2)
            theirs = best_time(lambda w=write, t=target: w(found.to_pandas(), t), runs=2)
            rows.append((name, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x"))
    print_table(f"Saving {len(found):,} rows", ["Output", "termex, s", "pandas, s", "Ratio"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
