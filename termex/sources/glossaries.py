"""Read one language's terms from a glossary in TBX, in the edition of 2008 or of 2019."""

import gzip
import re
import zlib
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from termex.errors import InputError, unreadable
from termex.sources.addresses import Address, display_name, is_gzipped

_ROOTS, _LANGUAGE_SECTIONS = ("martif", "tbx"), ("langSet", "langSec")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_FORMAT_CODES = ("bpt", "ept", "ph")  # These hold another program's markup, not words.


def read_glossary(source: Address, wanted: str) -> list[str]:
    """Return every term of a language in order, synonyms and abbreviations too."""
    name = display_name(source)
    try:
        with (gzip.open if is_gzipped(source) else open)(source, "rb") as file:
            found = list(_terms(file))
    except (SyntaxError, ValueError, LookupError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"{name} cannot be read as a TBX glossary: {error}. Export it again as TBX, in UTF-8."
        ) from None
    except OSError as error:
        raise unreadable(name, error) from None
    code = re.split("[-_]", wanted.lower())[0]
    own = re.compile(f"(?:{'en|eng|english' if code == 'en' else re.escape(code)})(?![a-z])", re.I)
    terms = [term for language, term in found if own.match(language)]
    if found and not terms:
        languages = ", ".join(sorted({language or "unstated" for language, _ in found}))
        raise InputError(
            f"{name} has no terms in the language {code}. Its languages are: {languages}. "
            "Give one of them as the language, or export it again."
        )
    return terms


def _terms(file: Any) -> Iterator[tuple[str, str]]:
    """Yield each term after its language. An entry is let go once it is read."""
    events = ElementTree.iterparse(file, ("start", "end"))
    _, root = next(events)
    if _name(root) not in _ROOTS:
        raise ValueError(f"it opens with <{_name(root)}>, not <martif> or <tbx>")
    for event, element in events:
        if event == "end" and _name(element) in _LANGUAGE_SECTIONS:
            language = element.get(_XML_LANG) or element.get("lang") or root.get(_XML_LANG, "")
            for term in element.iterfind(".//{*}term"):
                yield language, " ".join(_text(term).split())
        elif event == "end" and _name(element) in ("termEntry", "conceptEntry"):
            element.clear()


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _text(term: ElementTree.Element) -> str:
    for part in term.iter():
        if _name(part) in _FORMAT_CODES:
            part.text = None
    return "".join(term.itertext())
