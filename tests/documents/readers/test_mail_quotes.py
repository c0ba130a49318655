import pytest

import termex
from termex.documents.reading import read_bytes

OWN, OLD = "The fuel pump leaks.", "Please send the warranty card."
WROTE = "On Mon, Mar 3, 2025 at 4:10 PM Pat wrote:"
FIELDS = ["From: Pat", "Sent: 3 March 2025 16:10", "To: Help", "Subject: Leak"]
HEADER = "<br>".join(FIELDS)
CITE = '<blockquote type="cite">{}</blockquote>'.format


def body(text, subject="Leak", kind="html"):
    mail = f"Subject: {subject}\nContent-Type: text/{kind}; charset=utf-8\n\n{text}"
    return read_bytes(mail.encode(), "a.eml").body_text.partition("\n\n")[2]


def cleaned(text):
    with pytest.warns(UserWarning, match="Left out"):
        return termex.extract([text], clean=True, threshold=1).terms


@pytest.mark.parametrize(
    ("parameters", "text", "joined"),
    [
        ("", "The fuel \npump\nleaks", "The fuel pump\nleaks"),
        ("; DelSp=Yes", "The fu \nel  \npump", "The fuel pump"),
        ("", "> a \n> b \n>> c \n>> d\n> > e \n> > f \ng", "> a b \n>> c d\n>> e f \ng"),
        ("; delsp=yes", "Yes  \n-- \nAnn", "Yes \n-- \nAnn"),
        ("", "It runs \n From here \n >5 bar", "It runs From here >5 bar"),
        ("", "One \n\nTwo", "One\n\nTwo"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_flowed_text(parameters, text, joined, end):
    assert body(text.replace("\n", end), kind=f"plain; format=flowed{parameters}") == joined


@pytest.mark.parametrize(
    "quote",
    [
        CITE(OLD),
        f'<div class="moz-cite-prefix">{WROTE}</div>{CITE(f"<pre>{OLD}</pre>")}',
        f'<div class="gmail_quote">{WROTE}<blockquote class="gmail_quote">{OLD}</blockquote></div>',
        f'<div class="ydp1yahoo_quoted"><div>{WROTE}</div><div>{OLD}</div></div>',
        f"<p>{WROTE}</p><blockquote>{OLD}</blockquote>",
        f'<div><hr><div id="divRplyFwdMsg">{HEADER}</div><p>Note: hello</p><p>{OLD}</p></div>',
        f'<div><div><div style="border-top:solid #E1E1E1 1pt">{HEADER}</div></div>{OLD}</div>',
        CITE(f'<div id="divRplyFwdMsg">{HEADER}</div>') + CITE(OLD),
        CITE(f"{WROTE}<br>Begin forwarded message:<br>{HEADER}<br>{OLD}"),
        CITE(f"<table><tr><td>{OLD}</td></tr></table>"),
    ],
    ids=range(10),
)
def test_a_quote_is_marked_and_the_words_around_it_are_not(quote):
    text = body(f"<div><p>{OWN}</p>{quote}<p>So does the drain valve.</p></div>", "Re: Leak")
    assert {OWN, f"> {OLD}", "So does the drain valve."} <= set(text.split("\n"))
    assert {"fuel pump", "drain valve"} <= set(cleaned(text))
    assert "warranty card" not in cleaned(text)


def test_quotes_nest_and_join_no_line_of_the_senders():
    question = "and could you tell us whether the air filter, which we sent in May, is clean and"
    text = body(CITE(CITE("<pre>a\nb</pre>") + question) + "yes it is")
    assert text == f">> a\n>> b\n\n> {question}\n\nyes it is"


@pytest.mark.parametrize("above", ["", "The log at 10:15 says:", "On 3 May the surgeon wrote:"])
def test_an_indent_is_no_quote(above):
    assert ">" not in body(f"{above}<blockquote>{OWN}</blockquote>", "Re: Leak")


@pytest.mark.parametrize("subject", ["Fwd: Leak", "[EXTERNAL] FW: Re: Leak", "Leak"])
@pytest.mark.parametrize(
    "forward",
    [
        CITE(f"Begin forwarded message:<br>{HEADER}<p>{OWN}</p>"),
        f"Begin forwarded message:{CITE(HEADER)}{CITE('Hello')}{CITE(OWN)}",
        CITE(f"Anfang der weitergeleiteten Nachricht:<br>{HEADER}<p>{OWN}</p>"),
        f'<div class="gmail_quote">--- Forwarded message ---<br>{HEADER}<p>{OWN}</p></div>',
        f'<div class="yahoo_quoted">----- Forwarded Message -----<br>{HEADER}<p>{OWN}</p></div>',
        f'<hr><div id="divRplyFwdMsg">{HEADER}</div><div>{OWN}</div>',
    ],
    ids=range(6),
)
def test_a_forwarded_message_is_no_quote(forward, subject):
    assert OWN in body(f"<p>See this.</p>{forward}", subject).split("\n")


def test_a_forward_is_known_by_its_subject_alone_and_its_own_quotes_are_marked():
    assert body(CITE(OWN + CITE(OLD)), "Fwd: Leak") == f"{OWN}\n\n> {OLD}"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("html", f'Call her.<div id="divRplyFwdMsg">{HEADER}</div><p>Note: {OWN}</p>'),
        ("plain", "\n".join(["Call her.", "", "-----Original Message-----", *FIELDS, "", OWN])),
        ("plain", "\r\n".join(["Call her.", "", *FIELDS[:3], "Desk", FIELDS[3], "", OWN])),
    ],
)
def test_clean_keeps_what_outlook_forwards_without_its_header(kind, text):
    terms = cleaned(body(text, "FW: Leak", kind))
    assert "fuel pump" in terms
    assert "Pat" not in terms


@pytest.mark.parametrize(("kind", "end"), [("html", "<br>"), ("plain", "\n")])
def test_the_senders_own_fields_are_no_header(kind, end):
    assert ">" not in body(end.join(["From: London", "To: Paris", "Seat: 4"]), "FW: Trip", kind)
