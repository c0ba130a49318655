import csv
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_mutual_info_score

import termex
from termex.errors import InputError, OptionError
from termex.terms.themes import sample

TABLE = pd.read_csv(Path(__file__).parents[2] / "examples" / "tickets.csv")
TICKETS = TABLE.text.fillna("").tolist()
CODEBOOK = {
    "Delivery": ["parcel", "not arrived", "courier"],
    "Billing": "invoice, charged twice, refund",
    "Praise": ["happy", "helpful"],
    "Access": ["log in", "password"],
}
SUBJECTS = {
    "refund": ["My refund is late", "I am waiting for a refund", "The refund never came"],
    "battery": ["The battery drains", "The battery life is short", "The battery died"],
    "password": ["I forgot my password", "The password reset fails", "My password is refused"],
    "parcel": ["The parcel is damaged", "The courier lost my parcel", "My parcel is wet"],
    "waiter": ["The waiter was rude", "Our waiter ignored us", "A slow waiter served us"],
}
ENDINGS = ["", " again", " today", ", sadly", " this week", ", please help", " as usual", "!"]
PLANTED = [
    (s, start + end) for s, starts in SUBJECTS.items() for start in starts for end in ENDINGS
]


@pytest.fixture(scope="module")
def found():
    return termex.themes(TICKETS)


def labels(rows, codebook=CODEBOOK, **options):
    return termex.themes(rows, codebook=codebook, **options).labels


def test_the_result_is_largest_first_with_other_last(found):
    assert list(found.to_dict()) == ["Theme", "Rows", "Share", "Terms", "Example"]
    assert 5 <= len(found) - 1 <= 20 and found.themes[-1] == "Other"
    assert found.rows[:-1] == sorted(found.rows[:-1], reverse=True)
    assert sum(found.shares) == pytest.approx(1) and found.shares[-1] < 0.25
    assert dict(zip(found.themes, found.rows, strict=True)) == Counter(filter(None, found.labels))
    assert [label is None for label in found.labels] == [not text.strip() for text in TICKETS]


def test_names_are_short_distinct_and_of_the_text(found):
    assert {"firmware update", "verification code", "motion alerts"} <= set(found.themes)
    assert len(set(map(str.casefold, found.themes))) == len(found)
    assert all(1 <= len(name.split()) <= 4 for name in found.themes)


def test_an_example_is_a_row_of_its_theme(found):
    rows = {
        " ".join(text.split()): label for text, label in zip(TICKETS, found.labels, strict=True)
    }
    assert [rows[example] for example in found.examples] == found.themes


@pytest.mark.parametrize("top", [None, 5])
def test_planted_subjects_are_found(top):
    subjects, rows = zip(*PLANTED, strict=True)
    assert adjusted_mutual_info_score(subjects, termex.themes(rows, top).labels) > 0.95


@pytest.mark.parametrize("top", [1, 3, 40])
def test_top_is_the_number_of_themes(top):
    assert len(termex.themes(TICKETS, top)) == top + 1


def test_few_themes_do_not_take_in_strangers():
    themes = termex.themes(TICKETS, 5, clean=True)
    assert themes.shares[-1] > 0.15


def test_short_answers_that_repeat_are_themes():
    rows = ["Too expensive"] * 40 + ["Slow delivery"] * 30 + ["Rude staff"] * 20
    assert termex.themes(rows).rows == [40, 30, 20, 0]


def test_a_much_copied_row_does_not_join_strangers():
    copied = ["My invoice is wrong.", "My parcel is late.", "The screen is cracked."]
    varied = ["The login page is broken for user {}.", "The power outage hit street {}."]
    rows = [*copied * 150, *(text.format(n) for text in varied for n in range(150))]
    assert termex.themes(rows).rows == [150] * 5 + [0]


def test_a_time_of_day_in_a_greeting_is_no_evidence():
    rows = [f"Good morning, {row}" for row in SUBJECTS["refund"] * 20] + TICKETS[:60]
    found = termex.themes([row for row in rows if "morning" not in row[12:]])
    assert "morning" not in " ".join(found.terms)


def test_the_order_of_rows_and_the_threads_change_nothing(monkeypatch):
    monkeypatch.setattr(sample, "SIZE", 400)
    rows = [f"{text} Ref {n}." for n, text in enumerate(TICKETS * 8)]
    shuffled = random.Random(0).sample(rows, len(rows))
    one, other = termex.themes(rows, threads=1), termex.themes(iter(shuffled), threads=3)
    assert [line[:4] for line in one] == [line[:4] for line in other]
    assert dict(zip(rows, one.labels, strict=True)) == dict(
        zip(shuffled, other.labels, strict=True)
    )


