"""Markdown: CommonMark with tables, tasks, footnotes and front matter, read as it renders."""

import re

from pyromark import Markdown, Options

from termex.documents.blocks import Block, Line, Role
from termex.documents.readers.html.markup import read_markup
from termex.documents.readers.symbols import check_box
from termex.documents.readers.txt import plain_text

_RENDERER = Markdown(
    options=Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_FOOTNOTES
)
_FRONT_MATTER = re.compile(r"---\n([\w-]+:.*?)\n---\n", re.S)
_TASK = re.compile(r"(<li>(?:\n<p>)?)\[([ xX])\](?= )")


def read(data: bytes) -> list[Block]:
    text = plain_text(data)
    notes: list[Block] = []
    if front := _FRONT_MATTER.match(text):
        notes += [
            Line(line.strip(), role=Role.NOTE) for line in front[1].split("\n") if line.strip()
        ]
        text = text[front.end() :]
    page = _TASK.sub(lambda task: task[1] + check_box(task[2] != " "), _RENDERER.html(text))
    return notes + read_markup(page)
