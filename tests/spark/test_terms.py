import csv
import random
import threading
import time
from itertools import cycle

import pytest

import termex
from termex.errors import NotFoundError, OptionError, RowTypeError
from termex.options import MODES, SCORES
from tests.cli.running import TICKETS


def make_rows():
    """Tickets whose terms have many spellings, so that the order of rows shows."""
    chance = random.Random(0)
    with TICKETS.open(encoding="utf-8") as file:
        tickets = [(row["product"], row["text"]) for row in csv.DictReader(file)]
    tickets += [(None, None), ("Hub", " "), *[(None, "The café has a naïve 😀 router.")] * 2]
    chance.shuffle(tickets)
    cases = (str, str, str.upper, str.title)
    return [
        (number, product, text and chance.choice(cases)(text))
        for number, (product, text) in enumerate(tickets)
    ]


ROWS = make_rows()
TEXTS = [text for _, _, text in ROWS]
PRODUCTS = [product for _, product, _ in ROWS]


@pytest.fixture(scope="module")
def frame(spark):
    rows = spark.createDataFrame(ROWS, "id long, product string, text string")
    return rows.repartitionByRange(3, "id").sortWithinPartitions("id").cache()


def rows_of(frame):
    return [tuple(row) for row in frame.collect()]


@pytest.mark.parametrize(("mode", "score"), list(zip(cycle(MODES), SCORES)))
def test_equals_one_process(frame, mode, score):
    expected = termex.extract(TEXTS, mode=mode, score=score)
    result = termex.spark.extract(frame, "text", mode=mode, score=score)
    assert result.dtypes == [("Term", "string"), ("Score", "double")]
    assert len(expected) > 10
    assert rows_of(result) == list(expected)


def test_options_reach_the_executors(spark, frame, tmp_path):
    dictionary = tmp_path / "words.txt"
    dictionary.write_text("after: noun\n")
    options = {"threshold": 1, "max_length": 2, "case_sensitive": True, "ascii_only": True}
    expected = termex.extract(TEXTS, exclude=["battery"], dictionary=dictionary, **options)
    exclude = spark.sql("select 'battery'")
    result = termex.spark.extract(frame, "TEXT", exclude=exclude, dictionary=dictionary, **options)
    dictionary.unlink()
    assert rows_of(result) == list(expected)


@pytest.mark.parametrize("partitions", [1, 7])
def test_order_by_picks_the_spelling_with_any_partitioning(frame, partitions):
    scattered = frame.repartition(partitions).sortWithinPartitions("text")
    result = termex.spark.extract(scattered, "text", score="tfidf", order_by="id")
    assert rows_of(result) == list(termex.extract(TEXTS, score="tfidf"))


