import base64
import gzip
import io
import quopri
import struct
from email.message import EmailMessage

import compressed_rtf
import pytest

import termex
from termex.documents import refusals
from termex.documents.mailboxes import messages_in
from termex.documents.reading import read_bytes
from tests.documents.binary_office import compound_file, outlook_item
from tests.documents.open_xml import docx, paragraph
from tests.sources.tables import texts

LID = b"""From: a@example.com
Subject: Broken lid
MIME-Version: 1.0
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

I don=E2=80=99t want a repla=
cement lid.
"""
SEPARATOR = b"From a@example.com Thu May  4 10:06:11 2023\n"


def message(subject="Order", body="Rope"):
    mail = EmailMessage()
    mail["Subject"] = subject
    mail.set_content(body)
    return mail


def lines(data, name="a.eml"):
    return read_bytes(bytes(data), name).text.split("\n\n")


@pytest.mark.parametrize("name", ["a.eml", "a.msg", ""])
def test_the_subject_and_the_decoded_body(name):
    assert lines(LID, name) == ["Broken lid", "I don’t want a replacement lid."]


@pytest.mark.parametrize("data", [LID.replace(b"\n", b"\r"), LID.replace(b"=\n", b"= \r\n")])
def test_other_line_ends(data):
    assert lines(data) == lines(LID)


def test_a_memo_is_no_message():
    assert "From: Ann" in termex.read(b"From: Ann\nTo: Bo\nSubject: Rope\n\nNets").text


@pytest.mark.parametrize(
    "subject",
    [b"=?iso-8859-1?q?caf=E9?= order", "café order".encode(), b"=?x?b?Y2Fmw6k=?=\n order"],
)
def test_a_subject_in_any_encoding(subject):
    assert lines(b"Subject: " + subject + b"\n\n") == ["café order"]


def test_the_marks_of_a_reply_give_no_terms():
    assert read_bytes(bytes(message("RE: Fwd: Order")), "a.eml").body_text == "Order\n\nRope"


def test_one_version_of_the_body_is_read():
    mail = message()
    mail.add_alternative("<p><b>Rope</b></p>", subtype="html")
    mail.add_alternative("BEGIN:VCALENDAR", subtype="calendar")
    assert lines(mail) == ["Order", "Rope"]


def test_a_version_with_no_text_gives_way():
    mail = message()
    mail.add_alternative("<img src=a>", subtype="html")
    assert lines(mail) == ["Order", "Rope"]


def test_attachments_are_read_and_the_rest_are_named():
    mail = message()
    mail.add_attachment(docx(paragraph("Nets")), "application", "octet-stream", filename="a.docx")
    mail.add_attachment("Łódź", charset="iso-8859-2", filename="b.txt")
    mail.add_attachment(message("Earlier", "Floats"))
    mail.add_attachment(b"\x89PNG", "image", "png", filename="logo.png")
    mail.add_attachment(b"MZ\0\0", "application", "octet-stream", filename="setup.exe")
    document = read_bytes(bytes(mail), "a.eml")
    assert document.text.split("\n\n") == ["Order", "Rope", "Earlier", "Floats", "Nets", "Łódź"]
    assert [cause.partition(":")[0] for cause in document.left_out] == ["setup.exe"]


@pytest.mark.parametrize("kind", [b"rfc822", b"global"])
@pytest.mark.parametrize(
    ("encoding", "pack"),
    [(b"base64", base64.encodebytes), (b"quoted-printable", quopri.encodestring), (b"8bit", bytes)],
)
def test_an_attached_message_in_any_encoding(kind, encoding, pack):
    head = b"Content-Type: message/%b\nContent-Transfer-Encoding: %b\n\n" % (kind, encoding)
    inner = LID.replace(b"Broken", "Café".encode())
    assert lines(head + pack(inner)) == ["Café lid", lines(LID)[1]]


@pytest.mark.parametrize("fold", [b"\n ", b"\r\n ", b"\n\t"])
def test_a_folded_boundary(fold):
    head = b'Content-Type: multipart/mixed; boundary="=_a%b1"\n\n' % fold
    assert lines(head + b"--=_a 1\nContent-Type: text/plain\n\nRope\n--=_a 1--\n") == ["Rope"]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "junk", [b"Saved by the archive\n", b"Exported: 3 May\n\n", b"1274\n", b">From - Sat\n=====\n"]
)
def test_lines_above_the_header(junk, end):
    assert lines((junk + LID).replace(b"\n", end)) == lines(LID)


def test_spaces_after_a_field():
    assert lines(LID.replace(b"printable", b"printable  ")) == lines(LID)


def test_a_field_that_wraps_without_an_indent():
    assert lines(LID.replace(b"Broken lid", b"Broken\nlid")) == lines(LID)


def test_a_header_within_the_body_is_not_the_messages():
    assert lines(b"From: a@example.com\n\nRope\n" + LID)[0].startswith("Rope")


def test_a_cut_message_says_so():
    mail = message()
    mail.add_attachment("Nets", filename="b.txt")
    assert "truncated" in read_bytes(bytes(mail)[:-30], "a.eml").left_out[0]


