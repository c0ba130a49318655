# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""Find a page's ruled lines, whether stroked or drawn as thin filled rectangles."""

from typing import Any

import cython
from cython.cimports.libc.math import fabs, lround
from cython.cimports.termex.documents.readers.pdf import pdfium
from cython.cimports.termex.documents.readers.pdf.pdfium import Matrix, Rectangle

from termex.documents.readers.pdf.binding import raw
from termex.documents.readers.pdf.geometry import Frame, Stroke

PATH = cython.declare(cython.int, raw.FPDF_PAGEOBJ_PATH)
FORM = cython.declare(cython.int, raw.FPDF_PAGEOBJ_FORM)
MOVE = cython.declare(cython.int, raw.FPDF_SEGMENT_MOVETO)
LINE = cython.declare(cython.int, raw.FPDF_SEGMENT_LINETO)
THIN = cython.declare(cython.double, 3.0)
MAX_PIECES = 30_000  # more than this is a drawing
MAX_STROKES = 600


def read_strokes(page: Any, frame: Frame) -> tuple[list[Stroke], list[Stroke]]:
    """Return the level strokes from the top down, and the upright ones from left to right."""
    handle: cython.p_void = pdfium.pointer(page)
    view = Matrix(frame.cos, frame.sin, frame.sin, -frame.cos, 0, 0)
    collector: _Collector = _Collector()
    index: cython.int
    for index in range(cython.cast(cython.int, raw.FPDFPage_CountObjects(page))):
        collector.visit(pdfium.page_object(handle, index), view)
    if len(collector.level) + len(collector.upright) >= MAX_PIECES:
        return [], []
    return _merge(collector.level), _merge(collector.upright)


def _merge(pieces: list) -> list[Stroke]:
    """Join the pieces that continue each other."""
    merged: list = []
    for position, start, end in sorted(pieces):
        if merged and merged[len(merged) - 1][0] == position:
            last = merged[len(merged) - 1]
            if start - last[2] < THIN / 2:
                last[2] = max(last[2], end)
                continue
        merged.append([position, start, end])
    strokes = [Stroke(*stroke) for stroke in merged if stroke[2] - stroke[1] > 4]
    return strokes if len(strokes) <= MAX_STROKES else []


@cython.final
@cython.cclass
class _Collector:
    level: list
    upright: list

    def __init__(self) -> None:
        self.level, self.upright = [], []

    @cython.cfunc
    def visit(self, thing: cython.p_void, outer: Matrix) -> cython.void:
        kind: cython.int = pdfium.type_of(thing)
        own = cython.declare(Matrix)
        if (kind != PATH and kind != FORM) or not pdfium.matrix_of(thing, cython.address(own)):
            return
        matrix = Matrix(
            own.a * outer.a + own.b * outer.c,
            own.a * outer.b + own.b * outer.d,
            own.c * outer.a + own.d * outer.c,
            own.c * outer.b + own.d * outer.d,
            own.e * outer.a + own.f * outer.c + outer.e,
            own.e * outer.b + own.f * outer.d + outer.f,
        )
        index: cython.int
        if kind == FORM:
            for index in range(pdfium.count_form_objects(thing)):
                self.visit(pdfium.form_object(thing, index), matrix)
        elif len(self.level) + len(self.upright) < MAX_PIECES:
            self.trace(thing, matrix)

    @cython.cfunc
    def trace(self, path: cython.p_void, matrix: Matrix) -> cython.void:
        """Offer each segment of a stroked path, and the bounds of each part of a filled one."""
        filled: cython.int = 0
        stroked: cython.int = 0
        pdfium.draw_mode_of(path, cython.address(filled), cython.address(stroked))
        bounds = Rectangle(0, 0, 0, 0)
        own_x: cython.float = 0
        own_y: cython.float = 0
        index: cython.int
        for index in range(pdfium.count_segments(path)):
            segment: cython.p_void = pdfium.path_segment(path, index)
            kind: cython.int = pdfium.segment_type(segment)
            pdfium.segment_point(segment, cython.address(own_x), cython.address(own_y))
            x: cython.float = own_x * matrix.a + own_y * matrix.c + matrix.e
            y: cython.float = own_x * matrix.b + own_y * matrix.d + matrix.f
            if kind == MOVE:
                self.offer(bounds)
            else:
                bounds.left, bounds.right = min(bounds.left, x), max(bounds.right, x)
                bounds.top, bounds.bottom = min(bounds.top, y), max(bounds.bottom, y)
                if not stroked:
                    continue
                if kind == LINE:
                    self.offer(bounds)
            bounds = Rectangle(x, y, x, y)
        self.offer(bounds)

    @cython.cfunc
    def offer(self, box: Rectangle) -> cython.void:
        width: cython.double = box.right - box.left
        height: cython.double = box.bottom - box.top
        if not fabs(box.left) + fabs(box.top) + width + height < 1e6:
            return
        if height <= THIN < width:
            self.level.append((lround((box.top + box.bottom) / 2), box.left, box.right))
        elif width <= THIN < height:
            self.upright.append((lround((box.left + box.right) / 2), box.top, box.bottom))
