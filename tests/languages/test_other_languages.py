"""Languages other than English, on spaCy's real pipelines."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import termex as library
from termex import Extractor, TermexError, extract
from termex.languages import grammars, pipelines
from termex.text.other_languages import open_language
from tests.cli.running import ROOT, start, termex_fixture  # noqa: F401
from tests.pipelines import need_pipeline

EXAMPLE = ROOT / "examples" / "german.csv"
with EXAMPLE.open(encoding="utf-8") as file:
    GERMAN = [row["text"] for row in csv.DictReader(file)]
FRENCH = [
    "Le taux de change est mauvais.",
    "Les taux de change varient chaque jour.",
    "L’imprimante ne marche pas.",
    "J'ai acheté deux imprimantes et l'imprimante est lente.",
]
CHINESE = ["我的信用卡被冻结了。", "信用卡的账单有问题。", "请问信用卡怎么还款？"]
WASHER = "defekte Waschmaschine"


@pytest.fixture
def de():
    return need_pipeline("de")


@pytest.fixture
def fr():
    return need_pipeline("fr")


@pytest.fixture
def zh():
    return need_pipeline("zh")


@pytest.mark.parametrize(
    ("code", "rows", "expected"),
    [
        ("de", GERMAN[:3], {"Waschmaschine": 3, WASHER: 3}),
        ("fr", FRENCH, {"imprimante": 3, "change": 2, "taux": 2, "taux de change": 2}),
        ("zh", CHINESE, {"信用卡": 3}),
        (
            "es",
            ["Tengo la tarjeta de crédito bloqueada.", "Hay dos tarjetas de crédito bloqueadas."],
            {"crédito": 2, "tarjeta": 2, "tarjeta de crédito bloqueada": 2},
        ),
        (
            "it",
            ["Ho perso la carta di credito.", "Le carte di credito non funzionano."],
            {"carta": 2, "credito": 2, "carta di credito": 2},
        ),
        (
            "pt",
            ["Perdi o meu cartão de crédito.", "Os cartões de crédito não funcionam."],
            {"cartão": 2, "crédito": 2, "cartão de crédito": 2},
        ),
        (
            "nl",
            ["Mijn harde schijf is kapot.", "Wij kopen twee harde schijven."],
            {"schijf": 2, "harde schijf": 2},
        ),
        (
            "ja",
            ["設定ファイルを開きます。", "設定ファイルが見つかりません。"],
            {"設定": 2, "ファイル": 2, "設定ファイル": 2},
        ),
    ],
)
def test_inflections_count_together_in_a_form_that_the_text_has(code, rows, expected):
    assert dict(extract(rows, language=need_pipeline(code))) == expected


def test_a_plural_that_has_no_singular_in_the_text_is_shown_as_it_stands(de):
    assert dict(extract("Wir verkaufen alte Häuser.", language=de)) == {
        "Häuser": 1,
        "alte Häuser": 1,
    }


def test_a_language_with_no_grammar_gets_the_general_pattern(fr, monkeypatch):
    monkeypatch.delitem(grammars.GRAMMARS, fr)
    open_language.cache_clear()
    found = Extractor(language=fr, mode="phrases")("Le taux de change et la carte bancaire.")
    open_language.cache_clear()
    assert found.terms == ["carte bancaire"]


def test_paths_and_english_small_words_are_no_terms(de):
    text = "Die Datei liegt in /etc/apt/quellen. Die Meldung heißt: this is the end of the list."
    terms = set(extract(text, language=de, mode="nouns").terms)
    assert {"Datei", "Meldung"} <= terms
    assert not terms & {"etc", "apt", "quellen", "this", "is", "the", "of"}


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("de", "Sehr geehrte Damen und Herren, das Paket fehlt. Viele Grüße", "Paket"),
        ("de", "DAS GERÄT IST KAPUTT UND NIEMAND HILFT", "GERÄT"),
        ("de", "Mein Name fehlt, thank you.", "Name"),
        ("de", "Die rechnung fehlt. Ohne rechnung geht es nicht. Die Rechnung kam.", "Rechnung"),
        ("de", "Die E-Mail kam, aber zwei E-Mails fehlen.", "E-Mail"),
        ("es", "Hola, sin embargo el pedido no llegó. Por favor, gracias.", "pedido"),
        ("fr", "Bonjour, je suis en train de chercher ma commande n°45872.", "commande"),
        ("fr", "Le voyage en train est long.", "train|voyage|voyage en train"),
        ("fr", "Quelqu’un a payé la main-d'œuvre.", "main-d'œuvre"),
        ("fr", "J'ai oublié mon mot de passe.", "mot|mot de passe|passe"),
        ("fr", "Il utilise Debian GNU/Linux.", "Debian|GNU|Linux"),
        ("nl", "Jan de Vries belde.", "Jan|Vries"),
        ("pt", "O país e os países. Os pais e o pai.", "pai|país"),
        ("zh", "账单有问题。Debian", "Debian|账单|问题"),
        ("ja", "ご注文を確認しました。", "注文"),
        ("zh", "信用卡\ud83d被冻结了，信用卡\ud83d", "信用卡"),
    ],
)
def test_tickets_as_people_write_them(code, text, expected):
    assert sorted(extract(text, language=need_pipeline(code)).terms) == expected.split("|")


def test_modes(fr):
    assert extract(FRENCH, language=fr, mode="phrases").terms == ["taux de change"]
    assert extract(FRENCH, language=fr, mode="nouns").terms == ["imprimante", "change", "taux"]


def test_the_domain_score_prefers_what_is_rare_in_the_language(de):
    rows = ["Die Zeit vergeht, und die Laugenpumpe klemmt."] * 3
    assert extract(rows, language=de, score="domain").terms == ["Laugenpumpe", "Zeit"]


@pytest.mark.parametrize(
    ("options", "dropped"),
    [
        ({"exclude": [WASHER]}, {WASHER}),
        ({"exclude": ["defekt"]}, {WASHER}),
        ({"exclude": ["rechnungen"]}, {"Rechnung", "korrigierte Rechnung"}),
        ({"exclude_exact": ["Rechnung", "defekten Waschmaschinen"]}, {"Rechnung", WASHER}),
    ],
)
def test_an_exclusion_holds_in_every_inflection(de, options, dropped):
    everything = set(extract(GERMAN, language=de, threshold=1).terms)
    assert dropped < everything
    assert set(extract(GERMAN, language=de, threshold=1, **options).terms) == everything - dropped


def test_groups_and_comparisons(de):
    groups = extract(GERMAN, language=de, by=[*"aaabbbcc"])
    assert (groups["a"].terms, groups["c"].terms) == (["Waschmaschine", WASHER], ["Paket"])
    contrast = extract(GERMAN[3:6] * 9, language=de, against=GERMAN[:3] * 9)
    assert contrast.terms[0] == "Rechnung"


def test_details_list_the_inflections(de):
    table = extract(GERMAN, language=de, details=True).to_pandas().set_index("Term")
    assert table.loc[WASHER, "Variants"] == "defekte Waschmaschinen; defekten Waschmaschine"
    assert table.loc[WASHER, "Example"] in GERMAN[:3]


def test_terms_and_keywords_of_each_row(fr):
    assert extract(FRENCH[2:], language=fr, per_row=True).to_lists() == [["imprimante"]] * 2
    assert library.keywords(FRENCH[0], language=fr).terms == ["taux de change"]


def test_a_nouns_stem_is_its_lemma(de):
    words = library.tag(GERMAN[7], language=de)
    assert [word.stem for word in words[:3]] == ["beide", "Paket", "liegen"]


def test_locate_gives_places_in_characters(fr, zh):
    for code, text, words in [
        (fr, FRENCH[2], ["imprimante"]),
        (zh, CHINESE[1], ["信用卡", "账单", "问题"]),
    ]:
        assert [text[at.start : at.end] for at in library.locate(text, language=code)] == words


def test_lookup_matches_any_inflection(de, fr, zh):
    for code, rows, entry, expected in [
        (de, GERMAN, WASHER, [(0, 1), (1, 1), (2, 1)]),
        (fr, FRENCH, "imprimante", [(2, 1), (3, 2)]),
        (zh, CHINESE, "账单", [(1, 1)]),
    ]:
        found = library.lookup(rows, [entry], language=code)
        assert [(match.row, match.frequency) for match in found] == expected


def test_the_dictionary_merges_spellings_and_forces_classes(de, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("Päckchen = Paket\nKeller: other\n", "utf-8")
    rows = ["Das Päckchen liegt im Keller.", "Die Pakete liegen im Keller."]
    assert dict(extract(rows, language=de, dictionary=path)) == {"Paket": 2}


def test_a_codebook_matches_lemmas_and_heeds_denials(de, fr, zh):
    for code, terms, rows in [
        (de, ["nicht angekommen", "Rechnung"], [GERMAN[6], "Es ist angekommen.", GERMAN[4]]),
        (
            fr,
            ["pas arrivé", "facture"],
            ["Ils ne sont jamais arrivés", "Il est arrivé", "factures"],
        ),
        (zh, ["没有收到", "账单"], ["快递没有收到。", "快递已经收到了。", CHINESE[1]]),
    ]:
        codebook = {"Lost": terms[:1], "Billing": terms[1:]}
        labels = library.themes(rows, language=code, codebook=codebook).labels
        assert labels == ["Lost", "Other", "Billing"]


@pytest.mark.parametrize(
    ("code", "term", "affirmed", "denied"),
    [
        ("de", "zufrieden", "Ich bin zufrieden", "Ich bin nicht zufrieden"),
        ("fr", "satisfait", "Je suis satisfait", "Je ne suis pas satisfait"),
        ("it", "soddisfatto", "Sono soddisfatto", "Non sono soddisfatto"),
        ("zh", "满意", "我很满意", "我不满意"),
        ("ja", "満足", "満足している", "満足していない"),
    ],
)
def test_denied_praise_is_no_praise(code, term, affirmed, denied):
    found = library.themes(
        [affirmed, denied], language=need_pipeline(code), codebook={"Good": term}
    )
    assert found.labels == ["Good", "Other"]


def test_what_one_cannot_do_is_still_the_subject(de):
    rows = ["Ich kann mich nicht anmelden."]
    assert library.themes(rows, language=de, codebook={"Login": "anmelden"}).labels == ["Login"]


def orders():
    """Rows on three subjects, each in many wordings."""
    subjects = {
        "Rechnung": ["Die Rechnung ist zu hoch", "Auf den Rechnungen fehlt der Betrag"],
        "Paket": ["Das Paket ist beschädigt", "Der Bote hat die Pakete verloren"],
        "Passwort": ["Mein Passwort ist abgelaufen", "Das Konto lehnt beide Passwörter ab"],
    }
    return [
        (subject, f"{sentence}, Vorgang {number}.")
        for subject, sentences in subjects.items()
        for sentence in sentences
        for number in range(20)
    ]


def test_themes_are_found_from_lemmas(de):
    subjects, rows = zip(*orders(), strict=True)
    labels = library.themes(rows, language=de, top=3).labels
    assert len(set(zip(subjects, labels, strict=True))) == len(set(labels)) == 3


def test_clean_leaves_out_a_repeated_signature(de):
    rows = [f"{row}\n\nMit freundlichen Grüßen\nIhr Team vom Versandhaus" for row in GERMAN]
    with pytest.warns(UserWarning, match="signatures"):
        assert extract(rows, language=de, clean=True) == extract(GERMAN, language=de)


def test_a_row_longer_than_a_pipeline_takes(de, zh):
    text = GERMAN[6] + " " * 1_100_000 + GERMAN[6] * 300
    assert dict(extract(text.replace(".", ". "), language=de)) == {"Paket": 301}
    assert dict(extract("信用卡账单" * 1000, language=zh, mode="nouns")) == {
        "信用卡": 1000,
        "账单": 1000,
    }


def test_odd_rows(de):
    rows = ["", None, " ", "\ud800 das Haus", "😀", "Das Haus\0"]
    assert dict(extract(rows, language=de)) == {"Haus": 2}


def test_the_command_gives_the_same_on_two_cores_and_leaves_quietly(de, tmp_path):
    path = tmp_path / "rows.txt"
    path.write_text("\n".join(f"{row} {'-' * 900}" for row in GERMAN * 80), "utf-8")
    results = [
        start("extract", path, "--language", de, "--threads", threads).communicate(timeout=200)
        for threads in (1, 2)
    ]
    assert results[0][0] == results[1][0]
    assert b"defekte Waschmaschine,240" in results[1][0]
    assert b"Traceback" not in results[1][1] and b"Warning" not in results[1][1]


def test_a_forked_child_does_not_wait_for_its_parents_processes(de):
    script = """
