"""The report in a real browser."""

from html import unescape
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.cli.running import TICKETS
from tests.outputs.report.pages import made_up_nouns, make_report, save_rows


class Page:
    def __init__(self, browser, termex):
        self.browser, self.termex = browser, termex

    def open(self, *arguments):
        self.browser.get(make_report(self.termex, *arguments).as_uri())

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(40):
            self.press(Keys.TAB)
            if self.texts(f":is({selector}):focus"):
                return
        raise AssertionError(f"The Tab key does not reach {selector}")

    def search(self, query):
        self.find("#search").clear()
        self.find("#search").send_keys(query)

    def sort(self, title):
        self.browser.find_element("xpath", f"//th/button[.='{title}']").click()

    def emulate(self, command, **parameters):
        self.browser.execute_cdp_cmd(f"Emulation.{command}", parameters)

    @property
    def terms(self):
        return self.texts("#rows .term")


@pytest.fixture
def page(browser, termex):
    browser.get_log("browser")
    page = Page(browser, termex)
    yield page
    page.emulate("setEmulatedMedia", media="", features=[])
    page.emulate("clearDeviceMetricsOverride")
    page.emulate("setScriptExecutionDisabled", value=False)
    assert browser.get_log("browser") == []


def test_the_chart_and_the_table_show_the_ranking(page, termex):
    _, *ranked = termex("extract", TICKETS).rows
    page.open(TICKETS)
    assert page.terms == [term for term, _ in ranked[:25]]
    phrases = [(term, float(score)) for term, score in ranked if " " in term][:12]
    assert page.texts("#top-charts > :first-child .name") == [term for term, _ in phrases]
    bars = page.browser.find_elements("css selector", "#top-charts > :first-child .fill")
    shares = [bar.rect["width"] / bars[0].rect["width"] for bar in bars]
    assert shares == pytest.approx([score / phrases[0][1] for _, score in phrases], abs=0.01)
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []
    page.find("#next").click()
    assert page.terms == [term for term, _ in ranked[25:50]]


def test_search_and_sort(page):
    rows = ["I lost the credit cards.", "The apple fell.", "The apple and the zebra are here."]
    page.open(save_rows("a.csv", rows), "--threshold", 1)
    page.sort("Term")
    assert page.terms == ["apple", "card", "credit", "credit card", "zebra"]
    page.sort("Term")
    assert page.terms[0] == "zebra"
    page.sort("Frequency")
    assert page.terms[0] == "apple"
    page.search("CARDS")
    assert page.terms == ["card", "credit card"]
    Select(page.find("#kind")).select_by_value("phrase")
    assert page.terms == ["credit card"]
    page.search("credits cards")
    assert page.terms == ["credit card"]
    page.search(".*")
    assert (page.terms, page.texts("#shown")) == ([], ["No term matches."])


def test_a_search_passes_over_plurals_and_hyphens(page):
    rows = ["The card payment failed.", "My top-up is late.", "I need cardboard."]
    page.open(save_rows("a.csv", rows), "--threshold", 1)
    page.search("cards")
    assert page.terms == ["card", "card payment"]
    page.search("topup")
    assert page.terms == ["top-up"]


def test_a_term_shows_its_spellings_and_marked_examples(page):
    save_rows("may.csv", [(7, "Hello"), (8, "😀 My top-ups are down.")], ("id", "text"))
    save_rows("june.csv", [(9, "Why is the topup so very slow?")], ("id", "text"))
    page.open("may.csv", "june.csv", "--column", "text", "--keep", "id")
    page.find("#rows .term button").click()
    assert page.texts("#detail h2") == ["top-up"]
    assert page.texts("#spellings li") == ["top-up 1", "topup 1"]
    assert page.texts("#detail mark") == ["topup", "top-ups"]
    assert page.texts("#detail cite") == ["june.csv, row 1 · id 9", "may.csv, row 2 · id 8"]


