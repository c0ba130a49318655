"""The numbers of a .docx file's lists."""

from functools import cache, cached_property

from termex.documents.readers.numbering import Counters, Level
from termex.documents.readers.package import Element, PackagePart
from termex.documents.readers.word.docx_styles import W, first_child, is_set, number, value_of

_FORMS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_FORMS |= {"decimalZero": "01", "none": ""}


class DocxLists:
    """Numbers list items. Lists of one definition count together, unless one restarts."""

    def __init__(self, main: PackagePart) -> None:
        self._main = main
        self._counters = Counters()
        self._lists = cache(self._list)

    def label(self, list_id: int, depth: int) -> str:
        definition, levels, restarts = self._lists(str(list_id))
        return self._counters.label(definition, levels, depth, restarts.pop(depth, None))

    @cached_property
    def _elements(self) -> dict[tuple[str, str | None], Element]:
        elements = {}
        for part in self._main.related("numbering"):
            for element in part.root.iterchildren(f"{W}num"):
                elements["list", element.get(f"{W}numId")] = element
            for element in part.root.iterchildren(f"{W}abstractNum"):
                elements["definition", element.get(f"{W}abstractNumId")] = element
                elements["style", value_of(element, "styleLink") or ""] = element
        return elements

    def _list(self, list_id: str) -> tuple[Element, dict[int, Level], dict[int, int]]:
        listed = self._elements.get(("list", list_id))
        definition = self._elements.get(("definition", value_of(listed, "abstractNumId")))
        if definition is None or listed is None:
            return None, {}, {}
        linked = self._elements.get(("style", value_of(definition, "numStyleLink")))
        definition = definition if linked is None else linked
        elements = (*definition.iter(f"{W}lvl"), *listed.iter(f"{W}lvl"))
        levels = {number(element.get(f"{W}ilvl")): _level(element) for element in elements}
        restarts = {
            number(override.get(f"{W}ilvl")): number(start)
            for override in listed.iterchildren(f"{W}lvlOverride")
            if (start := value_of(override, "startOverride"))
        }
        return definition, levels, restarts


def _level(element: Element) -> Level:
    form = value_of(element, "numFmt") or ""
    template = "" if form == "bullet" else value_of(element, "lvlText") or ""
    is_legal = is_set(first_child(element, f"{W}isLgl"))
    return Level(template, _FORMS.get(form, "1"), number(value_of(element, "start")), is_legal)
