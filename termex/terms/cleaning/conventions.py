"""The set phrases of mail that open a sentence. Patterns match UTF-8 bytes."""

import re

from termex.languages.english.word_lists import MONTH_NAMES, WEEKDAYS

_EOL = r"(?=[ \t]*(?:[\r\n]|\\[rn]|_x000D_|<br|\Z))"
_WEEKDAY = f"(?:{'|'.join(name[:3] for name in WEEKDAYS.split())})[a-z]*"
_MONTH = f"(?:{'|'.join(name[:3] for name in MONTH_NAMES.split())})[a-z]*"
_DATE = rf"(?:{_WEEKDAY}(?:,|\.? \d|\.? {_MONTH})|{_MONTH}\.? \d|\d)"
# What follows the date may wrap, but is no new sentence and no new attribution.
_SENDER = r"(?:(?![a-z]{4}[.!?] |\non ).){0,160}?"
_MAIL = r"(?:e-?mail|electronic (?:mail|message)|message|communication|transmission|correspondence)"
_ENCLOSURES = (
    r"(?:\s+(?:message|transmission))?(?:,?\s+\(?(?:and|including|together)\b[^.]{0,90}?)?"
)
_SECRET = (
    r"(?:confidential|privileged|intended\s+(?:only|solely|exclusively|for\s+the\s+(?:sole|use))"
    r"|the\s+property\s+of)"
)
_NAME = r"(?-i:(?:[ \t]+[A-Z\xc3][^\s,]*){0,3})"
_LINK = r"(?: ?<[^\s>]{1,200}>)"
_RULE = r"(?:[-_]{2,40} ?)"
_FORWARDED = (
    r"(?:forwarded (?:message|e-?mail)|weitergeleitete[nr]? nachricht|mensaje reenviado"
    r"|message (?:transféré|réexpédié)|messaggio inoltrato|doorgestuurd bericht"
    r"|mensagem (?:re)?encaminhada|vidarebefordrat me\w+|videresendt (?:melding|meddelelse))"
)
_ORIGINAL = (
    r"(?:(?:original|reply) (?:message|e-?mail|appointment|nachricht)|ursprüngliche nachricht"
    r"|message d(?:'|’)origine|(?:mensaje|mensagem) original|messaggio originale"
    r"|oorspronkelijk bericht)"
)
_DEVICE = (
    r"(?:iphone|ipad|android|blackberry|galaxy|samsung|huawei|pixel|smartphone|tablet|outlook"
    r"|(?:mobile|cell) ?(?:phone|device)?|(?<=my )phone|(?-i:Device)|(?-i:Mail)|gmail)"
)

