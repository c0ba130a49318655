"""One test for each of the default rules in docs/terms.md."""

import pytest

import termex


def found(rows, mode="both", **options):
    rows = [rows] if isinstance(rows, str) else rows
    return dict(termex.extract(rows, mode=mode, threshold=1, **options))


def phrases(text):
    return {term.lower() for term in found(text, "phrases")}


@pytest.mark.parametrize(
    "name",
    "AT&T P&L C++ F# .NET ASP.NET Vue.js I/O TCP/IP GPT-4.5 H.265 Disney+ 401(k) notes.txt".split(),  # noqa: SIM905
)
def test_a_name_with_symbols_is_one_word(name):
    assert termex.tag(f"We asked about {name}, and ({name}).").texts[3::2] == [name, name]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("date/time", ["date", "time"]),
        ("C/C++", ["C", "C++"]),
        ("salt&pepper", ["salt", "pepper"]),
        ("It broke.The lid", ["It", "broke", "The", "lid"]),
        ("1,2 and 1,200.50", ["1", "2", "and", "1,200.50"]),
        ("Ctrl+C", ["Ctrl", "C"]),
    ],
)
def test_other_symbols_separate_words(text, words):
    assert termex.tag(text).texts == words


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("They drove to Ft. Worth.", {"ft. worth"}),
        ("The water had E. coli in it.", {"e. coli"}),
        ("She wrote about Susan B. Anthony.", {"susan b. anthony"}),
        ("I saw Dr. Okafor.", set()),
        ("We spoke to Mr. John Okafor.", {"john okafor"}),
        ("He served in the U.S. Army.", {"u.s. army"}),
        ("It is made in the U.K. Delivery is slow.", set()),
        ("She moved to L.A. Rents are high.", set()),
        ("We close at 5 p.m. Customers must leave.", set()),
        ("It has vitamin C. Prices rose.", {"vitamin c"}),
        ("We sold it to Acme Inc. Prices rose.", {"acme inc"}),
    ],
)
def test_abbreviations(text, want):
    assert phrases(text) == want


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("I run Windows 11.", {"windows 11"}),
        ("We got error 404.", {"error 404"}),
        ("They cut the 2004 budget.", {"2004 budget"}),
        ("It is a stage 3 tumor.", {"stage 3 tumor"}),
        ("We were in room 12.", {"room 12"}),
        ("It has a 12 volt battery.", {"12 volt battery"}),
        ("We sell 12 volt batteries.", {"12 volt battery"}),
        ("It took 45 minutes.", set()),
        ("I paid a $5 fee.", set()),
        ("It came on 3 March.", set()),
        ("It came on Dec. 31, 2020.", set()),
        ("I have the 9/30/21 invoice.", set()),
        ("I missed the 10:30 train.", set()),
        ("They need 2000 new seats.", {"new seat"}),
        ("I called the bank 3 times.", set()),
        ("We have two red valves.", {"red valve"}),
        ("See Figure 3.", set()),
    ],
)
def test_numbers(text, want):
    assert phrases(text) == want


@pytest.mark.parametrize(
    ("text", "want"),
    [
        ("I lost my card yesterday.", {"card"}),
        ("Can I auto renew?", {"auto", "renew", "auto renew"}),
        ("Does Apple Pay offer it?", {"Apple", "Pay", "Apple Pay"}),
        ("We have enough spare parts.", {"part", "spare part"}),
        ("She has multiple sclerosis.", {"sclerosis", "multiple sclerosis"}),
        ("In fact I called in order to cancel.", set()),
        ("Hi, there is a lot of noise, thanks!", {"noise"}),
        ("I am in the parking lot.", {"parking", "lot", "parking lot"}),
    ],
)
def test_neighbours(text, want):
    assert set(found(text)) == want


@pytest.mark.parametrize(
    ("text", "want"),
    [
        (
            "Regards,\nAna Silva\nAccount Manager\nAcme Logistics",
            {"ana silva", "account manager", "acme logistics"},
        ),
        ("Status: open\nPriority: high\nOwner: support", set()),
        ("eggs\nbrown rice\nolive oil", {"brown rice", "olive oil"}),
        ("name\tfuel pump\tvalve", {"fuel pump"}),
        (
            "We waited for a week, and then we were sent the wrong fuel\r\n  pump by them.",
            {"wrong fuel pump"},
        ),
        (
            "We flew over the water for many hours before we landed in New\nYork, where it rained.",
            {"new york"},
        ),
        (
            "It is for the Board, as it is set by the Chief\nExecutive Officer from then on.",
            {"chief executive officer"},
        ),
        ("It is a read-\nonly file.", {"read-only file"}),
        ("They sent a replace-\r\n   ment pump.", {"replacement pump"}),
    ],
)
def test_lines(text, want):
    assert phrases(text) == want