def test_order_by_several_columns_with_ties(frame):
    ordered = sorted(ROWS, key=lambda row: (row[1] or "", -(row[0] // 50)))
    expected = termex.extract([text for _, _, text in ordered])
    assert expected != termex.extract(TEXTS)
    order = ["product", -(frame.id / 50).cast("long")]
    assert rows_of(termex.spark.extract(frame, "text", order_by=order)) == list(expected)


def test_the_frames_own_order(frame):
    result = termex.spark.extract(frame.orderBy(-frame.id), "text")
    assert rows_of(result) == list(termex.extract(TEXTS[::-1]))


@pytest.mark.parametrize("options", [{"score": "tfidf"}, {"score": "domain"}, {"against": "rest"}])
def test_groups(frame, options):
    groups = termex.extract(TEXTS, by=PRODUCTS, **options)
    result = termex.spark.extract(frame, "text", by="product", **options)
    assert result.columns == ["product", "Term", "Score"]
    names = sorted(groups, key=lambda name: name or "")
    assert rows_of(result) == [(name, *pair) for name in names for pair in groups[name]]


def test_against_another_frame(frame):
    here, there = frame.where("id < 100"), frame.where("id >= 100")
    expected = termex.extract(TEXTS[:100], against=TEXTS[100:])
    assert rows_of(termex.spark.extract(here, "text", against=there)) == list(expected) != []
    with pytest.raises(Exception, match="compare against has no words"):
        termex.spark.extract(here, "text", against=frame.where("id < 0")).collect()


def test_a_task_hands_on_its_counts_when_it_holds_too_many(spark):
    """Of three rounds of text, the first has enough terms to go alone, and the others merge."""
    rare = "array_join(transform(sequence(1, 420000), n -> 'the cable' || n), ', ')"
    big = spark.range(111, numPartitions=1).selectExpr(
        f"case id when 0 then 'The Router, ' || {rare} when 40 then 'A router, a Fan' "
        "else if(id < 40, 'A router', 'A router, a fan') end || repeat(' ', 500000) as text"
    )
    found = termex.spark.extract(big, "text", ssis=True)  # which shows the first spelling
    assert rows_of(found) == [("Router", 111), ("Fan", 71)]


def test_a_call_of_two_passes_leaves_no_stale_text_for_the_next(spark, tmp_path):
    def terms(**options):
        return rows_of(termex.spark.extract(spark.read.text(str(tmp_path)), "value", **options))

    (tmp_path / "a.txt").write_text("The router is hot.\nA router failed.\n")
    assert terms(clean=True) == [("router", 2)]
    (tmp_path / "b.txt").write_text("The printer is hot.\nA printer failed.\n")
    assert terms() == terms(clean=True) == [("printer", 2), ("router", 2)]


def test_no_text(frame):
    assert termex.spark.extract(frame, "id").collect() == []
    assert termex.spark.extract(frame.where("id < 0"), "text", score="domain").collect() == []


def test_lookup_passes_other_columns_through(frame):
    terms = ["battery", "Motion alerts", "café"]
    odd = frame.select("text", frame.id.alias("row.id"), frame.product.alias("term"))
    result = termex.spark.lookup(odd, "text", terms)
    assert result.columns == ["Term", "Frequency", "row.id", "term_2"]
    expected = [(term, n, row, PRODUCTS[row]) for row, term, n in termex.lookup(TEXTS, terms)]
    assert rows_of(result) == expected != []


def test_per_row(frame):
    result = termex.spark.extract(frame.drop("product"), "text", per_row=True)
    expected = termex.extract(TEXTS, per_row=True)
    assert rows_of(result) == [(term, n, row) for row, term, n in expected]


def test_mistakes_are_refused_before_any_job(frame):
    with pytest.raises(NotFoundError, match="id, product, text"):
        termex.spark.extract(frame, "txt")
    with pytest.raises(RowTypeError, match="array<string>, not text"):
        termex.spark.extract(frame.selectExpr("array(text) as text"), "text")
    with pytest.raises(RowTypeError, match="Spark DataFrame, not list"):
        termex.spark.lookup(TEXTS, "text", ["battery"])
    for options in ({"mode": "verbs"}, {"against": "rest"}, {"per_row": True, "by": "product"}):
        with pytest.raises(OptionError):
            termex.spark.extract(frame, "text", **options)


def test_an_executor_killed_in_mid_job_changes_nothing(classic, spark, frame, tmp_path):
    """It dies with finished tasks' counts on its disk, and with another task under way."""
    from benchmarks.spark_cluster import executor_processes

    stalled, killed = tmp_path / "stalled", []

    def stall_once(batches):
        import psutil
        from pyspark import TaskContext

        for batch in batches:
            yield batch
            if TaskContext.get().partitionId() == 5 and not stalled.exists():
                java = next(p for p in psutil.Process().parents() if p.name() == "java")
                (tmp_path / "draft").write_text(str(java.pid))
                (tmp_path / "draft").rename(stalled)
                java.wait(60)

    def kill():
        deadline = time.monotonic() + 60
        while not stalled.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        for process in executor_processes(spark):
            if process.pid == int(stalled.read_text()):
                process.kill()
                killed.append(process)

    rows = spark.createDataFrame(spark.sparkContext.parallelize(ROWS, 6), frame.schema)
    killer = threading.Thread(target=kill)
    killer.start()
    result = termex.spark.extract(rows.mapInArrow(stall_once, rows.schema), "text", score="tfidf")
    found = rows_of(result)
    killer.join()
    assert len(killed) == 1
    assert found == list(termex.extract(TEXTS, score="tfidf"))


def test_groups_are_trimmed_and_an_empty_one_is_missing(spark):
    rows = [(group, "The seal leaks.") for group in ("pump", " pump\xa0\n", "", " ", None)]
    found = termex.spark.extract(
        spark.createDataFrame(rows, "kind string, text string"), "text", by="kind"
    )
    assert set(map(tuple, found.collect())) == {("pump", "seal", 2), (None, "seal", 3)}
