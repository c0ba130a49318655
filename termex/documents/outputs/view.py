"""One page that shows a document's blocks beside its outline, and why each heading is one."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from termex.documents.blocks import Block, Line, RawTable, Role, lines_of
from termex.documents.document import Document
from termex.documents.outputs.page import figure_class, fitted_table, table_element, whole_page
from termex.documents.sections import Container, Section
from termex.documents.tables.table import Table


def view_of(document: Document, name: str) -> str:
    """Return the page. It needs no script: each heading links to its block, and back."""
    sections = [item for _, item in document.walk() if isinstance(item, Section)]
    numbers = {section: number for number, section in enumerate(sections)}
    marks = defaultdict(list)
    for section, number in numbers.items():
        marks[section.block].append(
            f'<a class="rule {_sort(section)}" id="block-{number}" href="#section-{number}">'
            f"{escape(section.heading.reason)}</a>"
        )
    blocks = "\n".join(_block(block, "".join(marks[n])) for n, block in enumerate(document.blocks))
    tree = "\n".join(_tree(document, numbers))
    body = f"""<header><a class="skip" href="#tree">Skip to the outline</a><h1>{escape(name)}</h1>
<p>Mapping: <b>{escape(document.mapping.name)}</b> · Blocks: {len(document.blocks):,}
· Sections: {len(sections):,} · Tables: {len(document.tables):,}</p></header>
<main>
<section id="blocks"><h2>Blocks</h2>{blocks or "<p>The document has no text.</p>"}</section>
<section id="tree"><h2>Outline</h2>{tree}</section>
</main>"""
    return whole_page(name, body, "view.css")


def _sort(section: Section) -> str:
    return "mapped" if section.standardized_title else "predicted"


def _block(block: Block, rules: str) -> str:
    if not isinstance(block, Line | RawTable):
        return '<div class="break">page break</div>'
    lines = list(lines_of([block]))
    if not lines:
        return ""
    if isinstance(block, Line):
        shown, styles = _text(block), _styles(block)
    else:
        shown, styles = _raw_table(block), ["table"]
    role = lines[0].role
    tags = " · ".join(styles if role is Role.BODY else [role, *styles])
    return f'<div class="block {role}"><div>{rules}{shown}</div><small>{tags}</small></div>'


def _marks(line: Line) -> list[str]:
    style = line.style
    marks = {
        "bold": style.bold,
        "italics": style.italic,
        "underline": style.underline,
        "capitals": line.capitals,
        "centered": style.centered,
    }
    return [mark for mark, holds in marks.items() if holds]


def _styles(line: Line) -> list[str]:
    style = line.style
    measures = {"size": style.size, "indent": style.indent, "level": style.level}
    measured = [f"{name} {value:g}" for name, value in measures.items() if value]
    return measured + _marks(line) + ["run-in"] * bool(line.run_in) + ["link"] * line.linked


def _text(line: Line) -> str:
    opening = f"<b>{escape(line.text[: line.run_in])}</b>" if line.run_in else ""
    return f'<p class="{" ".join(_marks(line))}">{opening}{escape(line.text[line.run_in :])}</p>'


def _raw_table(table: RawTable) -> str:
    rows = (
        "".join(
            f'<td colspan="{cell.colspan}" rowspan="{cell.rowspan}"{figure_class(cell.text)}>'
            f"{''.join(map(_text, cell.lines))}</td>"
            for cell in row
        )
        for row in table.rows
    )
    return fitted_table(Table(table), rows, table.width)


def _tree(container: Container, numbers: dict[Section, int]) -> Iterator[str]:
    """Yield the text and tables before the first section folded away, then the sections."""
    own = [item for item in container.contents if not isinstance(item, Section)]
    if own:
        tables = sum(isinstance(item, Table) for item in own)
        counts = {"line": len(own) - tables, "table": tables}
        summary = ", ".join(f"{n} {name}{'s' * (n > 1)}" for name, n in counts.items() if n)
        yield f'<details class="own"><summary>{summary}</summary>'
        for item in own:
            yield table_element(item) if isinstance(item, Table) else f"<p>{escape(item.text)}</p>"
        yield "</details>"
    for section in container.sections:
        number = numbers[section]
        name = escape(section.standardized_title)
        yield (
            f'<details open class="section"><summary>'
            f'<a class="title" id="section-{number}" href="#block-{number}">'
            f"{escape(section.title)}</a> {name and f'<code>{name}</code>'} "
            f'<span class="rule {_sort(section)}">{escape(section.heading.reason)}</span></summary>'
        )
        yield from _tree(section, numbers)
        yield "</details>"
