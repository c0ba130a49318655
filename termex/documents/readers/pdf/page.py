"""Turn one page into blocks, in reading order."""

from typing import Any

from termex.documents import refusals
from termex.documents.blocks import Block, Line, Role, Style
from termex.documents.layout.aligned_tables import find_aligned_tables
from termex.documents.layout.geometry import Box, Placed, Span, Stroke
from termex.documents.layout.paragraphs import join_lines, measure_text, paragraphs
from termex.documents.readers.pdf.annotations import fill_in, mark_links, read_annotations
from termex.documents.readers.pdf.binding import closing, raw
from termex.documents.readers.pdf.contents import main_frame, read_graphics, read_spans
from termex.documents.readers.pdf.line_numbers import split_line_numbers
from termex.documents.readers.pdf.marks import attach_marks, mark_underlines
from termex.documents.readers.pdf.ruled_tables import find_ruled_tables

_MARGIN = 0.15  # the share of the page's height where running headers and footers lie
_SET_APART = 20  # points
_LONGEST_STAMP = 80  # characters


def read_page(document: Any, index: int, form: Any) -> tuple[list[Block], bool]:
    """Return the page's blocks, and whether it is a scan: a picture with a stamp at most."""
    page = raw.FPDF_LoadPage(document, index)
    if not page:
        raise refusals.corrupt(f"page {index + 1} cannot be read")
    text_page = raw.FPDFText_LoadPage(page)
    with closing(page, raw.FPDF_ClosePage), closing(text_page, raw.FPDFText_ClosePage):
        frame = main_frame(text_page)
        level, upright, pictured = read_graphics(page, frame)
        spans, turned_spans = read_spans(text_page, frame, upright)
        comments, fields, links = read_annotations(document, page, form, frame)
        area = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page, area)
    sheet = frame.box(area.left, area.top, area.right, area.bottom)
    share = pictured / ((sheet.right - sheet.left) * (sheet.bottom - sheet.top) or 1)
    is_scan = share > (0.5 if spans else 0.1) and sum([len(s.text) for s in spans]) < _LONGEST_STAMP
    spans, line_numbers = split_line_numbers(attach_marks(spans))
    fill_in(spans, fields)
    mark_links(spans, links)
    mark_underlines(spans, level)
    placed = _in_reading_order(_lay_out(spans, level, upright, sheet), sheet)
    # Watermarks and sideways labels go before the footer, which must stay last.
    for aside in _turned_paragraphs(turned_spans, sheet) + comments:
        above = (at + 1 for at in reversed(range(len(placed))) if placed[at].top <= aside.top)
        placed.insert(next(above, 0), aside)
    margin = " ".join([number.text for number in line_numbers])
    running = [Line(margin, role=Role.RUNNING)] if margin else []
    return [*(item.block for item in placed), *running], is_scan


def _lay_out(
    spans: list[Span], level: list[Stroke], upright: list[Stroke], sheet: Box
) -> list[Placed]:
    """Return paragraphs and tables in the order drawn, which follows the page's columns."""
    parts: list[list[Span] | Placed] = []
    for part in find_ruled_tables(spans, level, upright):
        parts += [part] if isinstance(part, Placed) else find_aligned_tables(part, level)
    measure = measure_text([part for part in parts if isinstance(part, list)], sheet)
    placed: list[Placed] = []
    for part in parts:
        placed += [part] if isinstance(part, Placed) else paragraphs(part, measure)
    return placed


def _turned_paragraphs(spans: list[Span], sheet: Box) -> list[Placed]:
    lines = join_lines(spans)
    turned = paragraphs(lines, measure_text([lines], sheet))
    footer = sheet.bottom - _MARGIN * (sheet.bottom - sheet.top)
    for item in turned:
        assert isinstance(item.block, Line)
        item.block.style, item.top = Style(), footer
    return turned


def _in_reading_order(placed: list[Placed], sheet: Box) -> list[Placed]:
    """Keep the order drawn for flows that stand side by side, and sort the rest from the top.

    Word processors draw the header and footer before or after the body, as they please.
    """
    margin = _MARGIN * (sheet.bottom - sheet.top)
    flows: list[list[Placed]] = []
    for item in placed:
        last = flows[-1][-1] if flows else None
        if (
            last is None
            or item.top < last.top
            or (item.top > sheet.bottom - margin and item.top - last.bottom > _SET_APART)
        ):
            flows.append([])
        flows[-1].append(item)
    bands: list[list[int]] = []
    bottom = float("-inf")
    for number in sorted(range(len(flows)), key=lambda number: flows[number][0].top):
        if not bands or flows[number][0].top > bottom:
            bands.append([])
        bands[-1].append(number)
        bottom = max(bottom, *[item.bottom for item in flows[number]])
    return [item for band in bands for number in sorted(band) for item in flows[number]]
