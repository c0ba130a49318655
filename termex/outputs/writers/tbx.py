"""Write ranked terms as a glossary in TBX-Basic, in the edition of 2008 (`martif`)."""

import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

from termex.api.tag import tag
from termex.errors import InputError, OptionError
from termex.results import Groups, Result, Terms
from termex.run.notes import note
from termex.sources.columns import as_text

_PAGE = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE martif SYSTEM "TBXBasiccoreStructV02.dtd">
<martif type="TBX-Basic" xml:lang="{code}">
 <martifHeader>
  <fileDesc>
   <titleStmt><title>{title}</title></titleStmt>
   <sourceDesc><p>Terms found by termex, best first.</p></sourceDesc>
  </fileDesc>
  <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
 </martifHeader>
 <text>
  <body>
{entries}
  </body>
 </text>
</martif>
"""
# XML cannot hold these, even as references.
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_SEPARATOR = "; "


def render(result: Result, suffix: str) -> bytes:
    """Return an entry for each term, whose variants and abbreviations are its synonyms."""
    if not isinstance(result, Terms | Groups) or "Score" not in dict(result.schema):
        raise OptionError("A glossary is made of the terms that extract ranks. Choose .xlsx.")
    groups = result if isinstance(result, Groups) else {None: result}
    language = result.options and result.options.other_language
    code = language.code if language else "en"
    lines = [
        line
        for number, (group, terms) in enumerate(groups.items(), 1)
        for line in _entries(terms, group, f"g{number}-c" if len(groups) > 1 else "c", code)
    ]
    if not lines:
        raise InputError(
            "No terms were found, and a glossary cannot be empty. "
            "Check the input, or keep rare terms with --threshold 1."
        )
    if "Example" not in dict(result.schema):
        note("The glossary has no examples or variants. Extract with details=True.")
    title = "Glossary" + (f" of {result.subject.source}" if result.subject else "")
    return _PAGE.format(title=_text(title), code=code, entries="\n".join(lines)).encode()


def _entries(terms: Terms, group: Any, prefix: str, code: str) -> Iterator[str]:
    details = terms.details
    rows = [dict(zip(details, row, strict=True)) for row in zip(*details.values(), strict=True)]
    # A short form may have an entry of its own, which then points to that of its full form.
    full_forms: dict[str, list[int]] = {}
    for index, row in enumerate(rows):
        for short in _listed(row, "Abbreviation"):
            full_forms.setdefault(short, []).append(index)
    for index, (term, row) in enumerate(zip(terms.terms, rows or [{}] * len(terms), strict=True)):
        yield f'   <termEntry id="{prefix}{index + 1}">'
        if as_text(group).strip():
            yield "    " + _element("descrip", "subjectField", as_text(group))
        for other in full_forms.get(term, ()):
            if other != index:
                target = f'type="crossReference" target="{prefix}{other + 1}"'
                yield f"    <ref {target}>{_text(terms.terms[other])}</ref>"
        yield f'    <langSet xml:lang="{code}">'
        yield from _synonyms(term, row, code, is_short=term in full_forms)
        yield "    </langSet>\n   </termEntry>"


def _synonyms(term: str, row: dict[str, Any], code: str, *, is_short: bool) -> Iterator[str]:
    example, source = row.get("Example") or "", row.get("Source") or ""
    shorts = [short for short in _listed(row, "Abbreviation") if short != term]
    kinds = {term: "fullForm" if shorts else "abbreviation" if is_short else None}
    for variant in _listed(row, "Variants"):
        kinds.setdefault(variant, "variant")
    kinds |= dict.fromkeys(shorts, "abbreviation")
    word_class = _part_of_speech(term, example) if code == "en" else "noun"
    part_of_speech = _element("termNote", "partOfSpeech", word_class)
    for name, kind in kinds.items():
        parts = [f"<term>{_text(name)}</term>", part_of_speech]
        if kind:
            parts.append(_element("termNote", "termType", kind))
        if name == term and example:
            context = _element("descrip", "context", example)
            cited = source and _element("admin", "source", source)
            parts.append(f"<descripGrp>{context}{cited}</descripGrp>" if cited else context)
        yield "\n      ".join(["     <tig>", *parts]) + "\n     </tig>"


def _part_of_speech(term: str, example: str) -> str:
    """TBX-Basic asks for one. A phrase ends in a noun, but a single word may be an adjective."""
    if " " not in term and not term.isupper():
        tags = (word.tag for word in tag(example or term) if word.text.lower() == term.lower())
        if next(tags, None) == "adjective":
            return "adjective"
    return "noun"


def _listed(row: dict[str, Any], column: str) -> list[str]:
    return list(filter(None, (row.get(column) or "").split(_SEPARATOR)))


def _element(name: str, category: str, text: str) -> str:
    return f'<{name} type="{category}">{_text(text)}</{name}>'


def _text(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text), {"\r": "&#13;"})