def test_the_threads_of_numpy_change_nothing(found):
    script = "import pickle, sys, termex\nrows = pickle.load(sys.stdin.buffer)\n"
    script += "pickle.dump(termex.themes(rows), sys.stdout.buffer)"
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-c", script]
    output = subprocess.check_output(command, input=pickle.dumps(TICKETS), env=environment)
    assert pickle.loads(output) == found


@pytest.mark.parametrize("letter", ["RT @shop: {1}", "Dear team, this is customer {0}. {1}"])
def test_retweets_and_form_letters_do_not_crowd_out_the_rest(letter):
    subjects, rows = zip(*PLANTED, strict=True)
    body = "Under the consumer act I demand that you delete the disputed entry from my file."
    themes = termex.themes([*rows, *(letter.format(n, body) for n in range(3000))], 6)
    assert adjusted_mutual_info_score(subjects, themes.labels[: len(rows)]) > 0.9
    assert len(set(themes.labels[len(rows) :])) == 1


def test_a_much_copied_row_is_in_the_sample_of_a_large_input(monkeypatch):
    monkeypatch.setattr(sample, "SIZE", 300)
    rows = [f"{text} Ref {n}." for n, text in enumerate(TICKETS * 10)]
    themes = termex.themes([*rows, *["The volcano erupted near the vineyard."] * 5000])
    assert themes.labels[-1] == themes.themes[0] != "Other"
    assert "volcano" in themes.terms[0]


def test_a_long_row_is_labelled_by_all_of_it():
    row = "We walked through the old town and looked at the churches. " * 200 + "I want a refund."
    assert labels([row + " The invoice is wrong."]) == ["Billing"]


def test_exclude_keeps_a_term_out_of_the_names_and_the_lists():
    themes = termex.themes(TICKETS, exclude=["firmware", "verification code", "drop"])
    shown = " ".join([*themes.themes, *themes.terms]).lower()
    assert not any(term in shown for term in ("firmware", "verification code", "dropp", "drops"))
    assert labels(["Where is the refund?"], exclude="refunds") == ["Other"]


def test_masks_handles_and_greetings_are_no_evidence():
    rows = [f"Hi @HelpDesk, XXXX here, thanks guys. {text} {{{{name}}}}" for _, text in PLANTED]
    words = " ".join(termex.themes(rows).terms).lower().replace(",", " ").split()
    assert not {"hi", "helpdesk", "xxxx", "thanks", "guys", "name"} & set(words)


def test_a_name_keeps_the_negation_of_its_rows():
    denied = ["The voucher has not arrived", "My voucher never arrived", "No voucher has arrived"]
    rows = [text for _, text in PLANTED] + [start + end for start in denied for end in ENDINGS]
    name = termex.themes(rows).labels[-1]
    assert name == "voucher" or {"not", "never", "no"} & set(name.split())


@pytest.mark.parametrize(
    ("row", "theme"),
    [
        ("Both parcels were wet.", "Delivery"),
        ("It still hasn’t arrived.", "Delivery"),
        ("It never arrives.", "Delivery"),
        ("You keep charging me twice.", "Billing"),
        ("I cannot login.", "Access"),
        ("I logged in and saw nothing.", "Access"),
        ("The package was left outside.", "Delivery"),
        ("I am happy.", "Praise"),
        ("I am not happy.", "Other"),
        ("They were not very helpful.", "Other"),
        ("The volcano erupted.", "Other"),
        ("?!", "Other"),
        ("  ", None),
        (None, None),
    ],
)
def test_how_terms_match(row, theme):
    assert labels([row]) == [theme]


@pytest.mark.parametrize(
    ("one", "other", "row"),
    [
        ("works, easy", "broken, faulty, not work", "It never works."),
        ("recommend, great", "awful, not recommend", "I would not recommend it."),
        ("turn on", "turn off", "It won't turn off."),
        ("over budget", "under budget", "We came in under budget."),
        ("IT support", "IT", "The IT team is slow."),
        ("comment", "none", "None."),
    ],
)
def test_opposites_and_small_words_are_told_apart(one, other, row):
    assert labels([row], {"One": one, "Other one": other}) == ["Other one"]


