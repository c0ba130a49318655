"""The headers, quotes and signatures that `clean` leaves out of a mail, and what it keeps."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termex
from tests.terms.test_cleaning import cleaned, messages, words_left

OWN = "The fuel pump still leaks."
OLD = "Please send the warranty card."
PAT = "Pat Doe <pat@example.com>"
GMAIL = f"From: {PAT}\nDate: Mon, Mar 3, 2025 at 4:10 PM\nSubject: Leak\nTo: <help@example.com>"
OUTLOOK = "From: Doe, Pat\nSent: Monday, March 3, 2025 4:10 PM\nTo: Help\nSubject: Leak"
NOTES = "\tPat Doe@Example\n\t05/14/2001 04:39 PM\n\t\t \n\t\t To: Sam\n cc: \n Subject: Leak"
WROTE = f"On Mon, Mar 3, 2025 at 4:10 PM {PAT} wrote:"

ATTRIBUTIONS = [
    WROTE,
    "On Mon, Mar 3, 2025 at 4:10 PM Pat Doe <\npat@example.com>\nwrote:",
    "On Monday, March 3, 2025, 04:10:00 PM EST, Pat Doe wrote:",
    "On Mon, 3 Mar 2025 at 16:10, the help desk <help@example.com> wrote:",
    f"On Mon, 3 Mar 2025, {PAT} wrote:",
    "At 04:10 PM 3/3/2025 -0500, you wrote:",
    f"2025-03-03 16:10 GMT+01:00 {PAT}:",
    "2025-03-03 16:10 GMT+01:00 Pat Doe\n<pat@example.com>:",
    f"2013/3/3 {PAT}:",
    f"Am 03.03.2025 um 16:10 schrieb {PAT}:",
    "Am 03.03.25 um 16:10 schrieb Pat Doe:",
    f"{PAT} schrieb am Mo., 3. März 2025, 16:10:",
    f"Le lun. 3 mars 2025 à 16:10, {PAT} a écrit\xa0:",
    f"Le 3 févr. 2025 à 16:10, {PAT} a\nécrit :",
    "El lun, 3 mar 2025 a las 16:10, Pat Doe (<pat@example.com>) escribió:",
    f"Il giorno lun 3 mar 2025 alle ore 16:10 {PAT} ha scritto:",
    f"Em seg., 3 de mar. de 2025 às 16:10, {PAT} escreveu:",
    f"Op ma 3 mrt. 2025 om 16:10 schreef {PAT}:",
    f"Den mån 3 mars 2025 kl. 16.10 skrev {PAT}:",
    "W dniu 3.03.2025 o 16:10, Pat Doe pisze:",
    f"{PAT} ezt írta (időpont: 2025. márc. 3., H, 16:10):",
    f"пн, 3 мар. 2025 г. в 16:10, {PAT}:",
    f"Vào Th 2, 3 thg 3, 2025 vào lúc 16:10 {PAT} đã viết:",
    f"2025年3月3日(月) 16:10 {PAT}:",
    f"{PAT} 于2025年3月3日周一 16:10写道：",
    f"--- {PAT} wrote:",
    f"Quoting {PAT}:",
    f"---- On Mon, 03 Mar 2025 16:10:00 +0100 {PAT} wrote ----",
    f"------- Original Message -------\n{WROTE}",
    "Pat Doe/Sales/Acme@Acme wrote on 05/14/2001 04:39:00 PM:",
    '>>> "Pat Doe" <pat@example.com> 03/03/01 04:10PM >>>',
]
HEADERS = [
    GMAIL,
    OUTLOOK,
    NOTES,
    OUTLOOK.replace("\n", "\n\n"),
    f"________________________________\n{OUTLOOK}\nImportance: High",
    f"-----Original Message-----\n{OUTLOOK}",
    f"-------- Original message --------\nFrom: {PAT}\nDate: 3/3/25 16:10 (GMT+01:00)\nTo: Help",
    f"*From:* {PAT}\n*Sent:* Monday, March 3, 2025 4:10 PM\n*To:* Help\n*Subject:* Leak",
    f"**From:** {PAT}\n**Sent:** 03 March 2025 16:10\n**To:** Help\n**Subject:** Leak",
    f"From: {PAT}\nSent: 3 March 2025\nTo: Roe, Sam; Poe, Al;\nMoe, Jo\nCc: Help\nSubject: Leak",
    f"Date: Mon, 3 Mar 2025 16:10:00 +0100\nSubject: Leak\nFrom: {PAT}\nTo: help@example.com",
    "Subject: Leak\nFrom: pat@example.com\nTo: help@example.com",
    "Von: Pat Doe\nGesendet: Montag, 3. März 2025 16:10\nAn: Help\nBetreff: Leak",
    f"De\xa0: {PAT}\nEnvoyé\xa0: lundi 3 mars 2025 16:10\nÀ\xa0: Help\nObjet\xa0: Leak",
    "De: Pat Doe\nEnviado el: lunes, 3 de marzo de 2025 16:10\nPara: Help\nAsunto: Leak",
    "Van: Pat Doe\nVerzonden: maandag 3 maart 2025 16:10\nAan: Help\nOnderwerp: Leak",
    "发件人：Pat Doe\n发送时间：2025年3月3日 16:10\n收件人：Help\n主题：Leak",
    f"Kimden: {PAT}\nGönderildi: 3 Mart 2025 Pazartesi 16:10\nKime: Help\nKonu: Leak",
    f"Saatja: {PAT}\nSaadetud: 3. märts 2025 16:10\nAdressaat: Help\nTeema: Leak",
    "-----Eredeti üzenet-----\nFeladó: Pat\nKüldve: 2025. 03. 03. 16:10\nCímzett: Al\nTárgy: Leak",
    "Pat\nSent by: Al\n05/14/2001 04:39 PM\nPlease respond to Pat\n\nTo: Jo\ncc:\nSubject: Leak",
    f"{PAT} on 05/14/2001\n04:39:00 PM\nTo: Sam Roe@Acme, Al\nPoe@Acme\ncc:\n\nSubject: Leak",
    f"{PAT} on 05/14/2001 04:39:00\nPM\nTo: Sam Roe\ncc:\nSubject: Leak",
    "From:  Pat Doe @ ACME        05/14/2001 04:39 PM\n\n\nTo: Sam Roe\ncc:\nSubject: Leak",
    "=09Pat Doe\n=0905/14/2001 04:39 PM\n=09=09=20\n=09 To: Sam\n=09 cc:=20\n=09 Subject: Leak",
]
FORWARD_MARKS = [
    "---------- Forwarded message ---------",
    "-------- Forwarded Message --------",
    f"----- Forwarded message from {PAT} -----",
    "Begin forwarded message:\n",
    "---------------------- Forwarded by Sam Roe/Acme on 05/14/2001 04:39\nPM ------------\n",
    "-------- Weitergeleitete Nachricht --------",
    "Anfang der weitergeleiteten Nachricht:\n",
    "Début du message réexpédié :\n",
    "---------- Mensaje reenviado ---------",
]


def quoted(text):
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))


def left_of(row):
    """Return the words that stay, without the marks of quotes and indents."""
    (left,) = words_left([row])
    return " ".join(word for word in left.split() if word not in (">", "=09"))


@pytest.mark.parametrize("header", ATTRIBUTIONS + HEADERS)
def test_a_header_leaves_with_its_quote(header):
    assert left_of(f"{OWN}\n\n{header}\n\n{OLD}") == OWN
    assert left_of(f"{OWN}\n{header}\n{OLD}") == OWN
    assert left_of(f"{OWN}\n\nThanks,\nAnn\n\n{header}\n\n{OLD}") == OWN


@pytest.mark.parametrize(
    "header", [*ATTRIBUTIONS, OUTLOOK, "Pat Doe wrote:", "On 3 May, Pat wrote:", "Pat schreef:"]
)
def test_answers_between_and_below_quotes_stay(header):
    row = f"Hello\n\n{header}\n> {OLD}\n>\n> 1. Is it wet?\n\nIt is.\n\n> 2. Where?\n{OWN}"
    assert left_of(row) == f"Hello It is. {OWN}"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("layout", ["{0}{2}> {1}", "> {1}{2}{0}", "> {1}{2}{0}{2}> {1}"])
def test_a_quote_needs_no_header(layout, gap):
    assert left_of(layout.format(OWN, OLD, gap)) == OWN


@pytest.mark.parametrize("note", ["", "Can you take this?", "FYI"])
@pytest.mark.parametrize("header", [GMAIL, OUTLOOK, NOTES])
@pytest.mark.parametrize("mark", FORWARD_MARKS)
def test_forwarded_text_stays_without_its_header(mark, header, note):
    assert left_of(f"{note}\n\n{mark}\n{header}\n\n{OWN}") == f"{note} {OWN}".strip()


@pytest.mark.parametrize("header", [*HEADERS, WROTE])
@pytest.mark.parametrize(
    "note", ["FYI", "See below.", "Forwarding this one.", "Please handle the complaint below."]
)
def test_a_note_shows_that_a_mail_is_forwarded(note, header):
    assert left_of(f"{note}\n\n{header}\n\n{OWN}") == f"{note} {OWN}"


@pytest.mark.parametrize(
    "row",
    [
        "Begin forwarded message:\n\n" + quoted(f"{GMAIL}\n\n{OWN}\n\n{WROTE}\n> {OLD}"),
        quoted(f"Begin forwarded message:\n\n{GMAIL}\n\n{OWN}"),
        f"Begin forwarded message:\n\n{quoted(GMAIL)}\n\n> {OWN}",
        f"Sent from my iPhone\n\nBegin forwarded message:\n\n{GMAIL}\n\n> {OWN}",
        f"Ann Lee\nFleet Manager\n555-0100\n\n{OUTLOOK}\n\n{OWN}",
        f"{FORWARD_MARKS[0]}\n{GMAIL}\n\n{OWN}\n\nRegards,\nPat\n\n{OUTLOOK}\n\n{OLD}",
        f"{FORWARD_MARKS[0]}\n{GMAIL}\n{OWN}",
    ],
)
def test_a_forwarded_message_is_cleaned_as_a_mail_of_its_own(row):
    assert left_of(row) == OWN


def test_a_subject_shows_that_the_next_mail_is_forwarded():
    passed_on = OUTLOOK.replace("Leak", "FW: Leak")
    assert left_of(f"Yours?\n\n{passed_on}\n\n{OWN}") == f"Yours? {OWN}"
    assert left_of(f"FYI\n\n{passed_on}\n\nYours?\n\n{OUTLOOK}\n\n{OWN}") == f"FYI Yours? {OWN}"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_forwarded_message_may_open_with_a_label(gap):
    assert left_of(f"FYI\n\n{OUTLOOK}{gap}Fault: fuel pump") == "FYI Fault: fuel pump"


def test_a_forward_that_lost_its_line_breaks_keeps_its_words():
    assert OWN in left_of(f"FYI {FORWARD_MARKS[0]} {GMAIL} {OWN}".replace("\n", " "))


@pytest.mark.parametrize(
    "note", ["I look forward to it.", "The level is below 5 bar.", "Thanks!", "It is Acme, Inc."]
)
def test_other_notes_are_replies(note):
    assert left_of(f"{note}\n\n{OUTLOOK}\n\n{OLD}") == note


@pytest.mark.parametrize(
    "signature",
    [
        "Pat Doe\nManager, Fleet Services\nTel: 555-0100 / Mobile: 555-0101",
        "Pat Doe\nSenior Fleet Manager\nAcme Ltd",
        "Pat Doe | Fleet Services | pat@example.com",
        "Pat Doe, Fleet Manager",
        "Pat\n\nPat Doe\nAcme\n12 High St.\nLeeds LS1 4AB\n+44 113 496 0000\nwww.example.com",
        "Dr. Émile van der Berg\nHead of Research and Development\nT 020 7946 0000",
        "*Pat Doe*\nFleet Services\nE: pat@example.com\nW: https://example.com/fleet",
        "Pat Doe\n\nFleet Services\n(555) 555-0100",
        "Pat Doe\nFleet Services\nAcme Corp.\n\n12 High Street\nPhone: 555-0100",
        "Pat Doe\nFleet Manager\n555-0100\n\nSent from my iPad",
        "Pat Doe (she/her)\nFleet Manager\nAcme",
        "-- \nPat Doe\nFleet Services",
        "Mit freundlichen Grüßen\nPat Doe\nAcme GmbH",
        "Regards,\nPat Doe\nCustomer support\nAcme",
        "Cordialement,\nPat Doe",
        "Sent from Mail<https://example.com/x> for Windows 10",
        "Sent from Yahoo Mail on Android",
        "Sent from my Verizon, Samsung Galaxy smartphone",
        "Sent from my T-Mobile 4G LTE Device",
        "Get Outlook for iOS<https://example.com/o>",
        "Von meinem iPhone gesendet",
        "Envoyé de mon iPhone",
    ],
)
def test_a_signature_is_left_out(signature):
    assert left_of(f"{OWN}\n\n{signature}") == OWN
    assert left_of(f"{OWN}\n\n{signature}\n\n{WROTE}\n> {OLD}") == OWN


@pytest.mark.parametrize("closing", ["Regards,\nAnn Lee", "Ann Lee\nFleet Manager\n555-0100"])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "postscript",
    ["P.S. Hose too", "PS: Relief Valve", "PS THE HOSE BURST", "P.P.S. Call 555-0100 today."],
)
def test_a_postscript_stays(closing, gap, postscript):
    assert left_of(f"{OWN}\n\n{closing}{gap}{postscript}") == f"{OWN} {postscript}"


@pytest.mark.parametrize(
    "words", ["Hose burst too", "THE HOSE IS SPLIT", "Part: Relief Valve", "Any news?"]
)
def test_words_below_a_signature_stay(words):
    assert left_of(f"{OWN}\nThanks,\nAnn\n{words}") == f"{OWN} {words}"


OWN_WORDS = [
    "From: London\nTo: Paris\nThe train was late.",
    "From: Basic\nTo: Premium\nThe invoice shows a double charge.",
    "From: London To: Paris Date: 3 May The train was late.",
    "From: London\nTo: Paris\nDate: 3 May 2025 10:15\nEmail: pat@example.com\nIt was late.",
    "From: Leeds\nTo: York\nSent: 3 May 2025 10:15\nThe parcel is lost.",
    "From: old@example.com\nTo: new@example.com\nThe address did not change.",
    "From: 3 May 2025 10:00\nTo: 4 May 2025 12:00\nSubject: Room booking\nIt was cold.",
    "Name: Pat Doe\nEmail: pat@example.com\nDate: 3 March 2025 16:10\nMessage: It leaks.",
    "Email: pat@example.com\nDate: 3 March 2025 16:10\nProduct: Pump\nFault: leak",
    "Date: 3 May 2025\nTime: 10:00\nSubject: Safety review\nBring the log.",
    "On 3 May the surgeon wrote: the knee brace must stay on.",
    "On 3 May the surgeon wrote:\nThe knee brace must stay on.",
    "On 3 May the surgeon wrote:\n> The knee brace must stay on.",
    "On 3 May 2025, Dr Roe wrote:\n\nThe knee brace must stay on.",
    "On 3 May 2025 at 10:15 my surgeon wrote:\nThe knee brace must stay on.",
    "On 3 May 2025 at 10:15 I wrote to help@example.com:\nThe hose burst.",
    "Log of 2025-03-03 16:10:\nPump fault",
    "Readings:\n> 5 bar at the relief valve\n> 80 degrees at the hose",
    "> 5 bar at the relief valve",
    ">= 5 bar at the relief valve",
    "> $500 in late fees",
    "> 2.5 mm of play",
    ">From the start it dripped.",
    "The panel shows this error:\n> Pump not found\nThe hose burst.",
    "Sincerely, Ann Lee They still called me about the escrow account.",
    "Sincerely, Ann Lee Escrow account charged twice.",
    "Best wishes to the fitter who came.",
    "Sent from my phone number, the text never came.",
    "Please ship it to:\n\nPat Doe\n12 High Street\n555-0100",
    "Fuel Pump\nRelief Valve\nModel 12345678",
    "Pump Manual\nhttps://example.com/pump",
    "Call Pat Doe on 555-0100",
    "Please call\nPat Doe\nat 555-555-0100",
]
LISTS = [
    "Please install these.\n\nVisual Studio\nSQL Developer\nDocker Desktop",
    "They crash on start.\n\nMicrosoft Teams\nAdobe Acrobat\nCisco AnyConnect\nTask Manager",
    "They crash on start.\n\nGoogle Chrome\nTask Manager",
    "We need to hire.\n\nData Scientist\nProduct Manager\nSecurity Engineer",
    "Two parts are missing.\n\nFuel Pump\nPart 555-1234\nOil Filter\nPart 555-9876",
    "Two parts are missing.\n\nBosch Alternator, 440-1234\nOil Filter, 220-9876",
    "Please add the following people.\n\nPat Doe, Fleet Manager\nAnn Lee, Sales Director",
    "Site visit done.\nBoiler Leaking\nCall tenant on 020 555-1234",
    "Hello,\nPassword Reset\npat@example.com",
    "Hello,\nWindows Update\npat@example.com",
]
FORMS = [
    "From: London\nTo: Paris\nDate: 3 March 2025 10:15\nSubject: Refund\nI paid for a taxi.",
    "From: pat@example.com\nTo: al@example.com\nDate: 2025-03-05 10:15\nAmount: 500\nIt failed.",
    f"From: {PAT}\nTo: Savings\nDate: 2025-03-05 10:15\nAmount: 500\nIt failed.",
    "From: boss@example.com\nSubject: Urgent wire\nI clicked the link.",
    "From: pat@example.com\nDate: 03/05/2025 10:15\nSubject: Pump\nThe gasket is torn.",
    "Room request\nDate: 3 March 2025 10:00\nSubject: Budget\nAttachments: none\n\nBring a screen.",
    "2025-03-05 10:15:02 ERROR login refused for <job@example.com>:\nThe account is locked.",
    "On 3 May 2025 at 14:30 Dr Patel wrote: the wound is healing. That is false.",
    "On 3 May 2025 at 14:30 Dr Patel wrote:\nThe wound is healing. That is false.",
    "On 3 May 2025 at 14:30, Acme support wrote:\nRefund approved. That is false.",
    'On 03/05/2025 at 14:30, Pat Doe wrote:\n"Refund approved."\nI have no refund.',
]
NO_DISCLAIMERS = [
    "This message is confidential because it concerns a complaint against a manager. Act now.",
    "This email is confidential, please do not disclose it to him. He shouted at me.",
    "If you are not the intended recipient the courier should not leave it, right? It is wet.",
    "Disclaimer: I am no network expert. The signal drops.",
    "Disclaimer: the router is ten years old. The signal drops.",
]
TYPED_LINES = [
    "Pressure readings\n> 5 bar at the inlet valve\n> approx. 7 bar at the outlet valve",
    "When I run the command you gave me:\n> disk cleanup utility\nThe compiler crashes.",
    "Can you fix the items below:\n> Broken hinge\n> Cracked screen",
    "Problems found today\n> Broken hinge\n> Cracked screen",
    "Go to Settings\n> Network Adapter\n> Advanced Options and the dialog freezes.",
    "The build fails.\n\n> npm install leftpad\n> npm run build\n\nThe compiler crashes.",
]


@pytest.mark.parametrize("text", OWN_WORDS + LISTS + FORMS + NO_DISCLAIMERS + TYPED_LINES)
def test_what_only_looks_like_mail_stays(text):
    rows = [text, f"{OWN}\n{text}", f"{OWN}\n\n{text}"]
    assert [cleaned([row]) for row in rows] == [[row] for row in rows]


@pytest.mark.parametrize("sign_off", ["Thanks.", "--", "Best"])
def test_a_list_below_a_sign_off_stays(sign_off):
    assert (
        left_of(f"{OWN}\n{sign_off}\nPower Cable\nUser Manual") == f"{OWN} Power Cable User Manual"
    )


def test_an_answer_of_capitalised_words_stays():
    row = f"{WROTE}\n> Who?\n\nSenior Data Engineer, Platform Team\n\n> Why?\n\nSQL Developer"
    assert left_of(row) == "Senior Data Engineer, Platform Team SQL Developer"


@pytest.mark.parametrize("header", [GMAIL, OUTLOOK, WROTE])
def test_what_follows_a_header_stays_if_the_writer_leads_it_in(header):
    assert (
        left_of(f"It never came. Details:\n\n{header}\n\n{OWN}") == f"It never came. Details: {OWN}"
    )


def test_a_header_with_no_address_is_known_by_the_subject_of_a_reply():
    header = "From: Pat Doe\nTo: Help\nDate: 3 March 2025 16:10\nSubject: RE: Leak"
    assert left_of(f"{OWN}\n\n{header}\n\n{OLD}") == OWN


@pytest.mark.parametrize("lead", ["My answers are inline:", "You asked:"])
def test_a_quote_that_the_writer_answers_is_left_out(lead):
    assert left_of(f"{lead}\n> {OLD}\n{OWN}") == f"{lead} {OWN}"


@pytest.mark.parametrize("words", ["He blocked my promotion.", "The hose burst too."])
def test_the_writers_sentence_after_a_disclaimer_stays(words):
    assert left_of(f"{OWN} This email is confidential. {words}") == f"{OWN} {words}"


def test_a_row_that_is_only_a_name_and_an_address_stays():
    row = "Pat Doe\nFleet Manager\nAcme\n555-0100"
    assert cleaned([row]) == [row]


def test_a_disclaimer_takes_later_lines_only_if_other_rows_have_them():
    assert (
        left_of(f"{OWN}\nThis email is confidential.\nThe hose burst.") == f"{OWN} The hose burst."
    )
    wrapped = (
        "\n\nThis e-mail is confidential and may be privileged. Any review,\n"
        "disclosure or copying by others is prohibited. Tell the sender at\nonce."
    )
    assert words_left([body + wrapped for body in messages(30)]) == messages(30)


CASES = Path(__file__).with_name("cleaning_cases.jsonl").read_text("utf-8").splitlines()


@pytest.mark.filterwarnings("ignore:Left out")
@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["name"])
def test_the_terms_of_a_cleaned_mail(case):
    found = {term.lower() for term, _ in termex.extract(case["rows"], threshold=1, clean=True)}
    assert {term: term.lower() in found for term in case["want"]} == case["want"]


LINES = [
    OWN,
    "",
    ">",
    "> x",
    "FYI",
    "Thanks,",
    "Pat Doe",
    "555-0100",
    "P.S.",
    "é：",
    "To: Al",
    "-- ",
]
LINES += [WROTE, OUTLOOK, NOTES, FORWARD_MARKS[0], quoted(FORWARD_MARKS[3]), quoted(GMAIL)]


@given(st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from(["\n", " ", "\n> "]))))
def test_any_order_of_these_parts_keeps_its_offsets(parts):
    row = "".join(line + gap for line, gap in parts)
    (left,) = cleaned([row])
    assert all(mine in (given, "\n") for mine, given in zip(left, row, strict=False))
