"""termex on Spark beside Spark ML's Tokenizer and NGram, and two executors beside one.

    python -m benchmarks.spark NLTK_DATA [--words 30000000]

Each job reads the same Parquet files. termex ranks its terms, while Spark ML only counts its
words and word pairs. Both drop what occurs once.
"""

import argparse
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pyarrow
from pyarrow import parquet
from pyspark.ml.feature import NGram, Tokenizer
from pyspark.sql import DataFrame, SparkSession, functions

import termex.spark
from benchmarks import corpus
from benchmarks.measure import best_time, print_table
from benchmarks.spark_cluster import executor_processes, local_cluster

DISTINCT_WORDS = 2_900_000  # Past this the corpus repeats, which adds no terms to shuffle.


def save(session: SparkSession, texts: list[str], folder: Path) -> DataFrame:
    """Return the texts as a table of two equal Parquet files."""
    folder.mkdir()
    half = len(texts) // 2
    for number, part in enumerate((texts[:half], texts[half:])):
        table = pyarrow.table({"text": part})
        parquet.write_table(table, folder / f"{number}.parquet", row_group_size=5000)
    return session.read.parquet(str(folder))


def extract(frame: DataFrame, score: str = "frequency") -> None:
    finish(termex.spark.extract(frame, "text", score=score))


def count_ngrams(frame: DataFrame) -> None:
    words = Tokenizer(inputCol="text", outputCol="words").transform(frame)
    pairs = NGram(n=2, inputCol="words", outputCol="pairs").transform(words)
    grams = pairs.select(functions.explode(functions.concat("words", "pairs")).alias("gram"))
    finish(grams.groupBy("gram").count().where("count >= 2"))


def finish(frame: DataFrame) -> None:
    frame.write.format("noop").mode("overwrite").save()


def shuffled_bytes(session: SparkSession) -> int:
    """Return all that the executors have written for shuffles so far."""
    context = session.sparkContext._jsc.sc()
    context.listenerBus().waitUntilEmpty()
    executors = context.statusStore().executorList(False)
    return sum(executors.apply(n).totalShuffleWrite() for n in range(executors.size()))


def hold_to_cores(session: SparkSession) -> None:
    """Give each executor one core, which its Java and its Python share. This needs Linux."""
    cores = psutil.Process().cpu_affinity()
    for core, executor in zip(cores, executor_processes(session), strict=False):
        for process in (executor, *executor.children(recursive=True)):
            for thread in process.threads():
                with suppress(psutil.NoSuchProcess):
                    psutil.Process(thread.id).cpu_affinity([core])


def release_an_executor(session: SparkSession) -> None:
    session.sparkContext._jsc.sc().killExecutor("1")
    while len(executor_processes(session)) > 1:
        time.sleep(0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="an nltk_data folder")
    parser.add_argument("--words", type=int, default=30_000_000)
    args = parser.parse_args()
    texts = corpus.rows(args.data, args.words)
    distinct = corpus.rows(args.data, min(args.words, DISTINCT_WORDS))
    words = corpus.word_count(texts)
    with TemporaryDirectory() as folder, local_cluster(2, {}) as session:
        frame = save(session, texts, Path(folder, "all"))
        small = save(session, distinct, Path(folder, "distinct"))
        for warm_up in (extract, count_ngrams, extract, count_ngrams):
            warm_up(small)

        shuffles = []
        for name, table, rows, score in (
            ("distinct", small, distinct, "frequency"),
            ("distinct", small, distinct, "tfidf"),
            ("distinct", small, distinct, "domain"),
            ("repeated", frame, texts, "frequency"),
        ):
            before = shuffled_bytes(session)
            extract(table, score)
            size = sum(len(text.encode()) for text in rows)
            per_gigabyte = (shuffled_bytes(session) - before) / size * 1000
            shuffles.append((f"{size / 1e6:,.0f} MB, {name}", score, f"{per_gigabyte:,.0f}"))

        hold_to_cores(session)
        peer = best_time(lambda: count_ngrams(frame), runs=2)
        two = best_time(lambda: extract(frame))
        tfidf = best_time(lambda: extract(frame, "tfidf"), runs=2)
        release_an_executor(session)
        one = best_time(lambda: extract(frame))

    print_table(
        f"Spark, {words:,} words, one core for each executor",
        ["Job", "Executors", "Seconds", "Words a second", "Against Spark ML"],
        [
            (job, executors, f"{seconds:.1f}", f"{words / seconds:,.0f}", f"{peer / seconds:.1f}x")
            for job, executors, seconds in (
                ("Spark ML Tokenizer + NGram", 2, peer),
                ("termex", 2, two),
                ("termex, TFIDF", 2, tfidf),
                ("termex", 1, one),
            )
        ],
    )
    print(f"\nTwo executors are {one / two:.2f}x as fast as one.")
    print_table("Shuffle", ["Text", "Score", "MB shuffled for each GB of text"], shuffles)


if __name__ == "__main__":
    main()
