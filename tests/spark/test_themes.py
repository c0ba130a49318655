import termex as library
from tests.cli.running import TICKETS, termex_fixture  # noqa: F401
from tests.spark.test_terms import ROWS

TEXTS = [text for *_, text in ROWS]


def test_a_frame_gets_the_labels_of_one_process(spark):
    rows = [(n, text, n % 5) for n, text in enumerate(TEXTS)]
    frame = spark.createDataFrame(rows, "id long, `the.text` string, stars int").repartition(4)
    local = library.themes(TEXTS, rating=[stars for *_, stars in rows])
    found = library.spark.themes(frame, "the.text", rating="stars")
    assert [(*line[:4], line[5]) for line in found.collect()] == [(*t[:4], t[5]) for t in local]
    for codebook in (None, found, local):
        labelled = library.spark.themes(frame, "the.text", codebook=codebook, per_row=True)
        assert labelled.columns == ["id", "the.text", "stars", "Theme", "Because"]
        assert [row.Theme for row in sorted(labelled.collect())] == local.labels


def test_the_command_labels_the_same_rows(spark, termex):
    command = "themes", TICKETS, "--where", "opened>=2025-06", "--per-row"
    if hasattr(spark, "_jsc"):  # The command cannot share a session of Spark Connect.
        assert termex(*command, "--spark", "local").rows == termex(*command).rows