@pytest.mark.parametrize(
    ("rows", "want"),
    [
        (["I use Google Maps.", "i use google maps", "We use Google Maps."], {"Google Maps": 3}),
        (["I use Amazon Web Services."], {"Amazon Web Services": 1}),
        (
            ["I like the Apple Watch.", "We sold two Apple Watches.", "an Apple Watch"],
            {"Apple Watch": 3},
        ),
    ],
)
def test_names_keep_their_plural(rows, want):
    assert found(rows, "phrases") == want


def test_a_products_plural_joins_its_singular():
    assert found(["We have two Roombas.", "My Roomba is old."]) == {"Roomba": 2}
    assert found(["Two Teslas hit my Tesla."]) == {"Tesla": 2}
    assert found(["We run Kubernetes."]) == {"Kubernetes": 1}


FORMS = [
    ("e\u2010mail", "e-mail"),
    ("e\u2013mail", "e-mail"),
    ("e&#8209;mail", "e-mail"),
    ("\ufb01lter", "filter"),
    ("fil\u200bter", "filter"),
    ("fil\u00adter", "filter"),
    ("<b>fil</b>ter", "filter"),
    ('<span class="x">fuel</span> <i>pump</i>', "fuel pump"),
    ("&lt;b&gt;fuel&lt;/b&gt; pump", "fuel pump"),
    ("fuel&nbsp;pump", "fuel pump"),
    ("fuel&amp;nbsp;pump", "fuel pump"),
    ("fuel\u00c2\u00a0pump", "fuel pump"),
    ("cafÃ©", "café"),
    ("cafÃƒÂ©", "café"),
    ("caf&#xE9;", "café"),
    ("caf\\u00e9", "café"),
    ("O\u2018Brien", "O'Brien"),
    ("Oâ€™Brien", "O'Brien"),
    ("Ð˜Ð²Ð°Ð½Ð¾Ð²", "Иванов"),
]


@pytest.mark.parametrize(("typed", "meant"), FORMS)
def test_typography(typed, meant):
    row = f"Now&hellip; they asked about the {typed} again, é."
    (hit,) = [hit for hit in termex.locate(row) if hit.term == meant]
    assert typed.endswith(row[hit.start : hit.end][-3:]) or typed.endswith(">")
    assert termex.locate(f"the {row[hit.start : hit.end]}").terms[0] == meant
    assert termex.lookup(row, [meant]).frequencies == [1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("the lid_x000D_\nbroke", ["the", "lid", "broke"]),
        ("broke.\\r\\nthe lid\\tis", ["broke", "the", "lid", "is"]),
        ("C:\\new\\temp", ["C", "new", "temp"]),
        ("logs\\new", ["logs", "new"]),
        ("CAFÉ’s café…”", ["CAFÉ", "café"]),
        ("turbine<sup>12</sup> turbineᵃ", ["turbine", "sup", "12", "sup", "turbine"]),
    ],
)
def test_what_only_looks_like_an_escape_stays(text, words):
    assert termex.tag(text).texts == words


@pytest.mark.parametrize(
    "row",
    [
        *("n/a", "NA", "None", "null", "NaN", "TBD", "#REF!", "#VALUE!", "[deleted]", "unknown"),
        *("(a) (b) (iii)", "B.", "@harbor_air", ".@HarborAir why"),
        "No puedo usar mi tarjeta en las tiendas desde hace una semana.",
        "Non riesco ad accedere al mio conto dopo l'aggiornamento.",
        "Mijn pakket is nog steeds niet aangekomen.",
        "Hallo,\n\nmein Drucker druckt nicht mehr.\n\nGruß\nKundendienst",
        "Принтер не печатает после обновления.",
        "打印机更新后无法打印。",
    ],
)
@pytest.mark.filterwarnings("ignore:.*language")
def test_no_terms(row):
    assert found([row, "the hose"]) == {"hose": 1}


