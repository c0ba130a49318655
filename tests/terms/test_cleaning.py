"""What `clean` leaves out, and what it must keep."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.options import Options
from termex.run.batch import Batch
from termex.run.rows import Rows, batches
from termex.terms.cleaning.job import PieceCounts, PiecesJob, Repeats

MESSAGE = "The router drops the connection."
FOOTER = (
    "Acme Cloud keeps your home network safe. Visit our help centre for setup guides, "
    "firmware downloads and warranty claims."
)
STORY = (
    "I ordered the doorbell in March and the courier left it in the rain. "
    "Since then the chime has been silent and the picture is foggy."
)


def batches_of(rows, size=None, groups=None):
    size = size or len(rows) or 1
    cuts = [slice(start, start + size) for start in range(0, len(rows), size)]
    return list(batches(Rows(rows[cut], groups and groups[cut]) for cut in cuts))


def counted(work):
    counts = PieceCounts()
    for batch in work:
        counts.add(batch)
    return counts


def repeats_of(work):
    return Repeats(*counted(work).repeated())


def filtered(work, repeats):
    for batch in work:
        repeats.clean(batch)
    return [text for batch in work for text in batch.strings()]


def cleaned(rows, size=None, groups=None):
    work = batches_of(rows, size, groups)
    return filtered(work, repeats_of(work))


def words_left(rows):
    return [" ".join(text.split()) for text in cleaned(rows)]


def messages(count):
    return [f"The router in room {number} drops the connection." for number in range(count)]


@pytest.mark.parametrize(
    "rest",
    [
        "\n\n> Have you tried the reset button?\n> It is at the back.",
        "\n&gt; Have you tried the reset button?",
        "\n\nOn Mon, 3 Mar 2025 at 09:14, Support <help@example.com> wrote:\nTry the reset button.",
        "\nOn Tuesday, March 4, 2025, Acme Support\n<help@example.com> wrote:\n\n> Try a reset.",
        " On 3/4/25 9:14 AM, J. Doe <doe@example.com> wrote: Try the button. It is at the back.",
        "\r\n\r\n-----Original Message-----\r\nFrom: Support\r\n\r\nTry the reset button.",
        " -----Original Message----- From: Support Sent: Monday Try the reset button.",
        "\n\nFrom: Support\nSent: Monday, 3 March\nTo: Ann\nSubject: Reset\n\nTry the button.",
        "\n\n-- \nAnn Lee\nHead of Sales, Acme Ltd.\n+44 20 7946 0000",
        "\n\nBest regards,\n\nAnn Lee\nSenior account manager | Acme\nwww.example.com",
        "\nThanks,\nAnn\nBest Buy Business Desk",
        "\nThanks, Ann",
        " Kind regards, Ann Lee, Senior Account Manager, Acme",
        "\n\nSent from my iPhone",
        "\n\nCheers\nAnn\n\nGet Outlook for Android",
        "\n\nThis e-mail and any attachments are\nconfidential. Tell the sender at once.",
        "\n\nCONFIDENTIALITY NOTICE: The contents are for the addressee. Delete all copies.",
        " The information contained in this message may be privileged. Delete all copies.",
        "\n\nIf you have received this email in error, tell the sender.",
    ],
)
def test_a_convention_of_mail_is_left_out(rest):
    assert words_left([MESSAGE + rest]) == [MESSAGE]


@pytest.mark.parametrize("line_break", ["\\n", "\\r\\n", "_x000D_\n", "<br>", "<br />", "\r"])
def test_an_exports_line_breaks_are_line_breaks(line_break):
    (left,) = cleaned([line_break.join([MESSAGE, "", "Thanks,", "Ann Lee", "> An old mail."])])
    assert left == MESSAGE + 2 * line_break


@pytest.mark.parametrize(
    "text",
    [
        "Thanks, but the router still drops the connection.",
        "It broke. Thanks, Acme lost my parcel again.",
        "It broke. Best router I have had, though.",
        "It broke. Thank you for the refund.",
        "Delivery took\n>5 days",
        "On Monday I called. Your agent wrote: wait a week.",
        "It broke. On 3 March I called twice. Then your agent wrote: wait a week.",
        "It broke. Sent from my bank, the transfer never came.",
        "It broke. This email is the third that I have sent.",
        "My trip\nFrom: London\nBy train, and late",
        "It broke.\nDate: 3 March\nTo: the front desk",
        "Thanks",
    ],
)
def test_a_message_that_looks_like_one_is_kept(text):
    assert cleaned([text]) == [text]


def test_the_writers_words_below_a_quote_or_a_signature_are_kept():
    rows = [
        "Hello\nOn 3 Mar 2025, Support wrote:\n> Is it lit?\nThe lamp is red.\n> Since when?\nMay.",
        f"{MESSAGE}\n\nRegards,\nAnn Lee\n\nAlso, the bill is wrong as well.",
        f"{MESSAGE}\nThanks\nthe lamp is still red",
        f"From: Ann\nSent: Monday\nTo: Support\nSubject: Router\n\n{MESSAGE}",
        f"CAUTION: This email originated from outside the firm. {MESSAGE}",
    ]
    assert words_left(rows) == [
        "Hello The lamp is red. May.",
        f"{MESSAGE} Also, the bill is wrong as well.",
        f"{MESSAGE} the lamp is still red",
        f"Subject: Router {MESSAGE}",
        MESSAGE,
    ]


@pytest.mark.parametrize("layout", ["{}\n\n{}", "{}\n{}", "{} {}", "{1}\n{0}"])
@pytest.mark.parametrize("bodies", [messages(30), ["My card was declined.", MESSAGE] * 15])
def test_a_long_footer_leaves_every_row(layout, bodies):
    assert words_left([layout.format(body, FOOTER) for body in bodies]) == bodies


@pytest.mark.parametrize(
    "closing",
    [
        "\n\nAnn Lee\nCustomer Success Manager\nAcme Ltd",
        "\n\nAcme Cloud, the smarter way to manage your home network",
        "\n\nAcme desk. Quality service since 1999.",
        "\n\nRegards,\nAnn Lee\nConnecting people since the year of the flood",
    ],
)
def test_a_short_signature_that_many_rows_share_is_left_out(closing):
    assert words_left([body + closing for body in messages(30)]) == messages(30)


def test_a_footer_leaves_a_message_that_has_no_stop_or_line_break():
    bodies = [*messages(20), "My café has no signal", "It broke. No signal"]
    rows = [f"{body} {FOOTER}" for body in bodies]
    assert words_left(rows) == bodies
    assert words_left(rows[::-1]) == bodies[::-1]


def test_each_of_two_footers_leaves_such_a_message():
    other = FOOTER.replace("home network", "office data").replace("warranty", "billing")
    bodies = [*messages(40), "No signal", "No light"]
    rows = [f"{body} {(FOOTER, other)[number % 2]}" for number, body in enumerate(bodies)]
    assert words_left(rows) == bodies


def test_a_short_message_that_many_type_is_no_boilerplate():
    rows = ["My card was declined.", "Hi,\n\nCard Declined", f"{MESSAGE} Please help."] * 100
    assert cleaned(rows) == rows


def test_common_sentences_that_do_not_come_together_are_kept():
    pool = messages(12)
    rows = [" ".join((a, b, c)) for a in pool[:4] for b in pool[4:8] for c in pool[8:]]
    assert cleaned(rows) == rows


@pytest.mark.parametrize("copies", [2, 40])
@pytest.mark.parametrize(
    "row", [STORY, f"Doorbell\n\n{STORY}", f"{MESSAGE}\n\n{STORY}", f"{STORY}\n\nThanks,\nAnn"]
)
def test_a_long_row_counts_once(row, copies):
    first, *others = words_left([row] * copies)
    assert STORY in first
    assert others == [""] * (copies - 1)


def test_a_sentence_that_two_rows_share_is_kept():
    rows = [f"{body} {STORY}" for body in messages(2)]
    assert cleaned(rows) == rows


def test_a_paragraph_that_one_row_repeats_is_kept():
    rows = [f"{STORY}\n\n{STORY}"]
    assert cleaned(rows) == rows


@pytest.mark.parametrize("others", [1, 10])
def test_the_copy_that_stays_is_in_the_row_where_it_comes_first(others):
    rows = [f"{body}\n\n{STORY}" for body in messages(others)]
    assert words_left([*rows, STORY]) == [*messages(others), STORY]


def test_a_message_stays_where_it_stands_alone():
    rows = [STORY] * 9 + [f"{STORY}\n\n{body}" for body in messages(20)]
    assert words_left(rows) == [STORY, *[""] * 8, *messages(20)]


def test_a_message_stays_though_a_shorter_row_opens_as_it_does():
    opening = STORY.partition(" Since")[0]
    assert words_left([STORY] * 30 + [opening]) == [STORY, *[""] * 29, opening]


def test_one_copy_stays_where_copies_differ_in_their_quotes():
    for body in messages(20):
        rows = [f"{STORY} {body}", f"> An old mail.\n{STORY} {body}"]
        assert sorted(words_left(rows)) == ["", f"{STORY} {body}"]


def test_it_says_how_much():
    (batch,) = batches_of(["a" * 150, "a" * 150, "b" * 149 + ".\n> " + "C" * 48])
    assert repeats_of([batch]).clean(batch) == {
        "own": 300,
        "copies of long rows": 150,
        "quoted replies": 50,
        "copies": 1,
    }


def test_it_says_how_much_of_each_other_kind():
    notice = "If you have received this email in error, tell the sender."
    (batch,) = batches_of([f"{body}\n{FOOTER}\nThanks,\nAnn\n{notice}" for body in messages(10)])
    assert repeats_of([batch]).clean(batch) == {
        "own": len("".join(messages(10))),
        "repeated paragraphs": 10 * (len(FOOTER) - 1),
        "signatures": 10 * len("Thanks,Ann"),
        "disclaimers": 10 * len(notice),
    }


def test_counts_hold_little_and_repeats_only_what_is_repeated():
    counts = counted(batches_of(messages(1000)))
    assert len(counts) == 24_000
    assert len(pickle.dumps(Repeats(*counts.repeated()))) < 200


def test_threads_share_the_repeats():
    rows = [f"{body}\n\n{FOOTER}" for body in messages(5000)]
    work = batches_of(rows, 100)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(repeats_of(work).clean, work))
    assert [text.strip() for batch in work for text in batch.strings()] == messages(5000)


def test_batches_make_no_difference_to_a_long_input():
    chance = random.Random(0)
    rows = [
        f"Lamp {number} is red. Fan {number} is loud. " + chance.choice(["", FOOTER, STORY])
        for number in range(70_000)
    ]
    rows += [STORY + " Again.", "x" * 200, *rows[:3], *messages(60_000), "x" * 200]
    whole = cleaned(rows)
    assert whole == cleaned(rows, 777)
    assert not any("Acme" in text for text in whole)
    assert [text for text in whole if text.startswith("x")] == ["x" * 200]


PARTS = [
    FOOTER,
    MESSAGE,
    "é😀",
    "\n",
    "\n\n",
    "> ",
    "Thanks,",
    "Ann",
    " ",
    "--",
    "\\",
    "<br",
    "_",
    ". ",
]


@given(st.lists(st.lists(st.sampled_from(PARTS)).map("".join), max_size=8))
def test_what_is_left_keeps_its_offsets(rows):
    for row, left in zip(rows, cleaned(rows), strict=True):
        assert len(left) <= len(row)
        assert all(mine in (given, "\n") for mine, given in zip(left, row, strict=False))


SENTENCES = [FOOTER, STORY, *STORY.split(". "), *messages(2), "No signal", "Ann Lee", "> Old"]
ROW = st.lists(
    st.tuples(st.sampled_from(SENTENCES), st.sampled_from([" ", "\n", "\n\n"])), max_size=4
).map(lambda parts: "".join(map("".join, parts)))
# Each row comes several times, so that some pieces are in many.
ROWS = st.lists(st.tuples(ROW, st.integers(1, 6)), max_size=10).map(
    lambda pairs: [row for row, copies in pairs for _ in range(copies)]
)


@given(ROWS, st.randoms(use_true_random=False), st.integers(1, 9))
def test_the_order_of_rows_and_their_batches_make_no_difference(rows, chance, size):
    def outcome(records, size):
        texts, groups = [text for text, _ in records], [group for _, group in records]
        return sorted(zip(records, cleaned(texts, size, groups), strict=True))

    records = [(row, chance.choice("abc")) for row in rows]
    assert outcome(chance.sample(records, len(records)), size) == outcome(records, None)


@given(ROWS, st.randoms(use_true_random=False), st.integers(1, 9), st.sampled_from([1, 2, 7, 70]))
def test_merging_and_dealing_into_shares_make_no_difference(rows, chance, size, count):
    def shuffled(parts):
        return pickle.loads(pickle.dumps(chance.sample(parts, len(parts))))

    def merged(parts):
        whole = PieceCounts()
        for part in shuffled(parts):
            whole.absorb(part)
        return whole

    job, work = PiecesJob(Options()), batches_of(rows, size)
    dealt = [job.shares(counted([batch]), count) for batch in work or [Batch()]]
    shares = [job.result(merged(parts)) for parts in zip(*dealt, strict=True)]
    (repeats,) = shuffled([Repeats(*job.join(shuffled(shares)))])
    assert filtered(work, repeats) == cleaned(rows)


def test_every_call_takes_clean_and_says_how_much():
    rows = [f"{FOOTER} Café\n{body}" for body in messages(30)]
    rows = [row.replace("Café", "Café 😀") + "\n> The old modem" for row in rows]
    with pytest.warns(UserWarning, match=r"Left out \d+% of the text"):
        terms = termex.extract(rows, clean=True)
    assert terms == termex.extract(messages(30))
    with pytest.warns(UserWarning, match="Left out"):
        assert termex.describe(rows, clean=True) == termex.describe(messages(30)) != []
    with pytest.warns(UserWarning, match="Left out"):
        assert set(termex.lookup(rows, ["router", "modem"], clean=True).terms) == {"router"}
    with pytest.warns(UserWarning, match="Left out"):
        found = termex.locate(rows, clean=True)
    assert {rows[row][start:end] for row, _, start, end in found} == set(
        termex.locate(messages(30)).terms
    )
