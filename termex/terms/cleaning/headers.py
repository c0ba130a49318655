"""Know the header of an earlier mail by its shape, and tell a quote from what the writer typed.

Functions take a row's lines, in which an empty line parts two paragraphs.
"""

import re
from enum import IntEnum
from typing import NamedTuple

MOST_WRAPPED_LINES = 3
LONGEST_ITEM = 60  # of a list; the lines of a quote are longer, as they wrap

_ADDRESS = re.compile(r"@ ?\w")
_MAILBOX = re.compile(r"(?:[<(]|\[mailto:) ?[^\s@<(]{1,64}@\w")
_DISPLAY_NAME = re.compile(r'"[^"]*"|, [^,<]{1,40}(?=<[^<>]+>\s+\w+:)')
_DATE = re.compile(r"(?<!\d)(?:(?:19|20)\d\d(?!\d)|\d\d?[/.-]\d\d?[/.-]\d\d)")
_TIME = re.compile(r"\d[:h]\d\d(?!\d)|(?:kl|klo|om)\.? \d\d?\.\d\d")
# A label of up to three words, which may be marked as bold.
_FIELD = re.compile(
    r"\*{0,2}([^\W\d][^\W\d]{0,15}(?:[ .-][^\W\d]{1,15}){0,2})\.?\*{0,2}\s?[:：](?!//)"
)
_FROM_DATE = re.compile(r"\w+: *\d")  # the start of a period, not a sender
_AFTER_TIME = re.compile(r"[AP]M$|Please respond to")
_RULE = re.compile(r"[-_=]{3}(?:.*[-_=]{3})?")
_TITLED_RULE = re.compile(r"-{3,} ?\w.*---")
_WROTE = re.compile(
    r"wrote|writes|schrieb|écrit|escribió|scritto|escreveu|schreef|skrev|kirjoitti|napisał|napsal"
    r"|pisze|írta|yazdı|написал|пишет|写道|寫道|작성|viết|Quoting |Zitat von "
)
# Words that a sentence has and a header lacks, or the start of a second sentence.
_PROSE = re.compile(
    r"(?:^| )(?:(?:I|[Ww]e|[Tt]he|[Mm]y|[Oo]ur|[Yy]our|his|her|[Ss]?he|[Tt]hey|to|is|was|this)[ :]"
    r"|(?<=[a-z]{4}[.!?] ) *[A-Z][a-z])"
)
_PREFIX = re.compile(r"[^:]*:[\s*\[]*(?:(?P<forward>fwd?|wg|tr|rv|enc)|re|aw|sv)\s?:", re.I)
# With no address, mail programs write ", Ann Lee wrote:". People write "Amazon support wrote:".
_CITES = re.compile(r'(?:[\dM] [^\d,]*|, [^,]* [a-z]+ )wrote ?:|:["“]$')
_SMALL_WORD = re.compile(r" [a-z]{4,} ")
_ANSWERS = re.compile(r"(?i)\b(?:in-?line|answer|question|comment|replies|you (?:wrote|said|ask))")
# A line that opens with "more than", as "> 5 bar" does, or with a "From" that a mailbox escaped.
_NO_QUOTE = re.compile(r"(?:>|&gt;)(?:=| ?[-+$.£€]?\d++(?![.)] )|From )")
_SMALL_START = re.compile(r"(?:>|&gt;) ?[a-z]")  # of a command, or of an item of a list
# A note that sends its reader to the mail below it, as "FYI" does.
POINTER = re.compile(
    r"\bfyi\b|\bfor your (?:info|attention|action|review|records)|\bfwd?\b"
    r"|(?<!look )(?<!looking )(?<!going )(?<!moving )\bforward(?:ing|ed| this)\b"
    r"|\b(?:see|read|e?-?mail|message|note|thread|complaint|request|customer|answer|comment|repl"
    r"|response|the(?= below))\w*\b[^.!?]{0,30}\b(?:below|in-?line)\b(?! \W?\d)"
    r"|\bbelow is\b|\bpassing (?:this|it) (?:on|along)",
    re.IGNORECASE,
)


