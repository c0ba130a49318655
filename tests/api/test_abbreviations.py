import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import termex
from termex.terms.abbreviations.uses import AbbreviationCounts

HF = ("HF", "heart failure")
LV = ("LV", "left ventricle")


def pairs(rows):
    return sorted((found.short, found.long) for found in termex.abbreviations(rows))


@pytest.mark.parametrize(
    "text",
    [
        "Patients with heart failure (HF) were seen.",
        "Patients with HF (heart failure) were seen.",
        "Heart failure (HF) is common.",
        "Patients with heart\nfailure [HF] were seen.",
        "Patients with heart failure(HF) were seen.",
        "Patients with heart failure (HF; n = 20) were seen.",
        "Patients with heart failure (n = 20; HF) were seen.",
        "Patients with heart failure (hereinafter referred to as “HF”) were seen.",
        "Patients with heart failure, or HF, were seen.",
        "Some had a weak pump (heart failure, HF).",
        "Here HF stands for heart failure in all tables.",
        "Patients with heart fail-\nure [12] (HF) were seen.",
        "Patients with <i>heart failure</i>¹ (<b>HF</b>) were seen.",
        "Patients with heart failure (the “HF” or “condition”) were seen.",
        "See heart failure's (HF's) cost.",
        "HF: heart failure",
        "- HF – Heart failure",
        "| HF | heart failure |",
        "heart failure\tHF",
    ],
)
def test_ways_to_define(text):
    assert pairs(text) == [HF]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("ECG", "electrocardiogram"),
        ("HAWT", "horizontal-axis wind turbine"),
        ("CJEU", "Court of Justice of the European Union"),
        ("UTC", "Coordinated Universal Time"),
        ("R&D", "research and development"),
        ("IL-6", "interleukin-6"),
        ("TNF-α", "tumour necrosis factor α"),
        ("U.N.", "United Nations"),
        ("IUDs", "intrauterine devices"),
        ("3D", "three-dimensional"),
        ("aa", "amino acid"),
    ],
)
def test_kinds_of_form(short, long):
    assert pairs(f"We also read about the {long} ({short}) today.") == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "The first stage (see below) failed (n = 12) in Paris (France).",
        "The subject (s) of item (a) and item (ii) of file(s) in f(x).",
        "It was approved (Smith et al., 2004) in the trial (P < 0.05).",
        "RESULTS: Rates fell. NOTE: Nothing else changed.",
        "Send it by post, or ASAP.",
        "Tasks of the ECB under Regulation (EU) No 1024/2013 (METU, ME).",
        "Call the office (ABC).",
        "",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


@pytest.mark.parametrize("bracket", ["SBP, DBP", "SBP and DBP", "SBP/DBP"])
def test_several_in_one_bracket_share_their_last_words(bracket):
    assert pairs(f"We took the systolic and diastolic blood pressure ({bracket}).") == [
        ("DBP", "diastolic blood pressure"),
        ("SBP", "systolic blood pressure"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Two were found (HF, heart failure; LV, left ventricle).",
        "Abbreviations: HF, heart failure; LV, left ventricle.",
        "Two were found (HF: heart failure, LV: left ventricle).",
        "Abbreviations\nHF, heart failure; LV, left ventricle",
        "Key: HF = heart failure, LV = left ventricle",
        "List of Abbreviations\nHF heart failure\nLV left ventricle\n\nIt was late.",
        "Acronyms\n\nHF\n\nheart failure\n\nLV\n\nleft ventricle",
        "HF ...... heart failure\r\nLV ...... left ventricle\r\n",
    ],
)
def test_lists(text):
    assert pairs(text) == [HF, LV]


def test_the_first_of_two_shares_the_seconds_last_words():
    assert pairs("In the left (LV) and right ventricle (RV).") == [LV, ("RV", "right ventricle")]


def test_a_table_is_read_a_cell_to_a_line():
    cells = [
        "Acronyms",
        "Short",
        "Meaning",
        "CO2",
        "Carbon dioxide",
        "rpm",
        "revolutions per minute",
    ]
    text = "\n\n".join([*cells, "Introduction", "NOTE: The tower is tall."])
    assert pairs(text) == [("CO2", "carbon dioxide"), ("rpm", "revolutions per minute")]