def test_denied_praise_is_no_praise():
    assert labels(["I do not recommend it.", "It is filthy."], {"A": "recommend, clean"}) == 2 * [
        "Other"
    ]


def test_a_name_judges_only_if_its_rows_agree():
    staff = ["The staff were helpful", "Such helpful staff", "The staff were rude"]
    rows = [text for s, text in PLANTED if s != "waiter"] + [a + b for a in staff for b in ENDINGS]
    assert "helpful" not in termex.themes(rows, 5).labels[-1]


def test_names_may_be_a_column_or_pairs():
    assert labels(["a parcel"], pd.Series(["refund", "parcel"], index=[7, 3])) == ["parcel"]
    assert labels(["a parcel"], [("Post", ["parcel"])]) == ["Post"]
    with pytest.raises(TypeError, match="codebook must be"):
        labels(["a parcel"], [{"Theme": "Post", "Terms": "parcel"}])


def test_too_few_rows_to_learn_from_are_still_labelled():
    with pytest.warns(UserWarning, match="Learning takes 30 rows"):
        assert labels(["a parcel"], learn=True) == ["Delivery"]


def test_the_first_terms_count_most():
    codebook = {"One": "router, modem, cable", "Two": "cable, antenna, router"}
    assert labels(["the router", "the cable"], codebook) == ["One", "Two"]


@given(st.lists(st.integers(0, len(TICKETS) - 1), min_size=1, max_size=40))
def test_a_codebook_gives_the_same_labels_on_any_subset_in_any_order(found, places):
    themes = termex.themes([TICKETS[n] for n in places], codebook=found)
    assert themes.labels == [found.labels[n] for n in places]
    assert sum(themes.shares) == pytest.approx(float(any(themes.labels)))


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.text() | st.sampled_from(TICKETS), max_size=40))
def test_any_rows_get_a_label_each(rows):
    assert set(labels(rows, learn=False)) <= {*CODEBOOK, "Other", None}
    try:
        assert len(termex.themes(rows * 3).labels) == 3 * len(rows)
    except InputError as error:
        assert "rows" in str(error)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet", "avro"])
def test_a_saved_result_is_a_codebook(found, suffix, tmp_path):
    found.save(tmp_path / f"themes.{suffix}")
    assert labels(TICKETS, tmp_path / f"themes.{suffix}") == found.labels


def test_a_codebook_may_be_a_table_in_memory_or_a_database(found, tmp_path):
    found.save(url := f"sqlite:///{tmp_path}/shop.db")
    lower = found.to_pandas().rename(columns=str.lower)
    for codebook in (url, lower, found.to_polars(), found.to_arrow(), found.to_dict(), list(found)):
        assert labels(TICKETS, codebook) == found.labels


def test_a_codebook_that_excel_saved_again_reads_the_same(found, tmp_path):
    with (path := tmp_path / "again.csv").open("w", encoding="cp1252", newline="") as file:
        lines = [("Our reasons",), (), ("THEME ", "terms", "Rows")]
        lines += [(line.theme, line.terms, "10,5") for line in reversed(found)]
        csv.writer(file, delimiter=";").writerows([*lines, ("", "", "")])
    assert labels(TICKETS, path) == found.labels


def test_renaming_changes_no_label_and_one_name_merges(found):
    names = {name: f"battery {n}" for n, name in enumerate(found.themes[:-1])}
    names |= {found.themes[1]: "Battery 0", "Other": "Other", None: None}
    table = found.to_pandas().assign(Theme=lambda table: table.Theme.map(names))
    merged = termex.themes(TICKETS, codebook=table)
    assert merged.labels == [names[n] and names[n].replace("Batt", "batt") for n in found.labels]
    assert merged.rows[0] == found.rows[0] + found.rows[1]
    assert labels(TICKETS, merged) == merged.labels


def test_a_name_is_evidence_on_a_line_with_no_terms():
    rows = ["My card has not arrived.", "The flight was late.", "I want a refund."]
    assert labels(rows, ["card_arrival", "LateFlight", "Refunds"]) == [
        "card_arrival",
        "LateFlight",
        "Refunds",
    ]
    assert labels(rows[2:], {"Refunds": "volcano"}) == ["Other"]


def test_a_name_that_can_match_nothing_is_kept_with_a_warning():
    with pytest.warns(UserWarning, match='entry 1: "yes" can match no row'):
        assert termex.themes(["a refund"], codebook=["yes", "refund"]).rows == [1, 0, 0]


