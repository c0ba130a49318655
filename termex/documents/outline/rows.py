"""A document as one list of rows, so that a heading is found alike in a paragraph and in cells."""

from collections.abc import Iterator

from termex.documents.blocks import Line, RawTable

LONGEST_TITLE = 250
_LONGEST_DIVISION = len("items")


class DocumentRows:
    """The lines of each paragraph and each table row, and the number of its block.

    A table row that only lays out text counts as its paragraphs.
    """

    def __init__(self, blocks: list) -> None:
        self.lines: list[list[Line]] = []
        self.blocks: list[int] = []
        self.in_cells: set[int] = set()
        for number, block in enumerate(blocks):
            if isinstance(block, Line):
                self.lines.append([block])
            elif isinstance(block, RawTable):
                self._add_table(block)
            self.blocks += [number] * (len(self.lines) - len(self.blocks))

    def _add_table(self, table: RawTable) -> None:
        for row in table.rows:
            lines = [line for cell in row for line in cell.lines]
            has_prose = len(lines) > 2 and any(len(line.text) > LONGEST_TITLE for line in lines)
            if has_prose or (len(lines) > 1 and len(row) == 1):
                self.lines += [[line] for line in lines]
            elif lines:
                self.in_cells.add(len(self.lines))
                self.lines.append(lines)

    def matching(self, matchers: list) -> Iterator[tuple[int, int]]:
        """Yield the row and place of each first or second line that a heading may open."""
        for row, lines in enumerate(self.lines):
            for place, line in enumerate(lines[:2]):
                text = line.text
                if len(text) <= _LONGEST_DIVISION and (number := self.next_line(row, place)):
                    text = f"{text} {number.text}"
                if "\n" in text or any(match(text) for match in matchers):
                    yield row, place

    def next_line(self, row: int, place: int) -> Line | None:
        lines = self.lines[row]
        return lines[place + 1] if place + 1 < len(lines) else self.following(row)

    def following(self, row: int) -> Line | None:
        """Return the next line, if it and this one are paragraphs on one page."""
        if row + 1 == len(self.lines) or self.blocks[row + 1] > self.blocks[row] + 1:
            return None
        return None if self.in_cells & {row, row + 1} else self.lines[row + 1][0]