@pytest.mark.parametrize(
    ("row", "term"),
    [
        ("We flew to Rio de Janeiro.", "Janeiro"),
        ("kubectl nginx ingress timeout", "timeout"),
        ("The parcel for Иванов is late.", "Иванов"),
        ("It is a null pointer.", "null pointer"),
        ("chile con carne recipe", "recipe"),
    ],
)
def test_english_with_strange_words_keeps_its_terms(row, term):
    assert term in found(row)


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [
        (["top-up", "top ups", "top-ups", "topup", "Top-Up"], "top-up"),
        (["colour", "colours", "color"], "colour"),
        (["organization", "organisation"], "organization"),
        (["U.S.", "US", "U.S."], "U.S."),
        (["log in", "login", "log-in", "logins"], "login"),
        (["web site", "website", "websites"], "website"),
        (["colour printer", "color printers", "color printer"], "color printer"),
    ],
)
def test_variants_are_one_term(spellings, shown):
    rows = [f"I asked about the {spelling} again" for spelling in spellings]
    assert found(rows)[shown] == len(rows)
    assert termex.lookup(rows, [shown]).frequencies == [1] * len(rows)
    assert shown not in found(rows, exclude=[spellings[1]])


def test_a_term_is_in_the_mode_of_its_commonest_spelling():
    rows = ["my headphones", "the headphones", "a head phone"]
    assert (found(rows, "phrases"), found(rows, "nouns")["headphone"]) == ({}, 3)


@pytest.mark.parametrize(
    "pair", [("re-creation", "recreation"), ("green house", "greenhouse"), ("plan E", "plane")]
)
def test_different_words_stay_apart(pair):
    assert set(pair) <= set(found([f"We saw the {word} there." for word in pair]))


def test_the_parts_of_a_word_are_no_terms():
    assert found(["my t shirt", "an x ray"]) == {
        "t shirt": 1,
        "x ray": 1,
    }


@pytest.mark.parametrize("word", ["wi fi", "Wi Fi"])
def test_a_piece_of_a_word_is_bound_to_the_rest(word):
    assert found(f"They mended my {word}.") == {word: 1}


def test_two_words_are_terms_although_they_also_make_one():
    assert set(found("They mended my web site.")) == {"web site", "web", "site"}


@pytest.mark.parametrize(
    ("text", "word", "is_noun"),
    [
        ("They lost the bill of lading at sea.", "lading", True),
        ("Their standard of living is high.", "living", True),
        ("They counted the cost of living the dream.", "living", False),
        ("They have a fear of falling.", "falling", False),
    ],
)
def test_a_verb_that_ends_a_known_compound_is_a_noun(text, word, is_noun):
    assert (word in found(text)) == is_noun


@pytest.mark.parametrize("name", ["Al Jazeera", "Lake St. Clair"])
def test_a_name_keeps_its_small_parts(name):
    assert phrases(f"We read about {name} in Smith et al today.") == {name.lower()}
    assert not {"Al", "al"} & set(found(f"We read about {name} in Smith et al today."))


def test_a_verb_and_its_particle_are_no_noun():
    assert set(found("There is a sign in the window.")) == {"sign", "window"}


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        (["MY PRINTER IS BROKEN", "THE PRINTER IS OLD", "I have a printer."], "printer"),
        (["Printers jam.", "Printer Error", "The printer is old."], "printer"),
        (["I use Wifi.", "I use WiFi.", "We use WiFi."], "WiFi"),
        (["I use Wifi.", "We use WiFi."], "Wifi"),
        (["E-mail is slow.", "E-mail is down.", "I sent an email."], "e-mail"),
        (["I LOVE LONDON", "WE LOVE LONDON", "I am in London."], "London"),
    ],
)
def test_spelling(rows, shown):
    assert found(rows, "nouns")[shown] == len(rows)


def test_frequency_counts_every_mention_under_every_score():
    rows = ["They have poor customer service.", "I like the customer service.", "a pump"]
    assert found(rows)["customer service"] == 2
    assert termex.extract(rows, score="tfidf", details=True).to_dict()["Rows"][:3] == [2, 2, 2]
    assert "customer service" not in termex.locate(rows[0]).terms


def test_a_phrase_is_listed_by_the_whole_input_or_by_its_row():
    rows = ["They have poor customer service.", "I like the Customer Service."]
    groups = termex.extract(rows, by=["a", "b"], threshold=1, mode="phrases")
    assert dict(groups["a"]) == {"poor customer service": 1, "customer service": 1}
    assert termex.extract(rows, per_row=True, mode="phrases") == [
        (0, "poor customer service", 1),
        (1, "customer service", 1),
    ]


