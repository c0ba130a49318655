"""What a reader saves from the page gives that page again, in Chromium and in Firefox."""

import time
from pathlib import Path

import pytest

from tests.cli.running import TICKETS
from tests.outputs.report.pages import make_report, save_rows

BY_MONTH = TICKETS, "--by", "opened", "--every", "month"


class Reader:
    def __init__(self, browser, termex):
        self.browser, self.termex = browser, termex

    def open(self, *arguments, **options):
        self.browser.open(make_report(self.termex, *arguments, **options))

    def texts(self, selector):
        script = f"return [...document.querySelectorAll(`{selector}`)].map(e => e.textContent)"
        return self.browser.run(script)

    def click(self, selector, place=0):
        self.browser.run(f"document.querySelectorAll(`{selector}`)[{place}].click()")

    def fill(self, selector, value):
        self.browser.run(f"""const field = document.querySelector(`{selector}`);
            field.value = {value!r};
            field.dispatchEvent(new Event("input"));
            field.form?.requestSubmit();""")

    def save(self, selector, name):
        self.click(selector)
        for _ in range(400):
            if Path(name).exists() and Path(name).stat().st_size:
                return name
            time.sleep(0.05)
        raise AssertionError(f"{name} was not saved")

    def choose(self, theme):
        self.click("#theme-list button", self.texts("#theme-list .name").index(theme))

    @property
    def themes(self):
        return sorted(self.texts("#theme-list button"))

    def terms(self):
        """Return every term of the table that is not struck out."""
        self.fill("#search", "")
        found = self.texts("#rows tr:not(.noise) .term")
        while self.texts("#next[aria-disabled=false]"):
            self.click("#next")
            found += self.texts("#rows tr:not(.noise) .term")
        return found


@pytest.fixture
def reader(any_browser, termex):
    any_browser.resize(1280, 900)
    any_browser.save_into(Path.cwd())
    return Reader(any_browser, termex)


def test_a_saved_list_drops_what_the_page_dropped(reader):
    def story():
        lists = "#subject-list li, #rising-list li, #falling-list li, .group li, #top-charts li"
        return reader.texts(lists), reader.terms()

    more = ["The app crashes.", "The crash lost my top-up fee.", "A topup fee and a crash."] * 3
    more += ["My use case is simple.", "The use-case is clear.", "The case is red.", "A top-up."]
    rows = [(text, "2025-03-03") for text in more]
    inputs = TICKETS, save_rows("more.csv", rows, ("text", "opened")), *BY_MONTH[1:]
    reader.open(*inputs)
    before = story()
    for term in ("verification code", "Wi-Fi", "crash", "top-up", "case"):
        reader.fill("#search", term)
        reader.click(f'[aria-label="Exclude {term}" i]')
    ticked = story()
    assert {"Wi-Fi password", "top-up fee", "use case"} <= set(before[1]) - set(ticked[1])
    assert "crashes" in " ".join(before[0]) and "crashes" not in " ".join(ticked[0])
    assert not [chip for chip in reader.texts("#theme-list .said bdi") if "crash" in chip]
    reader.open(*inputs, "--exclude", reader.save("#save", "exclusions.csv"), name="next.html")
    assert story() == ticked


def test_a_saved_codebook_gives_the_themes_that_the_page_showed(reader):
    flags = TICKETS, "--rating", "id"
    reader.open(*flags, command="themes")
    first, second, third, *rest = reader.texts("#theme-list .name")
    reader.choose(first)
    reader.fill("#name", '=Money, "back"')
    reader.choose(second)
    reader.fill("#into", third)
    edited = reader.texts("#theme-list :is(.name, .value)")
    assert sorted(reader.texts("#theme-list .name")) == sorted(['=Money, "back"', third, *rest])
    codebook = reader.save("#save-codebook", "codebook.csv")
    assert "\"'=Money" in Path(codebook).read_text("utf-8")
    reader.open(*flags, "--codebook", codebook, name="next.html", command="themes")
    assert reader.texts("#theme-list :is(.name, .value)") == edited


def test_a_dropped_theme_is_said_to_move_and_can_come_back(reader):
    reader.open(TICKETS)
    found, name = reader.themes, reader.texts("#theme-list .name")[0]
    reader.choose(name)
    reader.click("#drop")
    assert name not in reader.texts("#theme-list .name")
    (message,) = reader.texts("#edited:not([hidden])")
    assert name in message and "will move" in message
    codebook = reader.save("#save-codebook", "codebook.csv")
    assert name not in [
        row[0] for row in reader.termex("themes", TICKETS, "--codebook", codebook).rows
    ]
    reader.click("#undo")
    assert reader.themes == found


def test_a_rising_term_shows_dated_examples_of_its_rise(reader):
    reader.open(*BY_MONTH)
    reader.click("#rising-list button")
    (figure,) = reader.texts("#rising-list li:first-child .value")
    assert reader.texts("#change")[0].startswith(f"▲ {figure} of rows since 2025-10")
    assert {cite[:7] for cite in reader.texts("#detail cite")} == {"2025-10", "2025-11", "2025-12"}


def test_a_ticked_riser_is_not_denied(reader):
    reader.open(*BY_MONTH)
    for term in reader.texts("#rising-list .name"):
        reader.fill("#search", term)
        reader.click(f'[aria-label="Exclude {term}" i]')
    assert (
        "only what is ticked as noise has risen" in reader.texts("#nothing-rises:not([hidden])")[0]
    )