def test_an_outlook_item_with_attachments():
    attached = [("a.rtf", rb"{\rtf1 Nets}"), ("Earlier", outlook_item("Earlier", body="Floats"))]
    item = outlook_item("Order", body="Rope", attachments=attached)
    assert lines(compound_file(item), "") == ["Order", "Rope", "Nets", "Earlier", "Floats"]


def test_an_outlook_body_in_rtf_alone():
    item = outlook_item("Order", p10090102=compressed_rtf.compress(rb"{\rtf1 Rope}"))
    assert lines(compound_file(item)) == ["Order", "Rope"]


def test_an_outlook_item_in_its_code_page():
    item = outlook_item("Order", p1000001E="Да".encode("cp1251"))
    item["__properties_version1.0"] = bytes(32) + struct.pack("<I4xI4x", 0x3FFD0003, 1251)
    assert lines(compound_file(item)) == ["Order", "Да"]


@pytest.mark.parametrize(("size", "end"), [(1, b"\n"), (7, b"\n"), (59, b"\r\n"), (59, b"\r")])
def test_a_mailbox_is_cut_at_its_separators_alone(size, end, monkeypatch):
    monkeypatch.setattr(refusals, "MEGABYTE", size)
    mail = b"Subject: A\n\nFrom 9:00 we are open\nto all.\n>From me\n\n"
    found = messages_in(io.BytesIO(((SEPARATOR + mail) * 3).replace(b"\n", end)))
    assert [each.split() for each in found] == [mail.replace(b">", b"").split()] * 3


@pytest.mark.parametrize(("name", "pack"), [("a.mbox", bytes), ("a.mbox.gz", gzip.compress)])
def test_a_mailbox_is_a_row_for_each_message_and_one_document(name, pack, tmp_path):
    path = tmp_path / name
    path.write_bytes(pack(b"".join(SEPARATOR + bytes(message(body=f"Net {n}")) for n in "AB")))
    rows = texts(path)
    assert rows == ["Order\n\nNet A", "Order\n\nNet B"]
    assert [record.text_content for record in termex.read_folder(path)] == ["\n\n".join(rows)]


def mailbox(separator=SEPARATOR):
    return b"".join(separator + b"Subject: Net %d\n\n" % number for number in range(3))


NETS = ["Net 0", "Net 1", "Net 2"]


@pytest.mark.parametrize("name", ["a.mbox", "Inbox"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "separator",
    [
        b"From \n",
        b"From - Sat Apr 12 15:59:28 2025\n",
        b"From MAILER-DAEMON\n",
        b"From nobody\n",
        b"From -8123456789012345\n",
        b"From a@example.com 2025-03-03 10:00\n",
        "From - Mo 3 Mär 2025 10:00\n".encode(),
        b"From nobody\nTo: a@example.com,\n b@example.com\nDate: Monday\n",
        b"From a at example.com  Sat Apr 12 15:59 2025\n",
        b"From 17@xxx Sat Apr 12 15:59:28 +0000 2025\n",
        SEPARATOR + b">From - Sat Apr 12 2025 15:59:28\n",
        SEPARATOR + b"From \n",
    ],
)
def test_separators_as_programs_write_them(separator, end, name, tmp_path):
    (tmp_path / name).write_bytes(mailbox(separator).replace(b"\n", end))
    assert texts(tmp_path / name) == NETS
    assert termex.read(tmp_path / name).text.split("\n\n") == NETS


@pytest.mark.parametrize(
    "body",
    [
        b"From London\nTo: Paris\nDate: 3 March",
        b"From 9:00 to 17:00\nSaturday: closed",
        b"From \nnow on",
        b"From 9:00:00 until noon the pump leaked.\nNote: the hose is torn.\nResult: a flood",
        b"From Mar 3 10:00 the fuel pump is off.\n\nNote: the hose is torn.",
        b"From my side, yes.\n\nFrom: a@example.com\nSubject: Pump",
        b"From Monday on.",
    ],
)
def test_a_line_of_the_body_is_no_separator(body):
    mail = b"Subject: A\n\n" + body
    found = messages_in(io.BytesIO((SEPARATOR + mail + b"\n\n") * 2))
    assert [each.strip() for each in found] == [mail] * 2


@pytest.mark.parametrize("given", ["", "Inbox.mbox", "Inbox.mbox/mbox", "*.mbox"])
def test_apple_mails_export(given, tmp_path):
    (tmp_path / "Inbox.mbox").mkdir()
    (tmp_path / "Inbox.mbox/mbox").write_bytes(mailbox())
    (tmp_path / "Inbox.mbox/table_of_contents").write_bytes(b"\0\1\2" * 9)
    assert texts(tmp_path / given) == NETS


def test_thunderbirds_profile(tmp_path):
    deleted = b"From \nX-Account-Key: account1\nX-Mozilla-Status: 0009\nSubject: Gone\n\n"
    (tmp_path / "Inbox.sbd").mkdir()
    for name in ("Inbox", "Inbox.sbd/example.com"):
        (tmp_path / name).write_bytes(mailbox(b"From \nX-Mozilla-Status: 0001\n") + deleted)
        (tmp_path / f"{name}.msf").write_text("// <!-- <mdb:mork:z v='1.4'/> -->")
    (tmp_path / "README").write_text("From here on\nNote: no mail")
    assert texts(tmp_path) == NETS * 2
