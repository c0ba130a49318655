import contextlib
import socket

import pytest

from termex.documents.reading import read_bytes
from termex.errors import DocumentError


def text_of(markup, encoding="utf-8"):
    return read_bytes(markup.encode(encoding), "a.xml").text


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ('<r id="no"><!-- no --><a>One</a><b><![CDATA[x < y]]></b></r>', ["One", "x < y"]),
        ("<p>H<sub>2</sub>O in<place>Leeds</place>now.</p>", ["H2O in Leeds now."]),
        ("<p>In (<place>Leeds</place>) <n>5</n><b>miles</b></p>", ["In (Leeds) 5 miles"]),
        ("<r><a>One</a> <b>Two</b> and three</r>", ["One Two and three"]),
        ("<r><script>go()</script><style>a {}</style><a>Yes</a></r>", ["Yes"]),
        ("<beer><style>Pale ale</style><script>Latin</script></beer>", ["Pale ale", "Latin"]),
        ('<r xmlns="no address"><dc:title>One</dc:title></r>', ["One"]),
        ("<r>" + "One " * 200 + "\x0b\x02two</r>", ["One " * 200 + "two"]),
        ("<r>&lt;p&gt;One&lt;/p&gt;&lt;p&gt;Two&lt;/p&gt;</r>", ["One", "Two"]),
        ('<!DOCTYPE r [<!ENTITY firm "Harbour Ltd">]><r>&firm;</r>', ["Harbour Ltd"]),
        ('<!DOCTYPE r SYSTEM "absent.dtd"><r>caf&eacute;</r>', ["café"]),
        ('<!DOCTYPE r SYSTEM "absent.dtd"><r>The &product; manual</r>', ["The manual"]),
        ("<r>sea&nbsp;salt <![CDATA[R&D;]]></r>", ["sea salt R&D;"]),
        ('\n<?xml version="1.0"?><r>Late start</r>', ["Late start"]),
        (
            '<w:p xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml">'
            "<w:r><w:t>net</w:t></w:r><w:r><w:t>work</w:t></w:r></w:p>",
            ["network"],
        ),
    ],
)
def test_text(markup, lines):
    assert text_of(markup) == "\n\n".join(lines)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_declared_encoding(encoding):
    assert text_of(f'<?xml version="1.0" encoding="{encoding}"?><r>äöå</r>', encoding) == "äöå"


def test_entities_never_expand_without_bound():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(DocumentError, match="expand too far"):
        text_of(f'<!DOCTYPE r [<!ENTITY e0 "ha">{levels}]><r>&e10;</r>')


OUTSIDE = [
    '<!DOCTYPE r [<!ENTITY e SYSTEM "{}">]><r>&e;</r>',
    '<!DOCTYPE r [<!ENTITY % p SYSTEM "{}">%p;]><r>&e;</r>',
    '<!DOCTYPE r SYSTEM "{}"><r>&e;</r>',
    '<r xmlns:x="http://www.w3.org/2001/XInclude"><x:include parse="text" href="{}"/></r>',
]


@pytest.mark.parametrize("content", ["swordfish", '<!ENTITY e "swordfish">'])
@pytest.mark.parametrize("markup", OUTSIDE)
def test_no_file_is_read(markup, content, tmp_path):
    (tmp_path / "private").write_text(content)
    try:
        result = text_of(markup.format((tmp_path / "private").as_uri()))
    except DocumentError as error:
        result = str(error)
    assert "swordfish" not in result


@pytest.mark.parametrize("markup", OUTSIDE)
def test_no_address_is_opened(markup):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with contextlib.suppress(DocumentError):
            text_of(markup.format(f"http://127.0.0.1:{server.getsockname()[1]}/"))
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("markup", "cause"),
    [
        ("<r><a>One</a><a>Tw", "truncated"),
        ("<r><a>One</b></r>", "corrupt.*line 1"),
        ("<r><dc:a>One</dc:a><a>Two</a>", "truncated|corrupt"),
        ("<r>" + "<dc:a>One</dc:a>" * 500, "truncated|corrupt"),
        ("<a>" * 10_000 + "</a>" * 10_000, "nested too deeply"),
    ],
    ids=["cut", "mismatched", "cut, with a prefix", "cut, with many", "deep"],
)
def test_refusals(markup, cause):
    with pytest.raises(DocumentError, match=cause):
        text_of(markup)
