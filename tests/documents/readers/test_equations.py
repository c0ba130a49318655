import pytest

import termex
from tests.documents.open_xml import docx, paragraph, run


def part(name, *contents):
    inner = "".join(c if c.startswith("<") else f"<m:r><m:t>{c}</m:t></m:r>" for c in contents)
    return f"<m:{name}>{inner}</m:{name}>"


HALF = part("f", part("num", "1"), part("den", "2"))


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        ([part("sSup", part("e", "10"), part("sup", "3"))], "10³"),
        ([part("sSup", part("e", "2"), part("sup", "0.5"))], "2^0.5"),
        ([part("sSub", part("e", "x"), part("sub", "1"))], "x₁"),
        ([HALF], "1/2"),
        (["2", HALF], "2 1/2"),
        ([part("f", part("num", "a+1"), part("den", "2"))], "(a+1)/2"),
        (["3", part("rad", part("deg"), part("e", "x+1"))], "3√(x+1)"),
        ([part("d", part("e", "1"), part("e", "2"))], "(1|2)"),
        (
            [part("m", part("mr", part("e", "1"), part("e", "2")), part("mr", part("e", "3")))],
            "1, 2; 3",
        ),
    ],
)
def test_no_two_figures_of_an_equation_fuse(parts, text):
    document = termex.read(docx(paragraph(run("Area: ") + part("oMath", *parts))))
    assert document.text == f"Area: {text}"


def test_an_equation_in_rtf_is_read_and_not_its_picture():
    power = r"{\msSup{\me{\mr 10}}{\msup{\mr 3}}}"
    rtf = rf"{{\rtf1 Area: {{\mmath{{\*\moMath{power}}}{{\mmathPict{{\pict 0a}}}}}}\par}}"
    assert termex.read(rtf.encode()).text == "Area: 10³"


def test_the_figures_of_mathml_stay_apart():
    page = b"<html><p>Share: <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math></p>"
    assert termex.read(page).text == "Share: 1 2"