def test_a_heading_vouches_for_its_list_alone():
    text = "Abbreviations\nOLAF\tEuropean Anti-Fraud Office\nThe work began.\nNOTE: read this"
    assert pairs(text) == [("OLAF", "European Anti-Fraud Office")]


def test_uses_are_counted_with_plurals_and_in_other_rows():
    rows = [
        "Two HAWTs stood there.",
        "Horizontal axis wind turbines (HAWTs) are tall.",
        None,
        "A horizontal-axis wind turbine (HAWT) has HAWT-like blades, unlike SHAWT.",
    ]
    assert termex.abbreviations(rows) == [("HAWT", "horizontal-axis wind turbine", 4)]


def test_a_use_has_the_meaning_that_its_row_last_gave():
    rows = ["In multiple sclerosis (MS), MS and MS. By mass spectrometry (MS), MS."]
    rows += ["Multiple sclerosis (MS).", "MS again."]
    found = termex.abbreviations(rows)
    assert found == [("MS", "multiple sclerosis", 5), ("MS", "mass spectrometry", 2)]
    assert termex.abbreviations(rows, top=1) == termex.abbreviations(rows, threshold=3) == found[:1]
    assert list(found.to_dict()) == ["Short", "Long", "Frequency"]

    counts, others = AbbreviationCounts(), AbbreviationCounts()
    for number, row in enumerate(rows):
        (others if number < 2 else counts).add_text(row or "")
    counts.absorb(pickle.loads(pickle.dumps(others)))
    assert counts.listed() == tuple(found.columns())


def test_a_longer_wording_is_the_same_meaning():
    rows = ["The blade element momentum theory (BEM).", "Use blade element momentum (BEM)."]
    assert termex.abbreviations(rows) == [("BEM", "blade element momentum", 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Patients with heart failure (HF) were seen.",
        "Patients with HF (heart failure) were seen.",
        "Patients (two) with heart failure (the “HF”) were seen.",
        "Terms\nHF: heart failure",
    ],
)
def test_details_give_a_term_its_short_form(text):
    terms = termex.extract([text, "We treat heart failure."], details=True, threshold=1)
    assert terms.details["Abbreviation"][terms.terms.index("heart failure")] == "HF"


def test_bad_arguments():
    with pytest.raises(termex.TermexError, match="top cannot be 0"):
        termex.abbreviations("text", top=0)
    with pytest.raises(termex.TermexError, match="Row 0 is bytes"):
        termex.abbreviations([b"text"])


PIECES = [*"()[],;:=.-/\n\t“é漢\ud800", " ", ", or ", " and ", "HF", "LV", "heart failure"]
PIECES += ["left ventricle", "Abbreviations\n", " stands for ", "a" * 120, "of", "A1", "--"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_forms_that_it_holds(text):
    for short, long, frequency in termex.abbreviations(text):
        assert short in text
        assert len(long) > len(short)
        assert frequency > 0


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("The Companies Act 2006 ('the CA 2006') applies.", [("CA 2006", "Companies Act 2006")]),
        ("See CA 2006 (Companies Act 2006) on this.", [("CA 2006", "Companies Act 2006")]),
        ("It is a health objective (WHO 1999) too.", []),
        ("The heat transfer coefficient — HTC — fell.", [("HTC", "heat transfer coefficient")]),
        ("A virtual private network -- VPN -- hides it.", [("VPN", "virtual private network")]),
        ("We use machine learning—ML—a lot.", [("ML", "machine learning")]),
        ("We like the bank - USAA - a lot.", []),
        ("There must be one server (S3) that took the entry.", []),
        ("They charged it to account # xxxxxxxx (XXXX) again.", []),
        ("It was discharged in XX/XX/XXXX (XXXX) by them.", []),
        ("We measured thyroxine (T4) twice.", [("T4", "thyroxine")]),
    ],
)
def test_short_forms_with_numbers_and_between_dashes(text, want):
    assert [(found.short, found.long) for found in termex.abbreviations(text)] == want
