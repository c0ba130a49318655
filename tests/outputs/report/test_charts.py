import sys
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib import font_manager, image, pyplot

from termex import Terms, describe, extract
from termex.errors import OptionError
from termex.outputs.report.charts import render
from termex.results import Groups, Subject
from tests.cli.running import TICKETS
from tests.outputs.report.pages import save_rows


@pytest.fixture(autouse=True)
def figures():
    matplotlib.use("agg")
    yield
    pyplot.close("all")


def bars_of(axes):
    """Return the labels and lengths from the top down."""
    assert axes.yaxis_inverted()
    labels = [label.get_text() for label in axes.get_yticklabels()]
    return list(zip(labels, [bar.get_width() for bar in axes.patches], strict=True))


def texts_in(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_plot_draws_the_top_terms():
    terms = Terms(["router", "bill", "app"], [5.0, 2.5, 1.0])
    assert bars_of(terms.plot(2)) == [("router", 5), ("bill", 2.5)]
    _, axes = pyplot.subplots()
    assert terms.plot(ax=axes, title="May") is axes
    assert (bars_of(axes), axes.get_title("left")) == (list(terms), "May")
    assert bars_of(Terms().plot()) == []
    with pytest.raises(OptionError, match="top"):
        terms.plot(-1)


def test_plot_draws_the_fullest_groups():
    rows = ["The bill.", "The router and the app.", "The app and the door."]
    groups = extract(rows, by=["a", "b", None], threshold=1)
    panels = groups.plot(max_groups=2)
    assert [bars_of(axes) for axes in panels] == [list(groups["b"]), list(groups[None])]
    assert [axes.figure.get_suptitle() for axes in panels] == ["b", "(none)"]


def test_what_groups_say_makes_no_chart_or_glossary(tmp_path):
    said = describe(["The battery is weak."] * 4, by=list("aabb"))
    with pytest.raises(OptionError, match="ranked terms"):
        said.plot()
    for name, kind in {"a.png": "A chart", "a.tbx": "A glossary", "a.html": "A report"}.items():
        with pytest.raises(OptionError, match=kind):
            said.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error")
def test_long_labels_leave_room_for_the_bars():
    groups = Groups({name: Terms(["Wide " * 50], [1.0]) for name in "abc"})
    panels = groups.plot()
    pyplot.gcf().canvas.draw()
    assert all(axes.bbox.width > 100 for axes in panels)


def test_dollar_signs_and_markup_stay_text():
    labels = ["$5 or $10", r"$\nosuch$", "<b>R&D</b>", "bell\x07"]
    terms = Terms(labels, [4.0, 3.0, 2.0, 1.0])
    terms.subject, terms.options = Subject("$a$"), extract([]).options
    assert {*labels[:3], "bell ", "Key terms in $a$"} <= set(texts_in(render(terms, ".svg")))
    Terms(labels, [4.0, 3.0, 2.0, 1.0]).plot(title=r"$\nosuch$").figure.canvas.draw()


def test_the_command_saves_an_svg_of_groups(termex):
    source = save_rows("a.csv", [("The router broke.", "$5 to $10")] * 2, ("text", "price"))
    assert termex("extract", source, "--by", "price", "-o", "terms.svg").status == 0
    texts = texts_in(Path("terms.svg").read_bytes())
    assert {"Key terms in a.csv, by price", "$5 to $10", "router", "2"} <= set(texts)


def test_the_command_saves_a_png(termex):
    assert termex("extract", TICKETS, "-o", "terms.PNG").status == 0
    pixels = image.imread("terms.PNG", "png")
    assert (pixels[..., 2] - pixels[..., 0] > 0.5).mean() > 0.05  # the bars are blue


# Matplotlib's STIX fonts have the first, and its default font has neither.
@pytest.mark.parametrize(("name", "notes"), [("の", 0), ("\U00030000", 1)])
def test_another_font_is_taken_for_another_script(termex, name, notes, monkeypatch):
    removed = font_manager.FontEntry("removed.ttf", "Removed")
    listed = [removed, *font_manager.fontManager.ttflist]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", listed)
    codebook = save_rows("themes.csv", [(name, "router")], ("Theme", "Terms"))
    result = termex("themes", TICKETS, "--codebook", codebook, "-o", "themes.png")
    assert (result.status, result.err.count("font")) == (0, notes)


def test_a_missing_extra_is_named_before_the_input_is_read(termex, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert '".[plot]"' in termex("extract", "absent.csv", "-o", "terms.png").err
