"""The numbers of a .doc file's lists, by [MS-DOC]."""

from termex.documents.readers.compound_file import integer
from termex.documents.readers.numbering import Counters, Level
from termex.documents.readers.word.doc_file import Structure, WordFile

_FORMS, _BULLET = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01", 255: ""}, 23
_PLACES = {depth: f"%{depth + 1}" for depth in range(9)}
_DEFINITION_SIZE, _LEVEL_SIZE, _LIST_SIZE = 28, 28, 16
_HAS_ONE_LEVEL, _IS_LEGAL, _HAS_START, _HAS_LEVEL = 0x01, 0x04, 0x10, 0x20


class DocLists:
    """Numbers list items. Lists of one definition count together, unless one restarts."""

    def __init__(self, file: WordFile) -> None:
        self._counters = Counters()
        self._lists: dict[int, tuple[int, dict[int, Level], dict[int, int]]] = {}
        definitions = _definitions(file.structure(Structure.LIST_DEFINITIONS, to_end=True))
        table = file.structure(Structure.LISTS)
        count = min(integer(table, 0), len(table) // _LIST_SIZE)
        start = 4 + count * _LIST_SIZE
        for index in range(count):
            entry = 4 + index * _LIST_SIZE
            key = integer(table, entry)
            levels, restarts = dict(definitions.get(key, {})), {}
            start += 4
            for _ in range(integer(table, entry + 12, 1)):
                first, flags = integer(table, start), integer(table, start + 4, 1)
                start += 8
                if flags & _HAS_LEVEL:
                    levels[flags & 0xF], start = _level(table, start)
                    first = levels[flags & 0xF].start
                if flags & _HAS_START:
                    restarts[flags & 0xF] = first
            self._lists[index + 1] = key, levels, restarts

    def label(self, list_id: int, depth: int) -> str:
        key, levels, restarts = self._lists.get(list_id, (None, {}, {}))
        return self._counters.label(key, levels, depth, restarts.pop(depth, None))


def _definitions(table: bytes) -> dict[int, dict[int, Level]]:
    """Read each list's definition. The levels of all follow the list of definitions."""
    definitions: dict[int, dict[int, Level]] = {}
    start = 2 + min(integer(table, 0, 2), len(table) // _DEFINITION_SIZE) * _DEFINITION_SIZE
    for entry in range(2, start, _DEFINITION_SIZE):
        levels = definitions[integer(table, entry)] = {}
        for depth in range(1 if integer(table, entry + 26, 1) & _HAS_ONE_LEVEL else 9):
            levels[depth], start = _level(table, start)
    return definitions


def _level(table: bytes, start: int) -> tuple[Level, int]:
    """Return the level, and where it ends."""
    form, flags = integer(table, start + 4, 1), integer(table, start + 5, 1)
    text = start + _LEVEL_SIZE + sum(table[start + 24 : start + 26]) + 2
    stop = text + 2 * integer(table, text - 2, 2)
    template = table[text:stop].decode("utf-16-le", "replace").translate(_PLACES)
    first, is_legal = integer(table, start), flags & _IS_LEGAL > 0
    return Level("" if form == _BULLET else template, _FORMS.get(form, "1"), first, is_legal), stop