def test_groups_stand_side_by_side(page, termex):
    options = (TICKETS, "--by", "product", "--against", "rest")
    _, *ranked = termex("extract", *options).rows
    page.open(*options)
    names = page.texts(".group h3 button")
    assert set(names) == {group for group, _, _ in ranked}
    first, second = (page.find(f".group:nth-child({n})").rect for n in (1, 2))
    assert first["y"] == second["y"]
    assert first["x"] + first["width"] <= second["x"]
    terms = [term for group, term, _ in ranked if group == names[1]]
    charted = page.texts(".group:nth-child(2) .name")
    assert len(charted) == 6
    assert charted == [term for term in terms if term in charted]
    page.find(".group:nth-child(2) h3 button").click()
    assert page.terms == terms[:25]


def test_a_groups_chart_shows_a_subject_once(page):
    rows = [("The verification code expired on the phone.", team) for team in "aabb"]
    page.open(save_rows("a.csv", rows, ("text", "team")), "--by", "team")
    assert page.texts(".group:first-child .name") == ["phone", "verification code"]
    assert page.texts("#subject-list .name") == ["phone", "verification code"]


def test_every_one_of_many_groups_can_be_reached(page):
    rows = [("The router broke.", f"team {n}") for n in range(320)]
    page.open(save_rows("a.csv", rows, ("text", "team")), "--by", "team", "--threshold", 1)
    while page.find("#more-groups").is_displayed():
        page.find("#more-groups").click()
    assert len(page.texts(".group")) == 320
    page.find("#group-search").send_keys("TEAM 319")
    page.find(".group h3 button").click()
    assert page.texts("#scope :checked") == page.texts(".group h3 button") == ["team 319"]


def test_a_comparison_shows_both_rates_and_explains_its_score(page):
    save_rows("june.csv", ["The router broke."] * 3)
    save_rows("may.csv", ["The router works.", *["The bill came."] * 4])
    page.open("june.csv", "--against", "may.csv")
    assert page.browser.title == "What sets june.csv apart from may.csv"
    assert page.texts("#comparison .name") == ["this text", "may.csv"]
    assert page.texts("#comparison .value") == ["3,333", "667"]
    assert page.texts("#rows td:last-child") == ["5×"]
    assert "log-likelihood" in page.find("#method").text


def test_a_group_is_compared_with_the_others_alone(page):
    rows = [("The router broke.", "a")] * 6 + [("The router works.", "b"), ("It came.", "b")]
    page.open(save_rows("a.csv", rows, ("text", "team")), "--by", "team", "--against", "rest")
    page.find(".group .bar").click()
    assert page.texts("#comparison .value") == ["3,333", "2,000"]


def test_ticked_terms_make_a_list_that_exclude_takes(page, termex, tmp_path):
    rows = ["The name is wrong.", "The café has a router.", "I forgot my user name."]
    page.open(save_rows("a.csv", rows), "--threshold", 1)
    where = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.browser.execute_cdp_cmd("Browser.setDownloadBehavior", where)
    for term in ("name", "router", "café", "router"):
        page.find(f'[aria-label="Exclude {term}"]').click()
    assert page.texts(".noise .term") == ["name", "café", "user name"]
    assert page.texts("#top .name") == ["router", "user"]
    page.find("#save").click()
    WebDriverWait(page.browser, 20, 0.05).until(lambda _: (tmp_path / "exclusions.csv").exists())
    option = page.find("#noise-option").text.split()
    _, *left = termex("extract", "a.csv", "--threshold", 1, *option).rows
    assert [term for term, _ in left] == ["router", "user"]


def test_the_saved_list_draws_no_note(page, termex):
    page.open(save_rows("a.csv", ["The name is wrong.", "The router broke."]), "--threshold", 1)
    page.find("#rows input").click()
    Path("exclusions.csv").write_text(
        page.browser.execute_script("return exclusionFile()"), "utf-8"
    )
    result = termex("extract", "a.csv", "--threshold", 1, "--exclude", "exclusions.csv")
    assert (result.rows[1:], result.err) == ([("router", "1.0")], "")


