import pytest


@pytest.mark.parametrize(
    "html",
    [
        "<p>{} Flood</p><p>{} Fire</p>",
        "<p>Flood {}</p><p>Fire {}</p>",
        "<p>Cover: {1} Fire {0} Flood {1} Theft</p>",
        "<p>Cover: Fire {1} Flood {0} Theft {1}</p>",
        "<p>{1} Flash flood {0} Flood {1} Non-flood</p>",
        "<p>{0} Flood damage to the buildings</p>",
        "<p>Is flood covered? Yes {0} No {1}</p>",
        "<p>Is flood covered? {0} Yes {1} No</p>",
        "<p>Is flood covered? No {1} Yes {0} (if yes, explain)</p>",
        "<p>Is flood covered?</p><p>Yes {0} No {1}</p>",
        "<p>Fire: Yes {1} No {0} Flood: Yes {0} No {1}</p>",
        "<table><tr><td>{1}<td>Fire<td>{0}<td>Flood<tr><td>{1}<td>Hail<td>{1}<td>Theft</table>",
        "<table><tr><td>Flood<td>{0}<td>Fire<td>{1}<tr><td>Hail<td>{1}<td>Theft<td>{1}</table>",
        "<table><tr><td>Flood<td>{0} Yes<td>{1} No<tr><td>Hail<td>{1} Yes<td>{0} No</table>",
    ],
)
@pytest.mark.parametrize(
    ("ticked", "empty"), [("☒", "☐"), ("[x]", "[ ]"), ("/X/", "/ /"), ("þ", "¨"), ("(X)", "( )")]
)
def test_a_label_gets_its_own_box(take, html, ticked, empty):
    assert take(html.format(ticked, empty), box="Flood")[0] is True
    assert take(html.format(empty, ticked), box="Flood")[0] is False


@pytest.mark.parametrize(
    ("html", "status"),
    [
        ("<p>Flood? Yes ☒ No ☒</p>", "ambiguous"),
        ("<p>Flood? Yes ☐ No ☐</p>", "unreadable"),
        ("<p>☒ Flood ☐</p>", "ambiguous"),
        ("<p>Hail ☐ Fire ☒ Flood ☐ Theft</p>", "ambiguous"),
        ("<p>Flood is a peril.</p><p>☒ Fire</p>", "missing"),
        ("<p>Flood: ☒ Buildings ☐ Stock</p>", "missing"),
        ("<table><tr><td><td>Yes<td>No<tr><td>Flood<td>☐<td>☒</table>", "ambiguous"),
    ],
)
def test_a_box_in_doubt_has_no_value(take, html, status):
    value, evidence = take(html, box="Flood")
    assert (value, evidence.status) == (None, status)


def test_after_picks_among_equal_choices(take):
    html = "<p>Fire: ☒ Full ☐ Part</p><p>Flood: ☐ Full ☒ Part</p>"
    assert take(html, box="Full")[1].status == "ambiguous"
    assert take(html, box="Full", after="Flood")[0] is False


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Yes", True),
        ("NO.", False),
        ("Yes, up to $500", True),
        ("x", True),
        ("☐", False),
        ("Yes ☐ No ☒", False),
        ("Yes ( ) No (X)", False),
        ("No. 5", None),
        ("No limit", None),
        ("Yes / No", None),
        ("☒ Not covered", None),
        ("N/A", None),
    ],
)
def test_yes_and_no_are_read_from_words_and_boxes(take, text, value):
    assert take(f"<p>Flood: {text}</p>", label="Flood", type="boolean")[0] is value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Flood? Yes _X_ No ___", True),
        ("Flood? Yes x No o", True),
        ("Flood? Yes No X", False),
        ("Flood? Yes X No", True),
        ("Flood? ___ Yes _X_ No", False),
        ("Flood? _X_ Yes ___ No", True),
        ("Fire? X Yes No<p>Flood? Yes X No", False),
        ("Fire? Yes No X<p>Flood? Yes X No", True),
        ("Flood? Yes ( ) No (x)", False),
        ("■ Flood □ Fire", True),
        ("■ Flood", None),
    ],
)
def test_typed_crosses_and_black_squares(take, text, value):
    assert take(f"<p>{text}</p>", box="Flood")[0] is value
