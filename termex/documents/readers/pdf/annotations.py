"""What lies on top of a page: comments, form fields and links."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter
from typing import Any

from termex.documents.blocks import Line, Role
from termex.documents.layout.geometry import Box, Frame, Placed, Span
from termex.documents.readers.pdf.binding import closing, raw, string_from
from termex.documents.readers.symbols import check_box

_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_ENTRIES = (raw.FPDF_FORMFIELD_TEXTFIELD, raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW

_middle = attrgetter("middle")


@contextmanager
def open_form(document: Any) -> Iterator[Any]:
    """Yield the handle that reads fields, or None. pypdfium2's own logs advice about XFA."""
    if raw.FPDF_GetFormType(document) == raw.FORMTYPE_NONE:
        yield None
        return
    settings = raw.FPDF_FORMFILLINFO(version=2)
    form = raw.FPDFDOC_InitFormFillEnvironment(document, settings)
    with closing(form, raw.FPDFDOC_ExitFormFillEnvironment):
        yield form


def read_annotations(
    document: Any, page: Any, form: Any, frame: Frame
) -> tuple[list[Placed], list[tuple[str, Box]], list[Box]]:
    """Return the comments, each field's value, and the links that lead within the document."""
    comments, fields, links = [], [], []
    area = raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        with closing(raw.FPDFPage_GetAnnot(page, index), raw.FPDFPage_CloseAnnot) as annotation:
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            raw.FPDFAnnot_GetRect(annotation, area)
            box = frame.box(area.left, area.top, area.right, area.bottom)
            if kind == raw.FPDF_ANNOT_LINK:
                if raw.FPDFLink_GetDest(document, raw.FPDFAnnot_GetLink(annotation)):
                    links.append(box)
            elif kind == raw.FPDF_ANNOT_POPUP or raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                continue
            elif kind == raw.FPDF_ANNOT_WIDGET:
                if value := " ".join(_field_value(form, annotation).split()):
                    fields.append((value, box))
            elif text := string_from(raw.FPDFAnnot_GetStringValue, annotation, b"Contents").strip():
                comment = Line(" ".join(text.split()), role=Role.NOTE)
                comments.append(Placed(comment, box.bottom, box.bottom))
    return comments, fields, links


def _field_value(form: Any, widget: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    if kind in _BOXES:
        # FPDFAnnot_IsChecked says no for a page that is not on view, so ask which look it has.
        look = string_from(raw.FPDFAnnot_GetStringValue, widget, b"AS")
        look = look or string_from(raw.FPDFAnnot_GetFormFieldValue, form, widget)
        return check_box(look not in ("", "Off"))
    if kind in _ENTRIES:
        secret = raw.FPDFAnnot_GetFormFieldFlags(form, widget) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
        return "" if secret else string_from(raw.FPDFAnnot_GetFormFieldValue, form, widget)
    # A field that the file's form does not list still shows its value.
    return string_from(raw.FPDFAnnot_GetStringValue, widget, b"V") if kind < 0 else ""


def fill_in(spans: list[Span], fields: list[tuple[str, Box]]) -> None:
    """Put each field's value among the spans, beside the words on its line."""
    for value, box in fields:
        beside = [
            (index, span)
            for index, span in enumerate(spans)
            if box.top <= span.middle <= box.bottom
        ]
        if before := [(index, span) for index, span in beside if span.left < box.left]:
            index, label = max(before, key=lambda pair: pair[1].left)
            index += 1
        elif beside:
            index, label = min(beside, key=lambda pair: pair[1].left)
        else:
            label = Span("", box.left, box.right, box.top + 10, 10)
            above = [(span.y, index) for index, span in enumerate(spans) if span.y < box.bottom]
            index = max(above)[1] + 1 if above else 0
        right = min(box.right, box.left + len(value) * label.size)
        spans.insert(index, Span(value, box.left, right, label.y, label.size))


def mark_links(spans: list[Span], links: list[Box]) -> None:
    """Mark the spans that hold a link, as the entries of a table of contents do."""
    from_top = sorted(spans, key=_middle)
    for link in links:
        first = bisect_left(from_top, link.top, key=_middle)
        for span in from_top[first : bisect_right(from_top, link.bottom, key=_middle)]:
            if min(span.right, link.right) > max(span.left, link.left):
                span.linked = True
