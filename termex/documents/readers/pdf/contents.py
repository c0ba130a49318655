# cython: boundscheck=False, wraparound=False, cdivision=True
# mypy: disable-error-code="valid-type"
"""What a page draws: its characters as spans of words, and its paths as ruled lines."""

from collections import Counter
from functools import cache
from typing import Any

import cython
from cython.cimports.cpython.unicode import PyUnicode_DecodeUTF16
from cython.cimports.libc.math import fabs, hypot, isfinite, lround
from cython.cimports.termex.documents.readers.pdf import pdfium
from cython.cimports.termex.documents.readers.pdf.pdfium import Matrix, Rectangle

from termex.documents.layout import geometry
from termex.documents.layout.geometry import Frame, Span, Stroke
from termex.documents.raised import RAISE, with_ordinals
from termex.documents.readers.pdf import fonts, glyphs
from termex.documents.readers.pdf.binding import raw

BOLD = cython.declare(cython.int, fonts.BOLD)
ITALIC = cython.declare(cython.int, fonts.ITALIC)
TYPEWRITER = cython.declare(cython.int, fonts.TYPEWRITER)
WINGDINGS = cython.declare(cython.int, fonts.WINGDINGS | fonts.WINGDINGS_2)
SYMBOL = cython.declare(cython.int, fonts.SYMBOL)
SAME_LINE = cython.declare(cython.double, geometry.SAME_LINE)
FILL_AND_STROKE = cython.declare(cython.int, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
LINE_END_HYPHEN = cython.declare(cython.uint, 2)  # PDFium's code for one

# Gaps that end a span, in font sizes. Justified text stretches a typed space the most.
GAP_AT_TYPED_SPACE = cython.declare(cython.double, 1.4)
GAP = cython.declare(cython.double, 0.9)
GAP_BETWEEN_HEADERS = cython.declare(cython.double, 0.6)
GAP_BETWEEN_FIGURES = cython.declare(cython.double, 0.45)
WORD_GAP = cython.declare(cython.double, 0.2)
TIGHT = cython.declare(cython.double, 0.05)

# PDFium takes the gaps of letter-spaced text for spaces. This holds the place of such a space.
DOUBTFUL_SPACE = cython.declare(cython.uint, 1)

PATH = cython.declare(cython.int, raw.FPDF_PAGEOBJ_PATH)
FORM = cython.declare(cython.int, raw.FPDF_PAGEOBJ_FORM)
IMAGE = cython.declare(cython.int, raw.FPDF_PAGEOBJ_IMAGE)
MOVE = cython.declare(cython.int, raw.FPDF_SEGMENT_MOVETO)
LINE = cython.declare(cython.int, raw.FPDF_SEGMENT_LINETO)
THIN = cython.declare(cython.double, 3.0)
MAX_PIECES = 30_000  # more than this is a drawing
MAX_STROKES = 600


def main_frame(text_page: Any) -> Frame:
    """Return the direction of most of the page's text, to the nearest quarter turn."""
    page: cython.p_void = pdfium.pointer(text_page)
    count: cython.int = raw.FPDFText_CountChars(text_page)
    matrix = cython.declare(Matrix)
    votes = [(1, 0)]
    for index in range(0, count, count // 16 + 1):
        if not pdfium.is_generated(page, index) and pdfium.matrix_at(
            page, index, cython.address(matrix)
        ):
            if fabs(matrix.a) >= fabs(matrix.b):
                votes.append((-1 if matrix.a < 0 else 1, 0))
            else:
                votes.append((0, -1 if matrix.b < 0 else 1))
    return Frame(*Counter(votes[1:] or votes).most_common(1)[0][0])


def read_spans(text_page: Any, frame: Frame, walls: list) -> tuple[list[Span], list[Span]]:
    """Return the spans that run with the frame, and those that don't, in the order drawn.

    No span crosses one of the `walls`, the page's upright strokes.
    """
    collector: _SpanCollector = _SpanCollector(text_page, frame, walls)
    for index in range(collector.count):
        collector.take(index)
    collector.finish_span()
    return collector.spans, collector.turned_spans


@cython.cfunc
def _is_figure(code: cython.Py_UCS4) -> cython.bint:
    return code in "0123456789$€£%()—"


@cython.cfunc
def _is_unprintable(code: cython.uint) -> cython.bint:
    """Tell whether a code is for control, for private use, or no character at all."""
    is_past_text: cython.bint = 0xFFFD <= code <= 0xFFFF or code >= 0xF0000
    return code < 32 or 0x7F <= code < 0xA0 or 0xE000 <= code < 0xF900 or is_past_text


@cython.cfunc
def _runs_leftward(code: cython.uint) -> cython.bint:
    return 0x590 <= code <= 0x8FF or 0xFB1D <= code <= 0xFDFF or 0xFE70 <= code <= 0xFEFC


@cython.final
@cython.cclass
class _SpanCollector:
    text_page: object
    page: cython.p_void
    count: cython.int
    spans: list
    turned_spans: list
    walls: list
    traits_of: Any  # of a font, by its address
    coded_fonts: dict  # whether the bare codes of each are its characters
    frame_cos: cython.double
    frame_sin: cython.double

    # The text object that the current character belongs to.
    text_object: cython.p_void
    font: cython.p_void
    traits: cython.int
    font_size: cython.double
    cos: cython.double
    sin: cython.double

    # The span so far. `units` holds its UTF-16, and `storage` owns that memory.
    storage: bytearray
    units: cython.pointer(cython.ushort)
    length: cython.int
    left: cython.double
    right: cython.double
    y: cython.double
    size: cython.double
    size_votes: cython.int
    shared_traits: cython.int
    run_in: cython.int
    letters: cython.int
    turned: cython.bint
    leftward: cython.bint
    spaced: cython.bint
    typed_space: cython.bint
    doubtful_spaces: cython.int
    tight_pairs: cython.int
    raised_bracket: cython.bint

    def __init__(self, text_page: Any, frame: Frame, walls: list) -> None:
        self.text_page, self.page = text_page, pdfium.pointer(text_page)
        self.count = max(raw.FPDFText_CountChars(text_page), 0)
        self.spans, self.turned_spans, self.traits_of = [], [], cache(fonts.font_traits)
        self.walls = walls
        self.frame_cos, self.frame_sin = frame
        # A character takes at most a space and two units, of two bytes each.
        self.storage = bytearray(6 * self.count + 2)
        start: cython.p_char = self.storage
        self.units = cython.cast(cython.pointer(cython.ushort), start)

    @cython.cfunc
    def take(self, index: cython.int) -> cython.void:
        code: cython.uint = pdfium.code_at(self.page, index)
        is_bare: cython.bint = pdfium.is_unmapped(self.page, index)
        if not is_bare:
            if code == 10 or code == 13:
                return  # PDFium's line ends are guesses, and wrong for turned text.
            if code == 32 or code == 9 or code == 0xA0 or 0x2000 <= code <= 0x200A:
                self.spaced = True
                self.typed_space |= not pdfium.is_generated(self.page, index)
                return
            if code == LINE_END_HYPHEN or code == 0xAD:
                code = ord("-")
        text_object: cython.p_void = pdfium.object_at(self.page, index)
        new_object: cython.bint = text_object != self.text_object
        if new_object:
            self.enter(text_object, index)
        is_private: cython.bint = 0xF000 <= code < 0xF100
        if self.traits & WINGDINGS and (32 < code < 0x100 or is_private):
            code, is_bare = fonts.pictured(code, self.traits), False
        elif code == 0xF0B7 or (is_private and self.traits & SYMBOL):  # Word's bullet, in any font
            code = fonts.pictured(code, SYMBOL)
        if _is_unprintable(code) or (is_bare and not self.has_coded_font()):
            code = ord(glyphs.by_shape(self.text_page, index, self.cos, self.sin))
        if code == 32:
            self.spaced = self.typed_space = True
        else:
            self.place(index, code, new_object)

    @cython.cfunc
    def has_coded_font(self) -> cython.bint:
        """Tell whether the font's bare codes can stand for its characters."""
        if self.coded_fonts is None:
            codes: dict = {}
            for index in range(self.count):
                font = cython.cast(
                    cython.size_t, pdfium.font_of(pdfium.object_at(self.page, index))
                )
                is_bare: cython.bint = pdfium.is_unmapped(self.page, index)
                if not pdfium.is_generated(self.page, index):
                    codes.setdefault(font, []).append(pdfium.code_at(self.page, index) * is_bare)
            self.coded_fonts = {key: glyphs.are_letters(key, codes[key]) for key in codes}
        return self.coded_fonts.get(cython.cast(cython.size_t, self.font), False)

    @cython.cfunc
    def enter(self, text_object: cython.p_void, index: cython.int) -> cython.void:
        """Note the font, size and direction of the next characters."""
        self.text_object = text_object
        self.font = pdfium.font_of(text_object)
        self.traits = self.traits_of(cython.cast(cython.size_t, self.font))
        if pdfium.render_mode_of(text_object) == FILL_AND_STROKE:  # bold, where the font has none
            self.traits |= BOLD
        matrix = cython.declare(Matrix)
        pdfium.matrix_at(self.page, index, cython.address(matrix))
        nominal: cython.double = pdfium.size_at(self.page, index)
        scale: cython.double = hypot(matrix.a, matrix.b)
        cos: cython.double = self.frame_cos
        sin: cython.double = self.frame_sin
        self.font_size = fabs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / scale
        if not 0.5 <= self.font_size < 1e4:
            self.font_size = 10  # Type 3 fonts keep their scale to themselves
        elif matrix.a * cos + matrix.b * sin < 0.995 * scale:
            cos, sin = matrix.a / scale, matrix.b / scale
        if cos * self.cos + sin * self.sin < 0.995:
            self.finish_span()
        self.cos, self.sin = cos, sin

    @cython.cfunc
    def place(self, index: cython.int, code: cython.uint, new_object: cython.bint) -> cython.void:
        """Add a visible character to the span, or start the next span with it."""
        origin_x: cython.double = 0
        origin_y: cython.double = 0
        box = cython.declare(Rectangle)
        pdfium.origin_at(self.page, index, cython.address(origin_x), cython.address(origin_y))
        pdfium.box_at(self.page, index, cython.address(box))
        left: cython.double = origin_x * self.cos + origin_y * self.sin
        y: cython.double = origin_x * self.sin - origin_y * self.cos
        right: cython.double = max(box.left * self.cos, box.right * self.cos) + max(
            box.top * self.sin, box.bottom * self.sin
        )
        if not isfinite(left + y + right):
            left, right, y = self.right, self.right, self.y
        if self.length and self.breaks_before(code, left, y):
            self.finish_span()
        if self.length:
            self.part_words((left - self.right) / self.font_size, new_object)
            code = self.as_printed(code, y)
        else:
            self.start_span(left, y)
        self.spaced = self.typed_space = False
        self.left, self.right = min(self.left, left), max(self.right, right)
        self.leftward |= _runs_leftward(code)
        self.append(code)
        self.note_style(code, y)

    @cython.cfunc
    def part_words(self, gap: cython.double, new_object: cython.bint) -> cython.void:
        if self.typed_space or (gap > WORD_GAP and (self.spaced or new_object)):
            self.append(32)
        elif self.spaced:
            self.append(DOUBTFUL_SPACE)
            self.doubtful_spaces += 1
        elif gap < TIGHT:
            self.tight_pairs += 1

    @cython.cfunc
    def as_printed(self, code: cython.uint, y: cython.double) -> cython.uint:
        """Keep a raised mark raised, so that it does not lengthen a figure or a word."""
        if self.font_size > 0.85 * self.size or self.y - y < 0.15 * self.size:
            self.raised_bracket = False
        elif code == ord("(") or code == ord("["):
            self.raised_bracket = True
        elif code < 128 and not self.raised_bracket:
            return ord(chr(code).translate(RAISE))
        return code

    @cython.cfunc
    def breaks_before(
        self, code: cython.uint, left: cython.double, y: cython.double
    ) -> cython.bint:
        size: cython.double = max(self.size, self.font_size)
        if fabs(y - self.y) >= SAME_LINE * size:
            return True
        if self.leftward or _runs_leftward(code):
            return False
        gap: cython.double = (left - self.right) / size
        if gap < WORD_GAP:
            return gap < -1.5
        after_figure: cython.bint = _is_figure(self.units[self.length - 1])
        widest: cython.double = GAP
        if self.typed_space:
            widest = GAP_AT_TYPED_SPACE
        elif after_figure and _is_figure(code):
            widest = GAP_BETWEEN_FIGURES
        elif (
            after_figure and ord("A") <= code <= ord("Z")
        ) or self.shared_traits & self.traits & BOLD:
            widest = GAP_BETWEEN_HEADERS
        return gap > widest or (gap > 0.3 and self.meets_wall(left, y - size / 3))

    @cython.cfunc
    def meets_wall(self, left: cython.double, y: cython.double) -> cython.bint:
        position: cython.double
        for wall in self.walls:
            position = wall[0]
            if position > left:
                break
            if position >= self.right and wall[1] <= y <= wall[2]:
                return True
        return False

    @cython.cfunc
    def start_span(self, left: cython.double, y: cython.double) -> cython.void:
        self.left = self.right = left
        self.y, self.size = y, self.font_size
        self.size_votes = self.run_in = self.letters = 0
        self.shared_traits = BOLD | ITALIC | TYPEWRITER
        self.doubtful_spaces = self.tight_pairs = 0
        self.leftward = self.raised_bracket = False
        self.turned = self.cos != self.frame_cos or self.sin != self.frame_sin

    @cython.cfunc
    @cython.exceptval(check=False)
    def append(self, code: cython.uint) -> cython.void:
        if code > 0xFFFF:
            self.append(0xD7C0 + (code >> 10))
            code = 0xDC00 + (code & 0x3FF)
        self.units[self.length] = code
        self.length += 1

    @cython.cfunc
    def note_style(self, code: cython.uint, y: cython.double) -> cython.void:
        """Count a letter or digit towards the span's style, size and baseline."""
        character: cython.Py_UCS4 = code
        if 97 <= code <= 122 or character.isalnum():
            self.letters += 1
            self.shared_traits &= self.traits
            if not self.size_votes:
                self.y, self.size = y, self.font_size
            self.size_votes += 1 if fabs(self.size - self.font_size) < 0.1 else -1
        if self.shared_traits & self.traits & (BOLD | ITALIC):
            self.run_in = self.length

    @cython.cfunc
    def finish_span(self) -> cython.void:
        if not self.length:
            return
        start = cython.cast(cython.p_char, self.units)
        text = PyUnicode_DecodeUTF16(start, 2 * self.length, b"ignore", cython.NULL)
        if self.doubtful_spaces:
            letter_spaced = self.doubtful_spaces > 1 and self.tight_pairs * 4 < self.length
            text = text.replace("\x01", "" if letter_spaced else " ")
        self.length = 0
        text = text.strip() if text.isascii() else with_ordinals(text.strip())
        if not text:
            return
        traits: cython.int = self.shared_traits & (BOLD | ITALIC) if self.letters else 0
        run_in = len(text) if traits else min(self.run_in, len(text)) if self.letters else 0
        size: cython.double = lround(self.size * 2) / 2.0
        span = Span(text, self.left, self.right, self.y, size)
        span.bold, span.italic, span.run_in = traits & BOLD != 0, traits & ITALIC != 0, run_in
        span.code = self.shared_traits & TYPEWRITER != 0
        (self.turned_spans if self.turned else self.spans).append(span)


def read_graphics(page: Any, frame: Frame) -> tuple[list[Stroke], list[Stroke], float]:
    """Return the level strokes from the top down, the upright ones from the left, and the area
    that pictures cover. A thin filled rectangle is a stroke too.
    """
    handle: cython.p_void = pdfium.pointer(page)
    view = Matrix(frame.cos, frame.sin, frame.sin, -frame.cos, 0, 0)
    collector: _StrokeCollector = _StrokeCollector()
    for index in range(cython.cast(cython.int, raw.FPDFPage_CountObjects(page))):
        collector.visit(pdfium.page_object(handle, index), view)
    if len(collector.level) + len(collector.upright) >= MAX_PIECES:
        return [], [], collector.pictured
    return _merge(collector.level), _merge(collector.upright), collector.pictured


def _merge(pieces: list) -> list[Stroke]:
    """Join the pieces that continue each other."""
    merged: list = []
    last: list = []
    for position, start, end in sorted(pieces):
        if last and last[0] == position and start - last[2] < THIN / 2:
            last[2] = max(last[2], end)
        else:
            merged.append(last := [position, start, end])
    strokes = [Stroke(*stroke) for stroke in merged if stroke[2] - stroke[1] > 4]
    return strokes if len(strokes) <= MAX_STROKES else []


@cython.final
@cython.cclass
class _StrokeCollector:
    level: list
    upright: list
    pictured: cython.double

    def __init__(self) -> None:
        self.level, self.upright = [], []

    @cython.cfunc
    def visit(self, thing: cython.p_void, outer: Matrix) -> cython.void:
        kind: cython.int = pdfium.type_of(thing)
        own = cython.declare(Matrix)
        if kind not in (PATH, FORM, IMAGE) or not pdfium.matrix_of(thing, cython.address(own)):
            return
        matrix = Matrix(
            own.a * outer.a + own.b * outer.c,
            own.a * outer.b + own.b * outer.d,
            own.c * outer.a + own.d * outer.c,
            own.c * outer.b + own.d * outer.d,
            own.e * outer.a + own.f * outer.c + outer.e,
            own.e * outer.b + own.f * outer.d + outer.f,
        )
        if kind == FORM:
            for index in range(pdfium.count_form_objects(thing)):
                self.visit(pdfium.form_object(thing, index), matrix)
        elif kind == IMAGE:  # It fills the unit square.
            self.pictured += fabs(matrix.a * matrix.d - matrix.b * matrix.c)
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
