"""Nest blocks under their headings."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from termex.documents.blocks import Block, Cell, Line, PageBreak, RawTable, Role, lines_of
from termex.documents.mapping import Mapping
from termex.documents.outline.contents import contents_among
from termex.documents.outline.mapped import Pieces, mapped_headings
from termex.documents.outline.numbered import ClauseEnd, OutlineItem, with_numbered
from termex.documents.outline.numbering import NUMBER
from termex.documents.outline.preambles import with_preambles_ended
from termex.documents.outline.rows import DocumentRows
from termex.documents.outline.series import Series
from termex.documents.outline.styled import HeadingStyles
from termex.documents.sections import Container, Section
from termex.documents.tables.continuation import continues
from termex.documents.tables.table import Table

MAX_DEPTH = 40  # Deeper sections stand side by side.
_PREFACE_LINES = 5
_BULLET = re.compile(r"[•●○◦▪■·*§Ÿ\uf0a7\uf0b7o–-]")
_LEAST_CLAUSE = 80  # characters
_BINDS = re.compile(r" (?:shall|will|may|must|agrees?) ")
_MARK = re.compile(r"\(\w{1,3}\)|\w{1,2}[.)]")


def nest(blocks: list[Block], mapping: Mapping, root: Container) -> list[Line | Table | Section]:
    """Return the contents of the document `root`."""
    top: list[Line | Table | Section] = []
    open_sections: list[Section] = []
    contents = top
    preface: deque[Line] = deque(maxlen=_PREFACE_LINES)
    parts: list[Table] = []  # of the section's last table, one for each of its pages
    cut: list[list[Table]] = []
    is_new_page = False
    items = list(_items(blocks, mapping))
    if mapping.ignore.isdisjoint(("numbers", "styles")):
        items = with_numbered(items, {rule.kind.lower() for rule in mapping.rules})
    items = list(with_preambles_ended(items))
    series = Series([item for _, item in items])
    for block, item in items:
        if isinstance(item, Line):
            if item.role is not Role.RUNNING:
                contents.append(item)
                preface.append(item)
        elif isinstance(item, PageBreak):
            is_new_page = True
        elif isinstance(item, RawTable):
            holder = open_sections[-1] if open_sections else root
            previous = contents[-1] if contents and isinstance(contents[-1], Table) else None
            table = Table(item, [*preface], holder, previous)
            is_near = parts and is_new_page and len(preface) < _PREFACE_LINES
            if is_near and continues(parts[0], preface, table):
                parts.append(table)
                cut += [parts] if len(parts) == 2 else []
            else:
                contents.append(table)
                parts = [table]
            preface.clear()
            is_new_page = False
        else:
            del open_sections[MAX_DEPTH - 1 :]
            del open_sections[series.kept_open([each.heading for each in open_sections], item) :]
            contents = open_sections[-1].contents if open_sections else top
            if isinstance(item, ClauseEnd):
                continue
            parts = []
            section = Section(item, block, open_sections[-1].path if open_sections else ())
            contents.append(section)
            open_sections.append(section)
            contents = section.contents
            preface.append(item.line)
    for first, *rest in cut:
        first.extend(rest)
    return top


def _items(blocks: list[Block], mapping: Mapping) -> Iterator[tuple[int, OutlineItem]]:
    """Yield the lines, tables, page breaks and headings, each after the number of its block."""
    pieces, holders = (
        mapped_headings(DocumentRows(blocks), mapping) if mapping.rules else ({}, set())
    )
    styles = HeadingStyles(blocks, mapping.ignore)
    listed = contents_among([block.text if isinstance(block, Line) else "" for block in blocks])
    for number, block in enumerate(blocks):
        if number in listed and isinstance(block, Line) and id(block) not in pieces:
            block = replace(block, linked=True)
        own = pieces if number in holders else {}
        for part in _take_apart(block, own) if isinstance(block, RawTable) else [block]:
            if isinstance(part, Line):
                for item in pieces[id(part)] if id(part) in pieces else styles.split(part):
                    yield number, item
            else:
                yield number, part


def _take_apart(table: RawTable, pieces: Pieces) -> Iterator[Line | RawTable]:
    """Turn into lines the rows that hold headings, and a table that only lays out text."""
    filled = [cells for row in table.rows if (cells := [cell for cell in row if cell.lines])]
    if not filled or (not pieces and all(line.role is Role.RUNNING for line in lines_of([table]))):
        return
    are_clauses = len(filled) == 1 or (len(filled[0]) == 2 and any(map(_is_clause, filled)))
    if not pieces and all(_is_text(row, alone=are_clauses) for row in filled):
        for row in filled:
            yield from _as_lines(row)
    elif not pieces and not any(_has_heading(row, pieces) for row in filled):
        yield table
    else:
        kept: list[list[Cell]] = []
        for row in table.rows:
            if _has_heading([cell for cell in row if cell.lines], pieces):
                yield from _take_apart(RawTable(kept), {})
                yield from (line for cell in row for line in cell.lines)
                kept = []
            else:
                kept.append(row)
        yield from _take_apart(RawTable(kept), {})


def _has_heading(row: list[Cell], pieces: Pieces) -> bool:
    if pieces and any(id(line) in pieces for cell in row for line in cell.lines):
        return True
    if len(row) == 1:
        return any(line.style.level for line in row[0].lines)
    # A heading's style on one cell among others only makes it a column's header.
    for cell in row:
        if cell.lines[1:] and len({bool(line.style.level) for line in cell.lines}) > 1:
            return True
    return False


def _is_clause(row: list[Cell]) -> bool:
    """Tell whether a row sets out a contract's clause, and not an entry of a list of exhibits."""
    line = row[-1].lines[0]
    return len(line.text) > _LEAST_CLAUSE and bool(line.run_in or _BINDS.search(line.text))


def _is_text(row: list[Cell], alone: bool) -> bool:
    """Tell whether a row is a list item or, where it stands `alone`, a numbered or boxed text."""
    if len(row) != 2:
        return alone and len(row) == 1
    mark = row[0].text
    if _BULLET.fullmatch(mark) or not alone:
        return bool(_BULLET.fullmatch(mark))
    is_titled = mark.isdecimal() and row[1].lines[0].style.bold and row[1].text[0].isupper()
    return bool(is_titled or _MARK.fullmatch(mark) or NUMBER.fullmatch(mark))


def _as_lines(row: list[Cell]) -> list[Line]:
    if len(row) == 1:
        return list(row[0].lines)
    mark, (first, *rest) = row[0].text, row[1].lines
    run_in = first.run_in and first.run_in + len(mark) + 1
    return [Line(f"{mark} {first.text}", first.style, first.role, run_in, first.linked), *rest]