import multiprocessing, termex
def count():
    rows = ["Das Paket fehlt." + " " * 2000] * 600
    print(termex.extract(rows, language="de", threads=2)[0][1])
count()
child = multiprocessing.get_context("fork").Process(target=count)
child.start()
child.join()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], timeout=100)
    assert printed.split() == [b"600.0"] * 2


def test_a_glossary_states_its_language_and_is_read_in_it(de, termex):
    assert termex("extract", EXAMPLE, "--language", de, "-o", "terms.tbx").status == 0
    marks = {
        node.get("{http://www.w3.org/XML/1998/namespace}lang")
        for node in ElementTree.parse("terms.tbx").iter()
    }
    assert marks == {"de", None}
    found = termex("lookup", EXAMPLE, "--language", de, "--terms", "terms.tbx", "--keep", "id")
    assert (WASHER, "1", "3") in found.rows
    assert "Its languages are: de" in termex("lookup", EXAMPLE, "--terms", "terms.tbx").err


def test_a_report_has_themes_and_trends(de, termex):
    lines = [
        json.dumps({"day": f"2025-{number % 6 + 1:02}-15", "text": text})
        for number, (_, text) in enumerate(orders())
    ]
    Path("rows.jsonl").write_text("\n".join(lines), "utf-8")
    flags = ["--language", de, "--column", "text", "--by", "day", "--every", "month"]
    result = termex("extract", "rows.jsonl", *flags, "-o", "report.html")
    assert result.status == 0 and "English" not in result.err
    page = Path("report.html").read_text("utf-8")
    assert re.search(r'"themes":\s*[{\[]', page) and "Rechnung" in page and "2025-06" in page


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("describe", lambda: library.describe(GERMAN, language="de")),
        ("abbreviations", lambda: library.abbreviations(GERMAN, language="de")),
        ("ssis", lambda: extract(GERMAN, language="de", ssis=True)),
    ],
)
def test_what_is_for_english_alone_is_refused_by_name(name, call):
    with pytest.raises(TermexError, match=f"{name} is for English alone"):
        call()


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("mk", "python -m spacy download mk_core_news_md"),
        ("de_dep_news_trf", "python -m spacy download de_dep_news_trf"),
        ("en_core_web_trf", "python -m spacy download en_core_web_trf"),
        ("/my/own_model_dir", "one of: en, ca, da, de"),
        ("German", "one of: en, ca, da, de"),
        (None, 'Give a code such as "de"'),
    ],
)
def test_a_language_that_cannot_be_had(language, message):
    with pytest.raises(TermexError, match=message):
        extract(GERMAN, language=language)


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("de", "de_core_news_lg"),
        ("DE-ch", "de_core_news_lg"),
        ("de_core_news_sm", "de_core_news_sm"),
    ],
)
def test_the_largest_pipeline_is_taken_unless_one_is_named(language, name, tmp_path, monkeypatch):
    for size in ("sm", "lg"):
        package = f"de_core_news_{size}"
        (folder := tmp_path / f"{package}-1.dist-info").mkdir()
        (folder / "METADATA").write_text(f"Name: {package}")
        (folder / "entry_points.txt").write_text(f"[spacy_models]\n{package} = {package}")
    monkeypatch.syspath_prepend(tmp_path)
    assert pipelines.installed_name(language) == name


def test_without_the_option_the_warning_names_it():
    with pytest.warns(UserWarning, match="not in English.*--language"):
        assert not extract(GERMAN[:3])


def test_english_imports_no_pipeline():
    script = "import sys, termex; termex.extract('a pump', language='en_US'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"spacy", "wordfreq", "termex.languages.pipelines"} & set(modules)