class FieldRole(IntEnum):
    UNKNOWN = 0
    SENDER = 1
    RECIPIENT = 2
    DATE = 3
    SUBJECT = 4
    MAIL_ONLY = 5  # a label that forms and letters seldom have


_LABELS = {
    FieldRole.SENDER: "from,von,de,da,van,från,fra,od,от,от кого,lähettäjä,"
    "发件人,寄件者,差出人,보낸 사람",
    FieldRole.RECIPIENT: "to,an,à,a,para,aan,till,til,do,кому,收件人,宛先",
    FieldRole.DATE: "date,datum,fecha,data,dato,дата",
    FieldRole.SUBJECT: "subject,subj,betreff,objet,sujet,asunto,oggetto,onderwerp,assunto,ämne,"
    "emne,temat,předmět,тема,aihe,主题,主旨,件名,제목",
    FieldRole.MAIL_ONLY: "cc,bcc,kopie,sent,reply-to,importance,attachments,message-id,gesendet,"
    "envoyé,enviado,enviado el,enviada em,inviato,verzonden,skickat,sendt,发送时间",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split(",")}


class LabelledLines(NamedTuple):
    """A run of labelled lines, and the lines above it that name its sender."""

    start: int
    end: int
    is_header: bool
    subject: int | None = None  # its line
    is_forward: bool = False  # by its subject


def read_fields(lines: list[str], first: int, top: int) -> LabelledLines:
    """Read the fields from the line `first` on. Their header starts no higher than `top`."""
    fields = _field_lines(lines, first)
    if len(fields) < 2:
        return LabelledLines(first, first + 1, False)
    roles = {role: number for number, role in fields.items()}
    start = first if fields[first] == FieldRole.SENDER else _sender_start(lines, first, top)
    sender = " ".join(lines[start : roles.get(FieldRole.SENDER, first) + 1])
    has_sender = start < first or (FieldRole.SENDER in roles and not _FROM_DATE.match(sender))
    has_address = bool(_ADDRESS.search(sender))
    has_time = start < first or any(_has_date_and_time(lines[number]) for number in fields)
    above = _line_above(lines, start, top)
    is_titled = above >= 0 and bool(_TITLED_RULE.match(lines[above]))
    subject = roles.get(FieldRole.SUBJECT)
    prefix = None if subject is None else _PREFIX.match(lines[subject])
    has_mailbox = bool(_MAILBOX.search(sender))
    # A trip, a parcel or a form has some of these signs too, so each kind of header needs several.
    if subject is not None:
        is_mail = bool(FieldRole.MAIL_ONLY in roles or start < first or prefix or is_titled)
        signs = is_mail + has_time + (FieldRole.RECIPIENT in roles) + (subject == first)
        is_header = (has_sender or has_mailbox) and (has_address or is_mail) and signs >= 2
    elif has_address:
        is_form = FieldRole.UNKNOWN in roles and sender.startswith("From")
        is_mail = has_mailbox or start < first or (has_sender and FieldRole.MAIL_ONLY in roles)
        is_header = is_mail and has_time and not is_form and len(fields) + (start < first) >= 3
    else:  # In any language, a title and then the sender, the time, the recipient and the subject.
        is_header = is_titled and len(fields) >= 4 and _has_date_and_time(lines[list(fields)[1]])
    if not is_header:
        return LabelledLines(first, max(fields) + 1, False)
    if above >= 0 and _RULE.fullmatch(lines[above]):
        start = above
    # The message itself may open with a label, so unknown ones after the subject are left to it.
    end = 1 + max(
        number
        for number, role in fields.items()
        if role
        or number < roles.get(FieldRole.SUBJECT, len(lines))
        or _MAILBOX.search(lines[number])
    )
    if max(fields) != subject:  # The last field may be a list of people, which wraps.
        while end < len(lines) and _ADDRESS.search(lines[end]) and not _PROSE.search(lines[end]):
            end += 1
    return LabelledLines(start, end, True, subject, bool(prefix and prefix["forward"]))


def attribution_start(lines: list[str], last: int, top: int) -> int:
    """Return the first line of an attribution that may have wrapped, and ends on `last`."""
    start = last
    for number in range(last, max(top - 1, last - MOST_WRAPPED_LINES), -1):
        if number < last and not _is_sender(lines[number]):
            break
        if _DATE.search(lines[number]):
            return number
        if _MAILBOX.search(lines[number]):
            start = number
    return start


