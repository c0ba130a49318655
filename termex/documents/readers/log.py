"""Logs: each line stands alone."""

from termex.documents.blocks import Block, Line
from termex.documents.readers.txt import plain_text


def read(data: bytes) -> list[Block]:
    return [Line(text) for line in plain_text(data).splitlines() if (text := line.strip())]
