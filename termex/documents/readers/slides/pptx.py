"""PowerPoint 2007 and later: slides in the order shown, each with its notes and comments.

office-oxide and firecrawl-anydoc miss shapes and tables on pages of notes. The first also adds
words of its own, such as "Slide Master", and the second leaves out footers.
"""

from collections.abc import Iterator

from termex.documents import refusals
from termex.documents.blocks import Block, Line, Role
from termex.documents.readers.drawing import GRAPHIC_TAGS, graphic_blocks, text_lines
from termex.documents.readers.package import MC, Element, PackagePart, R, chosen, is_on
from termex.documents.readers.paragraphs import in_role, plain_lines

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_TITLES = ("title", "ctrTitle")
_MARGINS = ("hdr", "ftr", "dt", "sldNum")


def read(presentation: PackagePart) -> list[Block]:
    blocks: list[Block] = []
    layouts: dict[PackagePart, None] = {}
    for entry in presentation.root.iterfind(f"{P}sldIdLst/{P}sldId"):
        slide = presentation.target(entry.get(f"{R}id"))
        if slide is None:
            raise refusals.corrupt("a slide is missing")
        blocks += _slide_blocks(slide)
        for notes in slide.related("notesSlide"):
            for placeholder, shape in _shapes(notes.root):
                role = Role.RUNNING if placeholder in _MARGINS else Role.NOTE
                blocks += in_role(_shape_blocks(shape, notes), role)
        for comments in slide.related("comments"):
            blocks += plain_lines((t.text or "" for t in comments.root.iter(f"{P}text")), Role.NOTE)
            blocks += text_lines(comments.root, Role.NOTE)
        layouts |= dict.fromkeys(slide.related("slideLayout"))
    masters = [master for layout in layouts for master in layout.related("slideMaster")]
    for_printing = presentation.related("notesMaster") + presentation.related("handoutMaster")
    # The other placeholders of a template hold only prompts, such as "Click to add title".
    repeated = [
        block
        for template in (*layouts, *dict.fromkeys(masters), *for_printing)
        for placeholder, shape in _shapes(template.root)
        if placeholder in (None, "hdr", "ftr")
        for block in _shape_blocks(shape, template)
    ]
    return [*blocks, *in_role(repeated, Role.RUNNING)]


def _slide_blocks(slide: PackagePart) -> list[Block]:
    titles: list[Line] = []
    blocks: list[Block] = []
    for placeholder, shape in _shapes(slide.root):
        if placeholder in _TITLES:
            titles += plain_lines([" ".join(line.text for line in text_lines(shape))], level=1)
        elif placeholder in _MARGINS:
            blocks += text_lines(shape, Role.RUNNING)
        else:
            blocks += _shape_blocks(shape, slide)
    return [*titles, *blocks]


def _shapes(parent: Element) -> Iterator[tuple[str | None, Element]]:
    """Yield each visible shape with its kind of placeholder, if it is one."""
    for child in parent:
        tag = child.tag
        if tag in (f"{P}cSld", f"{P}spTree"):
            yield from _shapes(child)
        elif tag == f"{MC}AlternateContent":
            yield from _shapes(chosen(child))
        elif tag in (f"{P}sp", f"{P}graphicFrame", f"{P}grpSp") and len(child):
            properties = child[0]
            if len(properties) and is_on(properties[0].get("hidden")):
                continue
            if tag == f"{P}grpSp":
                yield from _shapes(child)
            else:
                placeholder = next(properties.iter(f"{P}ph"), None)
                yield None if placeholder is None else placeholder.get("type", "obj"), child


def _shape_blocks(shape: Element, part: PackagePart) -> list[Block]:
    if shape.tag == f"{P}sp":
        return [*text_lines(shape)]
    return [
        block for graphic in shape.iter(GRAPHIC_TAGS) for block in graphic_blocks(graphic, part)
    ]