@pytest.mark.parametrize(
    "mask",
    [
        *("XXXX", "XXXX XXXX", "xxxx", "XX/XX/XXXX", "xx1234", "XXXX-2019"),
        *("[REDACTED]", "[HOSPITAL]", "[Company Name]", "[**Doctor 12**]", "[phone_no]"),
        *("<PERSON>", "<FIRST NAME>", "<<Branch>>", "{{ user.city | upper }}", "${city}", "%CITY%"),
    ],
)
def test_a_mask_or_a_field_gives_no_terms(mask):
    assert found(f"We sent the letter to {mask} about a loan.") == {"letter": 1, "loan": 1}


def test_words_that_only_look_like_masks_are_terms():
    text = "The XXL shirt from Exxon [OECD] is in a box [see the appendix] with {red valves}."
    assert {"XXL shirt", "Exxon", "OECD", "appendix", "red valve"} <= set(found(text))


@pytest.mark.parametrize(
    "time",
    ["2:30 p.m.", "10:20 AM EST", "1400 GMT", "5pm Eastern Time", "3 P.M. (CET)", "XXXX PM"],
)
def test_the_parts_of_a_time_are_no_terms(time):
    assert found(f"The outage began at {time} on the ferry.") == {"outage": 1, "ferry": 1}


def test_the_words_of_a_time_are_terms_elsewhere():
    text = "The PM told 2,000 central banks about 1,200 CT scans. Convert the dates to UTC."
    assert {"PM", "central bank", "CT scan", "UTC"} <= set(found(text))


def test_the_ssis_rules_know_no_masks_or_times():
    text = "The XXXX has a {field} at 10 AM EST."
    assert {"XXXX", "field", "EST"} <= set(found(text, ssis=True))


@pytest.mark.parametrize(
    "name", ["Echo Plus", "Disney Plus", "Capital One", "iPhone 8 Plus", "Amazon Prime Now"]
)
def test_a_product_name_is_whole(name):
    assert name in found(f"We finally cancelled our {name} in June.", "phrases")


def test_nouns_around_a_slash_share_the_noun_that_follows():
    rows = ["Poor work/life balance.", "I like the work/life balance."]
    assert found(rows, "phrases") == {"poor work/life balance": 1, "work/life balance": 2}
    assert found(rows, "nouns") == {"work": 2, "life": 2, "balance": 2}
    assert len(termex.lookup(rows, ["work/life balance"])) == 2
    assert found(rows[1], "phrases", exclude_exact=["work/life balance"]) == {}
    assert phrases("Pay by credit card/debit card.") == {"credit card", "debit card"}


@pytest.mark.parametrize("word", ["gov't", "gov’t"])
def test_a_word_cut_short_with_an_apostrophe_is_whole(word):
    assert phrases(f"We didn't win the {word} contract.") == {"gov't contract"}


def test_a_term_that_is_shown_with_a_space_is_a_phrase():
    rows = ["My top up failed.", "The top up is late.", "My topup is late."]
    assert found(rows, "phrases") == {"top up": 3}
    assert found(rows, "nouns") == {}
    assert termex.locate(rows[0], mode="phrases").terms == ["top up"]
    assert termex.keywords(rows[0], mode="phrases").terms == ["top up"]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("Not great benefits.", []),
        ("It isn't a very sturdy ladder.", []),
        ("It is not good customer service.", ["customer service"]),
        ("There was no hot water.", ["hot water"]),
        ("They have not only great benefits.", ["great benefit"]),
        ("Why isn't my virtual card working?", ["virtual card"]),
    ],
)
def test_a_denied_adjective_makes_no_phrase(text, phrases):
    assert termex.locate(text, mode="phrases").terms == phrases


def test_ssis_keeps_a_denied_adjective():
    assert "great benefit" in termex.locate("Not great benefits.", ssis=True).terms


@pytest.mark.parametrize("place", ["San Diego", "Las Vegas", "Puerto Rico", "Kuala Lumpur"])
def test_a_word_that_only_opens_the_name_of_a_place_is_no_term(place):
    assert termex.locate(f"We flew to {place}.").terms == [place, place.split()[1]]