# Each convention has its openings ("+" joins two words), which spare most sentences the pattern.
_CONVENTIONS = {
    # What follows was passed on to be read.
    "forward": (
        "- _ begin anfang d inicio inizio forwarded",
        rf"{_RULE}forwarded by .{{1,120}}?(?:---|\d:\d\d(?:\s+[ap]m)?)(?:\s{{0,4}}-+=?)*"
        rf"|{_RULE}(?:begin |start of )?{_FORWARDED}[^\n-]{{0,80}}[-_]*"
        rf"|(?:(?:begin|anfang der|début du|inicio del|inizio) )?{_FORWARDED}(?: |\xc2\xa0)?:{_EOL}"
        r"|begin forwarded message:",
    ),
    # What follows is an earlier message. The last form is a header that lost its line breaks.
    "original": (
        "- _ > from",
        rf"{_RULE}{_ORIGINAL}\b[^\n-]{{0,80}}[-_]*"
        rf"|{_RULE}on {_DATE}{_SENDER}\bwrote ?--+"
        r"|>>> [^\n]{1,120} \d\d?:\d\d[ \w:]{0,8}>>>"
        r"|from:[^\n]{1,200}? (?:sent|date): [^\n]{1,400}? subject:",
    ),
    "attribution": ("on", rf"on {_DATE}{_SENDER}\bwrote ?:"),
    "sign_off": (
        "- best kind kindest warm warmest with regards yours sincerely many thanks thank cheers "
        "respectfully cordially all br thx rgds mit viele freundliche cordialement saludos met",
        rf"--{_EOL}"
        r"|(?:(?:with )?(?:best|kind(?:est)?|warm(?:est)?) (?:regards|wishes)"
        r"|thanks (?:and|&) (?:\w+ )?regards|yours (?:sincerely|faithfully|truly)"
        r"|mit freundlichen grü(?:ß|ss)en|met vriendelijke groet(?:en)?)\b"
        r"|(?:regards|sincerely|respectfully|cordially),(?-i:(?=\s+[A-Z]))"
        r"|(?:regards|sincerely|respectfully|cordially|cheers|(?:all the )?best|br|thx|rgds"
        r"|(?:viele|freundliche) grü(?:ß|ss)e|cordialement|saludos"
        r"|(?:many )?thank(?:s| you)(?: again| in advance| (?:so|very) much)?)"
        rf"(?:[,!.]?|,{_NAME}){_EOL}",
    ),
    "device": (
        "sent get von envoy enviado inviato verzonden verstuurd",
        r"(?:sent (?:from|via|with|using)|get(?= outlook for)|von meinem|envoyé (?:de|depuis)"
        r"|enviado d\w+|inviato da|(?:verzonden|verstuurd) vanaf)"
        rf" (?:[\w&-]+,? ){{0,2}}(?-i:[A-Z\d][\w&-]*,? ){{0,4}}{_DEVICE}"
        rf"(?:®|™|{_LINK})?(?: [\w&-]+){{0,4}}{_LINK}?\.?{_EOL}"
        r"|get outlook for (?:ios|android)",
    ),
    "disclaimer": (
        "this+e this+email this+electronic this+message this+communication this+transmission "
        "this+correspondence the+information the+content the+contents if+you please+consider "
        "confidentiality confidential disclaimer legal caution warning notice important",
        r"(?:confidentiality (?:notice|note|statement)|(?:legal |e-?mail )?disclaimer) ?[:-]"
        r"|(?:(?:important|notice|confidential|caution|warning)(?: notice)?: ?)?"
        rf"(?:this|the\s+(?:information|contents?)\s+(?:\w+\s+){{1,3}}this)\s+{_MAIL}{_ENCLOSURES}"
        rf"\s+(?:(?:is|are|may|contains?)\b[^.]{{0,60}}?{_SECRET}|originated\s+(?:from\s+)?outside)"
        r"|if\s+you\s+are\s+not\s+the\s+(?:intended|named)\s+(?:recipient|addressee)"
        rf"|if\s+you\s+(?:have\s+)?received?\s+this\s+{_MAIL}\s+(?:in\s+error|by\s+mistake)"
        r"|please\s+consider\s+the\s+environment\s+before\s+printing",
    ),
}

_OPENINGS = " ".join(openings for openings, _ in _CONVENTIONS.values())
OPENINGS = [opening.replace("+", " ").encode() for opening in _OPENINGS.split()]
# The name of the group that matches is that of the convention.
CONVENTION = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, (_, pattern) in _CONVENTIONS.items()).encode(),
    re.IGNORECASE | re.DOTALL,
)
# What a disclaimer goes on to say, and what it never does.
_LEGAL = re.compile(
    r"confidential|privileg|intended|recipient|addressee|sender|prohibit|unauthori|unlawful|disclos"
    r"|distribut|notif|delete|destroy|\bcop(?:y|ies)|liab|virus|attachments|in error|\bviews\b",
    re.IGNORECASE,
)
_PERSONAL = re.compile(r"\b(?:I|[Mm]y|[Ss]?[Hh]e|him)\b(?! or |/)|\?$")


def disclaimer_length(sentences: list[str]) -> int:
    """Count the sentences of a disclaimer, of which the first has lost its set phrase."""
    length = 0
    for number, sentence in enumerate(sentences, 1):
        if _PERSONAL.search(sentence):
            break
        if _LEGAL.search(sentence) or (number == 1 and len(sentence.split()) <= 4):
            length = number
    return length
