"""What `clean` leaves out, and what it must keep."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from termex.run.rows import Chunk, batches
from termex.terms.cleaning.cleaner import Cleaner

MESSAGE = "The router drops the connection."
FOOTER = (
    "Acme Cloud keeps your home network safe. Visit our help centre for setup guides, "
    "firmware downloads and warranty claims."
)
STORY = (
    "I ordered the doorbell in March and the courier left it in the rain. "
    "Since then the chime has been silent and the picture is foggy."
)


def cleaned(rows, size=None):
    size = size or len(rows) or 1
    chunks = [Chunk(rows[start : start + size]) for start in range(0, len(rows), size)]
    return [text for batch in Cleaner().clean(batches(chunks)) for text in batch.strings()]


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
        " On 3/4/25 9:14 AM, J. Doe wrote: Try the reset button. It is at the back.",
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
    assert words_left([f"{body} {FOOTER}" for body in bodies]) == bodies


def test_a_short_message_that_many_type_is_no_boilerplate():
    rows = ["My card was declined.", "Hi,\n\nCard Declined", f"{MESSAGE} Please help."] * 100
    assert cleaned(rows) == rows


def test_common_sentences_that_do_not_come_together_are_kept():
    pool = messages(12)
    rows = [" ".join((a, b, c)) for a in pool[:4] for b in pool[4:8] for c in pool[8:]]
    assert cleaned(rows) == rows


@pytest.mark.parametrize("copies", [2, 40])
@pytest.mark.parametrize("row", [STORY, f"Doorbell\n\n{STORY}", f"{STORY}\n\nThanks,\nAnn"])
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


def test_it_says_how_much():
    cleaner = Cleaner()
    rows = ["a" * 150, "a" * 150, "b" * 150 + "\n> " + "c" * 48]
    list(cleaner.clean(batches([Chunk(rows)])))
    assert cleaner.account() == (
        "Left out 40% of the text: copies of long rows 30%, quoted replies 10%. 1 row was a copy."
    )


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
