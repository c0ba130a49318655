import pytest

import termex

FIELD = "The rotor turns the gearbox. A turbine has a blade and a generator. " * 10


def scores(text, **options):
    return dict(termex.extract(FIELD + text, score="domain", **options))


def test_words_of_the_field_lead_words_of_the_genre():
    found = scores(
        "We saw the framework and the implementation. " * 10 + "We saw the nacelle. " * 2
    )
    assert found["nacelle"] > max(found["framework"], found["implementation"])


def test_a_word_near_the_field_leads_one_as_rare_that_is_not():
    text = "We saw the propeller. We saw the pudding. "
    meal = "We ate the custard with syrup. A cake has butter and vanilla. " * 10
    among_food = dict(termex.extract(meal + text, score="domain"))
    assert scores(text)["propeller"] > scores(text)["pudding"]
    assert among_food["propeller"] < among_food["pudding"]


def test_modifiers_symbols_and_cited_authors_come_late():
    text = "A horizontal-axis machine has λr = 2, as Glauert et al. show for the airfoil. " * 5
    found = scores(text)
    assert found["airfoil"] > max(
        found.get(term, 0) for term in ("horizontal-axis", "λr", "Glauert")
    )


def test_in_a_short_text_a_repeated_term_leads_a_name_that_comes_once():
    text = "We met in Canberra. We keep a query log. The query log is long."
    assert termex.extract(text, score="domain").terms[0] == "query log"


def test_an_abbreviation_marks_a_term():
    plain, defined = (scores(f"We saw the tension leg {end}.") for end in ("(big)", "(TL)"))
    assert defined["tension leg"] > 1.1 * plain["tension leg"]


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("It went to the Court of Justice of the European Union.", "Court of Justice"),
        (
            "It went to the Court of Justice of the European Union.",
            "Court of Justice of the European Union",
        ),
        ("We met the UN Office on Drugs and Crime.", "UN Office on Drugs and Crime"),
        ("We read the Convention against Corruption.", "Convention against Corruption"),
        ("We met the Food and Drug Administration.", "Food and Drug Administration"),
        ("There is a conflict of interest.", "conflict of interest"),
        ("We took the meteorological data.", "meteorological"),
        ("We saw a tall wind turbine blade.", "wind turbine"),
    ],
)
def test_wider_candidates(text, term):
    assert term in scores(text)
    assert term not in termex.extract(text)


def test_two_names_do_not_become_one():
    assert not [term for term in scores("We met the Bank of Spain and Google.") if "and" in term]


def test_adjectives_are_no_nouns():
    assert "meteorological" not in scores("We took the meteorological data.", mode="nouns")


def test_an_exclusion_changes_no_other_score():
    found = scores("", exclude="rotor")
    assert "rotor" not in found
    assert found.items() < scores("").items()


def test_a_list_of_references_does_not_lift_its_terms():
    body = "A wind turbine has a rotor. The rotor turns a gearbox, and the gearbox is heavy.\n\n"
    entries = "".join(
        f"[{n}] Notes on the zeolite membrane, as heard at a meeting in {1990 + n}.\n"
        for n in range(1, 12)
    )
    appendix = "\nAppendix\n\n" + "The yaw drive is slow, and the yaw drive is loud. " * 5

    def ranked(heading):
        return termex.extract(body + heading + entries + appendix, score="domain", details=True)

    plain, cited = ranked("7. Notes\n"), ranked("7. REFERENCES\n")
    assert plain.terms.index("zeolite membrane") < plain.terms.index("yaw drive")
    assert cited.terms.index("zeolite membrane") > cited.terms.index("yaw drive")
    assert dict(cited)["yaw drive"] == dict(plain)["yaw drive"]
    assert cited.details["Frequency"][cited.terms.index("zeolite membrane")] == 11
