import pytest

import termex

PROSE = (
    "The harbour board met on Tuesday to discuss the price of rope, which has doubled in a year."
)
ARTICLE = f"<h1>Rope</h1><div>{f'<p>{PROSE}</p>' * 6}</div>"
LINKS = "".join(f'<li><a href="/{n}">Page {n}</a></li>' for n in range(5))
NAVIGATION = f"<nav><ul>{LINKS}</ul></nav>"


def kept(markup):
    return set(termex.read(f"<html>{markup}".encode()).body_text.split("\n\n"))


@pytest.mark.parametrize(
    "frame",
    [
        "<footer>Privacy Policy</footer>",
        f"<aside><p>Privacy Policy. {PROSE}</p></aside>",
        '<div class="cookieBanner">Privacy Policy</div>',
        '<div role="navigation">Privacy Policy</div>',
        f'<div id="comments">{f"<p>Privacy Policy. {PROSE}</p>" * 20}</div>',
        '<div><h3>More</h3><p><a href="/a">Privacy Policy</a></p></div>',
    ],
    ids=range(6),
)
def test_what_surrounds_an_article_is_running_matter(frame):
    page = f"<html><title>Rope | News</title>{NAVIGATION}{ARTICLE}{frame}".encode()
    document = termex.read(page)
    assert set(document.body_text.split("\n\n")) == {"Rope", PROSE}
    assert "Privacy Policy" in document.text
    assert [section.title for section in document.sections] == ["Rope"]


@pytest.mark.parametrize("name", ["content-with-sidebar", "page has-cookie", "sidebar-layout"])
def test_a_misleading_name_does_not_hide_the_article(name):
    assert kept(f'{NAVIGATION}<div class="{name}">{ARTICLE}</div>') == {"Rope", PROSE}


def test_stock_lines_within_an_article():
    stock = "<p>Advertisement</p><p>Ann Lee/Getty Images</p></div>"
    assert kept(NAVIGATION + ARTICLE.replace("</div>", stock)) == {"Rope", PROSE}


def test_on_a_forum_the_comments_are_the_page():
    assert PROSE in kept(NAVIGATION + f'<div class="comment"><p>{PROSE}</p></div>' * 9)


def test_a_manual_keeps_its_short_chapters_tables_and_footnotes():
    table = '<table><tr><td><a href="/a">Nets</a></td><td>80</td></tr></table>'
    chapters = f"""<section><h2>Use</h2>{f"<p>{PROSE}</p>" * 20}</section>
    <section id="cookies"><h2>Cookies</h2>{table}</section><aside class="footnote">Source</aside>"""
    assert kept(f"{NAVIGATION}<div>{chapters}</div>") == {
        "Use",
        PROSE,
        "Cookies",
        "Nets",
        "80",
        "Source",
    }


def test_a_short_chapter_beside_a_long_one_stays():
    short = f"<div><h2>Overview</h2><p>In short: {PROSE}</p></div>"
    assert {"Overview", f"In short: {PROSE}"} < kept(f"{NAVIGATION}{ARTICLE}{short}")


def test_a_plain_page_loses_only_a_menu_at_its_edge():
    page = f"<title>Memo</title><p>Short</p>{ARTICLE}<ul>{LINKS}</ul>{ARTICLE}<p>End</p>"
    assert termex.read(f"<html>{page}".encode()).running == []
    assert kept(f"<ul>{LINKS}</ul>{ARTICLE}<p>End</p>") == {"Rope", PROSE, "End"}


def test_a_page_of_links_alone_keeps_them():
    assert len(kept(NAVIGATION)) == 5


def test_a_filing_loses_nothing():
    assert "Page 1" in kept(f"<p>Washington, D.C. 20549</p>{ARTICLE}{NAVIGATION}")


def test_links_and_buttons_that_touch_are_separate_words():
    page = b"""<p>The turbine<sup>3</sup> and rotor<sup><a href="#n">[a]</a></sup> failed.</p>
    <p><a href=a>Home</a><a href=b>Products</a><a href=c>Con</a><a href=c>tact</a></p>
    <button style="display:inline">Save</button><button style="display:inline">Cancel</button>"""
    first, links, buttons = termex.read(page).text.split("\n\n")
    assert (links, buttons) == ("Home Products Contact", "Save Cancel")
    assert termex.extract([first], mode="phrases", threshold=1).terms == []


def test_a_menu_on_one_line_shows_a_site():
    comment = f'<details class="CommentBox"><summary>Ann</summary><p>No. {PROSE}</p></details>'
    menu = '<nav><a href="/">Home</a> <a href="/a">Shop</a></nav>'
    assert kept(menu + ARTICLE + comment * 3) == {"Rope", PROSE}


@pytest.mark.parametrize("article", ["article", "main", 'div id="content"'])
@pytest.mark.parametrize("side", ["aside", 'div class="sidebar"'])
def test_a_short_article_beside_a_long_sidebar(article, side):
    short = f"<{article}><h1>Recall</h1><p>It is over.</p></{article.split()[0]}>"
    long = f"<{side}>{f'<p>{PROSE}</p>' * 6}</{side.split()[0]}>"
    assert kept(short + long) == kept(NAVIGATION + long + short) == {"Recall", "It is over."}


def test_a_title_above_a_misleading_name_does_not_hide_the_article():
    top = '<div class="content"><h1>Rope</h1><p>It is dear.</p></div>'
    assert PROSE in kept(f'{top}<div class="sidebar-layout"><main><p>{PROSE}</p></main></div>')


@pytest.mark.parametrize(
    "beside",
    [
        "<details><summary>Show 12 comments</summary>{}</details>",
        "<section><h2>Replies (12)</h2>{}</section>",
        '<div id="right-sidebar">{}</div>',
    ],
)
def test_comments_and_sidebars_of_any_length_are_set_aside(beside):
    short = '<div class="ArticleText"><h1>Recall</h1><p>It is over.</p></div>'
    page = NAVIGATION + short + beside.format(f"<p>{PROSE}</p>" * 12)
    assert kept(page) == {"Recall", "It is over."}


@pytest.mark.parametrize(
    "own",
    [
        "<details><summary>Responses</summary><p>It costs $5.</p></details>",
        '<div class="breaking-changes"><p>It costs $5.</p></div>',
        '<p style="font-size:8pt">It costs $5.</p>',
    ],
)
def test_what_only_looks_like_a_sites_own_stays(own):
    assert "It costs $5." in kept(NAVIGATION + ARTICLE.replace("</div>", f"{own}</div>"))


def test_the_comments_of_an_exported_ticket_stay():
    ticket = f'<h1>Ticket</h1><p>It leaks.</p><div class="comment"><p>{PROSE}</p></div>'
    assert PROSE in kept(ticket)