def test_learn_keeps_names_and_terms_and_gains_accuracy():
    names = {"Billing": "invoice", "Router": "router", "Doorbell": "doorbell, chime"}
    names |= {"Thermostat": "thermostat", "Robot vacuum": "vacuum", "Mobile app": "app"}
    plain, learned = (termex.themes(TICKETS, codebook=names, learn=n) for n in (False, True))
    assert all(line.terms.startswith(names[line.theme] + ", ") for line in learned[:-1])
    before, after = ((TABLE["product"] == each.labels).mean() for each in (plain, learned))
    assert after > before + 0.2
    assert labels(TICKETS, learned) == learned.labels


def test_groups_share_one_codebook(found):
    groups = termex.themes(TABLE.text, by=TABLE["product"]).to_pandas()
    assert list(groups.columns[:2]) == ["Group", "Theme"]
    assert len(groups) == TABLE["product"].nunique(dropna=False) * len(found)
    expected = Counter(zip(TABLE["product"], found.labels, strict=True))
    assert all(expected[line.Group, line.Theme] == line.Rows for line in groups.itertuples())
    assert groups.groupby("Group").Share.sum().tolist() == pytest.approx([1] * 6)
    assert labels(TICKETS, groups) == found.labels


def test_periods_come_in_order():
    dates = pl.Series(TABLE.opened[::-1]).str.to_date()
    themes = termex.themes(TICKETS[::-1], 3, by=dates, every="quarter")
    assert themes.groups == [f"2025-Q{n}" for n in (1, 2, 3, 4) for _ in range(4)]


def test_rating_is_the_mean_of_the_rows_that_have_one():
    rows = ["a parcel", "the parcel", "my parcel", "a refund", ""]
    with pytest.warns(UserWarning, match="1 row has no number for a rating"):
        themes = termex.themes(rows, codebook=CODEBOOK, rating=["4 stars", 1.5, None, "2,5", 5])
    assert themes.to_dict()["Rating"] == [2.75, 2.5, None, None, None]


def test_ratings_are_matched_by_index():
    rows, ratings = pd.Series(["a parcel", "a refund"]), pd.Series([1, 5], index=[1, 0])
    assert termex.themes(rows, codebook=CODEBOOK, rating=ratings).ratings[:2] == [5, 1]


def test_a_chart_has_each_share(found):
    axes = found.plot(title="Reasons")
    assert [label.get_text() for label in axes.get_yticklabels()] == found.themes
    assert [bar.get_width() for bar in axes.patches] == found.shares


def test_only_other_is_grey_in_a_chart(found):
    first, *_, other = (bar.get_facecolor() for bar in found.plot().patches)
    assert [bar.get_facecolor() for bar in found[:1].plot().patches] == [first] != [other]
    assert not found[:0].plot().patches


@pytest.mark.parametrize(
    ("rows", "options", "error", "message"),
    [
        (TICKETS[:29], {}, InputError, "at least 30 rows with text, and there are 29"),
        (["12 ?"] * 50, {}, InputError, "share no words"),
        (TICKETS, {"learn": True}, OptionError, "Add codebook="),
        (TICKETS, {"top": 3, "codebook": CODEBOOK}, OptionError, "Leave out top="),
        (TICKETS, {"top": 501}, OptionError, "at most 500"),
        (TICKETS, {"codebook": []}, OptionError, "no theme with terms"),
        (
            TICKETS,
            {"codebook": {"A": "fee", "": "tax"}},
            OptionError,
            'entry 2: "tax" has no theme',
        ),
        (TICKETS, {"codebook": {"A": "fee, of the"}}, OptionError, '"of the" has only small words'),
        (TICKETS, {"codebook": TABLE}, termex.TermexError, 'no column "Theme"'),
        (TICKETS, {"codebook": "none.csv"}, FileNotFoundError, "does not exist"),
        (TICKETS, {"rating": "stars"}, OptionError, "not a name"),
        (TICKETS, {"rating": [1, 2]}, InputError, "1,061 rows, but 2 values"),
        (TICKETS, {"rating": TABLE["product"]}, InputError, "No row has a number"),
        (TICKETS, {"every": "month"}, OptionError, "Give their column as by="),
    ],
)
def test_mistakes_are_named(rows, options, error, message):
    with pytest.raises(error, match=message):
        termex.themes(rows, **options)
