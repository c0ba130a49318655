# cython: language_level=3
"""The PDFium functions that compiled modules call, as `pdfium.pxd` declares them.

Nothing is linked. The addresses come from pypdfium2, since a call through ctypes costs more than
PDFium spends on a character.
"""

import ctypes

import cython

from termex.documents.readers.pdf.binding import raw


def pointer(handle):  # type: ignore[no-untyped-def]
    """Return the address that a ctypes handle or function holds."""
    address: cython.size_t = ctypes.cast(handle, ctypes.c_void_p).value or 0
    return cython.cast(cython.p_void, address)


@cython.cfunc
def _bind(slot: cython.p_void, function: object) -> cython.void:
    cython.cast(cython.pp_void, slot)[0] = pointer(function)


_bind(cython.address(code_at), raw.FPDFText_GetUnicode)
_bind(cython.address(is_generated), raw.FPDFText_IsGenerated)
_bind(cython.address(is_unmapped), raw.FPDFText_HasUnicodeMapError)
_bind(cython.address(object_at), raw.FPDFText_GetTextObject)
_bind(cython.address(size_at), raw.FPDFText_GetFontSize)
_bind(cython.address(matrix_at), raw.FPDFText_GetMatrix)
_bind(cython.address(box_at), raw.FPDFText_GetLooseCharBox)
_bind(cython.address(origin_at), raw.FPDFText_GetCharOrigin)
_bind(cython.address(font_of), raw.FPDFTextObj_GetFont)
_bind(cython.address(render_mode_of), raw.FPDFTextObj_GetTextRenderMode)
_bind(cython.address(page_object), raw.FPDFPage_GetObject)
_bind(cython.address(type_of), raw.FPDFPageObj_GetType)
_bind(cython.address(matrix_of), raw.FPDFPageObj_GetMatrix)
_bind(cython.address(count_form_objects), raw.FPDFFormObj_CountObjects)
_bind(cython.address(form_object), raw.FPDFFormObj_GetObject)
_bind(cython.address(draw_mode_of), raw.FPDFPath_GetDrawMode)
_bind(cython.address(count_segments), raw.FPDFPath_CountSegments)
_bind(cython.address(path_segment), raw.FPDFPath_GetPathSegment)
_bind(cython.address(segment_type), raw.FPDFPathSegment_GetType)
_bind(cython.address(segment_point), raw.FPDFPathSegment_GetPoint)
