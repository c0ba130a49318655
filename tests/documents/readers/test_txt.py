import pytest

from termex.documents.reading import read_bytes
from termex.errors import DocumentError

PROSE = "The café’s “naïve” owner paid €5 for the crème brûlée."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(encoding):
    assert read_bytes(PROSE.encode(encoding), "a.txt").text == PROSE


@pytest.mark.parametrize(
    "text",
    ["Commit +ZeVnLIqe- is in ~{abcd~}.", "Add ½ cup of flour to the bowl and stir it well."],
)
def test_rare_encodings_are_not_taken_for_common_ones(text):
    assert read_bytes(text.encode("cp1252"), "a.txt").text == text


def test_an_accent_far_into_the_file():
    data = b"Plain words here. " * 20_000 + "The café".encode()
    assert read_bytes(data, "a.txt").text.endswith("The café")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_blank_lines_and_list_markers_part_paragraphs(ending):
    data = "A fishing\nnet\n \nStock:\n- rope\n2. oars\n".replace("\n", ending).encode()
    assert read_bytes(data, "a.txt").text == "A fishing\nnet\n\nStock:\n\n- rope\n\n2. oars"


def test_each_line_of_a_log_stands_alone_without_colours_or_zeros():
    data = b"\x1b[31mdisk full\x1b[0m\n" + bytes(4096) + b"server started\n"
    assert read_bytes(data, "a.log").text == "disk full\n\nserver started"


def test_binary_data_is_refused():
    with pytest.raises(DocumentError, match="binary data"):
        read_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a.txt")


def test_a_stray_byte_in_utf8_draws_a_guess_that_is_named():
    for name, opening in ("a.txt", b""), ("a.html", b'<meta charset="utf-8"><p>'):
        (note,) = read_bytes(opening + PROSE.encode() + b" \xa35", name).notes
        assert "which is a guess" in note


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_the_mark_of_utf8_outranks_a_stray_byte(name):
    document = read_bytes("The café is shut.".encode("utf-8-sig") + b" It\x92s late.", name)
    assert (document.text, document.notes) == ("The café is shut. It\ufffds late.", [])


@pytest.mark.parametrize("name", ["a.txt", "a.html"])
@pytest.mark.parametrize("end", ["It costs €9.", "Wait – no…", "• one", "Acme™", "½ cup", "© 2020"])
def test_one_sign_of_windows_1252(name, end):
    text = f"The printer on the second floor jams. {end}"
    assert read_bytes(text.encode("cp1252"), name).text == text


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman"])
def test_a_seldom_used_encoding_is_read_where_the_letters_speak_for_it(encoding):
    text = "Le garçon a déjà préparé le déjeuner à côté de la fenêtre, près du théâtre. " * 3
    assert read_bytes(text.encode(encoding), "a.txt").text == text.strip()


def test_a_log_may_part_its_fields_with_control_characters():
    assert "SERVER" in read_bytes(b"35=A\x0149=SERVER\x0156=CLIENT\x01\n" * 40, "a.log").text