def is_attribution(text: str, rest: str, below: str) -> bool:
    """Is it a line such as "On 3 May 2025 at 9:14, Ann wrote:", and no sentence of the writer's?

    It needs two of an address, a date with a time, "wrote", and a quote `below`. If words follow
    in the `rest` of its line, or in quotation marks, one of the two must be the address.
    """
    wrote = bool(_WROTE.search(text))
    is_above_quote = not rest and below.startswith((">", "&gt;"))
    if _PROSE.search(text) and _PROSE.search(_DISPLAY_NAME.sub("", text)):
        return False
    has_address = bool((_ADDRESS if wrote or is_above_quote else _MAILBOX).search(text))
    if not (has_address or is_above_quote) and (rest or _CITES.search(text + below[:1])):
        return False
    if not (wrote or is_above_quote) and _SMALL_WORD.search(text):  # as a line of a log has
        return False
    if (signs := wrote + has_address + is_above_quote) != 1:
        return signs > 1
    return _has_date_and_time(text) or bool(_DATE.match(text) and has_address)


def is_typed(lines: list[str], above: str, is_first: bool) -> bool:
    """Did the writer type these ">" lines, as figures, commands or a list?

    `above` is the writer's line before them, if any. `is_first` says that no quote came earlier.
    """
    if above.endswith((":", "：")) and not (_ANSWERS.search(above) or _MAILBOX.search(above)):
        return True
    lines = [line for line in lines if line]
    if 2 * sum(bool(_NO_QUOTE.match(line)) for line in lines) >= len(lines):
        return True
    are_items = lines[0][-1] not in ".!?" and max(map(len, lines)) < LONGEST_ITEM
    return is_first and are_items and (above[-1:].isalpha() or all(map(_SMALL_START.match, lines)))


def _field_lines(lines: list[str], first: int) -> dict[int, FieldRole]:
    """Return the role of each labelled line, up to where the fields stop or start again."""
    fields: dict[int, FieldRole] = {}
    roles: set[FieldRole] = set()
    for number in range(first, len(lines)):
        line = lines[number]
        if not (field := _FIELD.match(line)):
            wraps = lines[number - 1] and FieldRole.SUBJECT not in roles and not _PROSE.search(line)
            if line and not (fields and wraps):
                break
            continue
        role = _ROLES.get(field[1].lower(), FieldRole.UNKNOWN)
        is_again = role in roles and role in (FieldRole.SENDER, FieldRole.SUBJECT)
        is_new_header = role in (FieldRole.SENDER, FieldRole.RECIPIENT) and not any(roles)
        is_message = not role and not lines[number - 1] and (any(roles) or len(fields) >= 4)
        if fields and (is_again or is_new_header or is_message):
            break
        fields[number] = role
        roles.add(role)
    return fields


def _sender_start(lines: list[str], first: int, top: int) -> int:
    """Return the first of the unlabelled lines above `first` that give a sender and a time."""
    number = _line_above(lines, first, top)
    if number >= 0 and _AFTER_TIME.match(lines[number]):
        number = _line_above(lines, number, top)
    if number < 0 or not _TIME.search(lines[number]) or _PROSE.search(lines[number]):
        return first
    start = number
    # A line that opens with the date or the time has the sender above it, or the sender's deputy.
    if lines[start][0].isdigit() and start > top and _is_sender(lines[start - 1]):
        start -= 1
        if lines[start].startswith("Sent by") and start > top and _is_sender(lines[start - 1]):
            start -= 1
    return start if _DATE.search(" ".join(lines[start : number + 1])) else first


def _line_above(lines: list[str], number: int, top: int) -> int:
    """Return the nearest line above that has text, or -1 if it would be higher than `top`."""
    number -= 1 if number > 0 and lines[number - 1] else 2
    return number if number >= top else -1


def _is_sender(line: str) -> bool:
    return bool(line) and line[-1] not in ".!?" and not _PROSE.search(line)


def _has_date_and_time(text: str) -> bool:
    return bool(_TIME.search(text) and _DATE.search(text))