def test_back_and_forward_keep_the_controls_the_rows_and_the_ticks(page):
    def state():
        controls = [
            page.find(f"#{id}").get_attribute("value") for id in ("search", "kind", "scope")
        ]
        return controls, page.texts("#rows tr"), page.texts("#ticked li, #detail h2, .group h3")

    page.open(TICKETS, "--by", "product")
    Select(page.find("#scope")).select_by_visible_text("Router")
    Select(page.find("#kind")).select_by_value("phrase")
    page.search("e")
    page.sort("Term")
    page.find("#rows input").click()
    Select(page.find("#group-order")).select_by_value("name")
    left = state()
    assert page.texts("#ticked li")
    page.browser.get("about:blank")
    page.browser.back()
    assert state() == left
    page.browser.refresh()
    assert state() == left
    page.find("h1").click()
    leaving = "return dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    assert not page.browser.execute_script(leaving)  # The browser asks first.
    page.find("#ticked button").click()
    assert page.browser.execute_script(leaving)


def test_back_leaves_a_group_and_keeps_the_ticks(page):
    page.open(TICKETS, "--by", "opened", "--every", "month")
    page.find(".group h3 button").click()
    assert page.texts("#scope :checked") == ["2025-12"]
    page.find("#rows input").click()
    page.browser.back()
    assert page.texts("#scope :checked") == ["All rows together"]
    assert len(page.texts("#ticked li")) == 1


def test_months_are_not_called_groups(page):
    page.open(TICKETS, "--by", "opened", "--every", "month")
    Select(page.find("#scope")).select_by_visible_text("Each month")
    labels = "return [...document.querySelectorAll('[aria-label]')].map(e => e.ariaLabel).join()"
    shown = page.find("#report").text + page.browser.execute_script(labels)
    assert "month" in shown and "group" not in shown.lower()


def test_a_terms_chart_has_the_groups_that_do_not_rank_it(page):
    rows = [("The sound is great.", "5")] * 30 + [("The box is great.", "5")] * 60
    rows += [("The sound is thin.", "4")] * 12
    page.open(save_rows("a.csv", rows, ("text", "stars")), "--by", "stars", "--against", "rest")
    page.browser.find_element("xpath", "//*[@class='group']//button[bdi='sound']").click()
    assert page.texts("#twins li") == ["530 (33.3%)", "412 (100%)"]


def test_print_says_what_it_leaves_out(page):
    rows = [("The router and the fan broke.", f"team {n}") for n in range(9)] * 2
    page.open(save_rows("a.csv", rows, ("text", "team")), "--by", "team")
    page.find('[aria-label="Exclude fan"]').click()
    page.emulate("setEmulatedMedia", media="print")
    printed = page.find("body").text
    assert "6 of 9 groups" in printed and "Left out as noise\nfan" in printed
    assert "Save list" not in printed


def test_choosing_a_group_shows_all_its_terms_and_one_of_them(page):
    teams = ["lost_or_stolen_card", *(f"team_{n}" for n in range(7))]
    rows = [("The router broke.", team) for team in teams] + [("My wallet is gone.", teams[0])] * 2
    page.open(save_rows("a.csv", rows, ("text", "team")), "--by", "team", "--threshold", 1)
    assert page.texts("#shown") == ["1–9 of 9 lines, one for each term in each group"]
    assert page.texts("#totals div")[2] == "terms2"
    assert len(page.texts("#twins li")) == 5
    page.find("#more-twins").click()
    assert len(page.texts("#twins li")) == 8
    Select(page.find("#kind")).select_by_value("phrase")
    page.find("#group-search").send_keys("Lost or stolen")
    name = page.find(".group h3 button")
    assert name.value_of_css_property("text-decoration-line") == "underline"
    name.click()
    assert page.terms == ["wallet", "router"]
    assert page.texts("#detail :is(h2, .heading p)") == ["wallet", f"Rank 1 in {teams[0]}"]


