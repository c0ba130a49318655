"""termex beside ts_stat, inside PostgreSQL: python -m benchmarks.postgres DATA_FOLDER

DATA_FOLDER is NLTK's data. The benchmark starts a server of its own, with the default settings.
"""

import os
import sys
from pathlib import Path

import psycopg

from benchmarks import corpus
from benchmarks.measure import best_time, print_table
from termex.postgres.installation import run_script
from termex.postgres.script import install_script
from tests.postgres_server import find_postgres, readable_termex, running_postgres

TS_STAT = "ts_stat('SELECT to_tsvector(''{}'', body) FROM texts')"
EXTRACT = "termex.extract('SELECT body FROM texts', score => '{}')"
SHARES = """termex.rank(ARRAY(
    SELECT termex.tally(body, id) FROM texts WHERE abs(id % 2) = 0
    UNION ALL SELECT termex.tally(body, id) FROM texts WHERE abs(id % 2) = 1))"""
# A name, a source of rows, and max_parallel_workers_per_gather. The first is the peer.
CONTENDERS = (
    ("ts_stat, english", TS_STAT.format("english"), 2),
    ("ts_stat, simple (no stemming)", TS_STAT.format("simple"), 2),
    ("termex.extract", EXTRACT.format("frequency"), 2),
    ("termex.extract, domain score", EXTRACT.format("domain"), 2),
    ("termex.extract, one thread", EXTRACT.format("frequency"), 0),
    ("termex.tally, two shares", SHARES, 2),
)


def compare(connection: psycopg.Connection, title: str, texts: list[str]) -> None:
    connection.execute("DROP TABLE IF EXISTS texts; CREATE TABLE texts (id bigint, body text)")
    with connection.cursor().copy("COPY texts FROM STDIN") as copy:
        for row in enumerate(texts):
            copy.write_row(row)
    connection.execute("VACUUM ANALYZE texts")
    words = corpus.word_count(texts)
    times = {}
    for name, source, workers in CONTENDERS:
        connection.execute(f"SET max_parallel_workers_per_gather = {workers}")
        query = f"SELECT count(*) FROM {source}"
        times[name] = best_time(lambda query=query: connection.execute(query), runs=2)
    peer = times[CONTENDERS[0][0]]
    print_table(
        f"{title}: {len(texts):,} rows, {words:,} words, {os.cpu_count()} cores",
        ["Query", "Seconds", "Words a second", "Speed"],
        [(name, f"{s:.3f}", f"{words / s:,.0f}", f"{peer / s:.1f}x") for name, s in times.items()],
    )


def main(data: Path) -> None:
    with running_postgres(find_postgres()) as url, readable_termex() as folder:
        run_script(url, install_script(str(folder)))
        with psycopg.connect(url.replace("+psycopg", ""), autocommit=True) as connection:
            compare(connection, "A small table", corpus.short_rows(data, 3_000))
            compare(connection, "Short rows", corpus.short_rows(data, 100_000))
            compare(connection, "Documents", corpus.rows(data, 3_000_000))
            plan = connection.execute(f"EXPLAIN (ANALYZE, COSTS OFF) SELECT * FROM {SHARES}")
            print("\n```text", *(line for (line,) in plan), "```", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