def test_markup_stays_text(page):
    markup = [
        "</script><script>document.title='changed'</script>",
        "<img src=x onerror=\"document.title='changed'\">",
        "<!--<script> &amp; <b>$script ${title}\u2028</b>",
    ]
    rows = [(f"{text} and the router is down", text) for text in markup]
    source = save_rows("<i>&amp;.csv", rows, ("text", "<u>team</u>"))
    columns = ("--column", "text", "--by", "<u>team</u>", "--keep", "<u>team</u>")
    page.open(source, *columns, "--threshold", 1)
    assert page.browser.title == "Key terms in <i>&amp;.csv, by <u>team</u>"
    assert page.texts(".group h3 button") == markup
    page.search("router")
    Select(page.find("#scope")).select_by_value("0")
    page.find("#rows .term button").click()
    quotes = page.texts("#detail blockquote")
    assert len(quotes) == 3
    assert all(any(quote in unescape(text) for text, _ in rows) for quote in quotes)
    assert rows[1][0] in quotes
    assert f"<i>&amp;.csv, row 2 · <u>team</u> {markup[1]}" in page.texts("#detail cite")
    assert page.texts("img, b, i, u") == []
    assert len(page.texts("script")) == 2


def test_the_keyboard_does_it_all(page):
    page.open(TICKETS)
    page.tab_to("#top .bar")
    page.press(Keys.ARROW_DOWN, Keys.ENTER)
    assert page.texts("#detail h2") == page.texts("#top .name")[1:2]
    page.press(Keys.ESCAPE)
    page.press("/", "router")
    page.tab_to("#head th:nth-child(3) button")
    page.press(Keys.ENTER)
    assert page.terms == sorted(page.terms, key=str.lower)
    page.tab_to("#rows input")
    page.press(Keys.END, Keys.SPACE, Keys.TAB, Keys.ENTER)
    assert page.texts("#detail h2") == page.terms[-1:]
    assert page.texts("#ticked li") == [f"{page.terms[-1]} ×"]
    page.tab_to("#save")


def test_dark_follows_the_system_and_the_button(page):
    def is_dark():
        colour = page.find("body").value_of_css_property("background-color")
        return int(colour.partition("(")[2].split(",")[0]) < 60

    page.emulate("setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark"}])
    page.open(TICKETS)
    assert is_dark()
    page.find("#theme").click()
    assert not is_dark()
    page.browser.refresh()
    assert not is_dark()


def test_a_phone_shows_a_term_on_demand(page):
    page.emulate(
        "setDeviceMetricsOverride", width=380, height=800, deviceScaleFactor=1, mobile=False
    )
    page.open(TICKETS, "--by", "product", "--against", "rest")
    assert page.browser.execute_script("return document.documentElement.scrollWidth") <= 380
    assert not page.find("#detail").is_displayed()
    page.find(".group .bar").click()
    assert page.find("#detail").is_displayed()
    page.press(Keys.ESCAPE)
    assert not page.find("#detail").is_displayed()
    page.find(".group .bar").click()
    page.find("#tick").click()
    page.press(Keys.ESCAPE)
    top = page.browser.execute_script("return save.getBoundingClientRect().top")
    assert 0 < top < 800


def test_a_viewer_that_runs_no_scripts_shows_the_top_terms(page, termex):
    page.emulate("setScriptExecutionDisabled", value=True)
    page.open(TICKETS)
    assert page.find("noscript li").text.startswith(termex("themes", TICKETS).rows[1][0])
    assert page.find("noscript ol:last-child li").text == termex("extract", TICKETS).rows[1][0]


@pytest.mark.parametrize("options", ["", "--by team", "--by team --score tfidf"])
@pytest.mark.parametrize("rows", [[], [("So it is.", "a")]])
def test_a_report_with_no_terms_says_so(page, rows, options):
    page.open(save_rows("a.csv", rows, ("text", "team")), "--column", "text", *options.split())
    assert "No terms were found" in page.find("#top").text


def test_fifty_thousand_terms_make_a_small_document(page):
    nouns = made_up_nouns(50_000)
    page.open(save_rows("a.csv", [f"We saw the {noun} there." for noun in nouns]), "--threshold", 1)
    assert page.texts("#shown") == ["1–25 of 50,000 terms"]
    assert len(page.texts("body *")) < 1_000
    page.search(nouns[-1])
    page.find("#rows .term button").click()
    assert page.texts("#detail cite") == ["a.csv, row 50000"]
