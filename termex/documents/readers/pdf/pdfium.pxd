cdef struct Matrix:
    float a, b, c, d, e, f

cdef struct Rectangle:
    float left, top, right, bottom

cdef void* pointer(object handle) except? NULL

cdef unsigned int (*code_at)(void*, int) noexcept
cdef int (*is_generated)(void*, int) noexcept
cdef int (*is_unmapped)(void*, int) noexcept
cdef void* (*object_at)(void*, int) noexcept
cdef double (*size_at)(void*, int) noexcept
cdef int (*matrix_at)(void*, int, Matrix*) noexcept
cdef int (*box_at)(void*, int, Rectangle*) noexcept
cdef int (*origin_at)(void*, int, double*, double*) noexcept
cdef void* (*font_of)(void*) noexcept
cdef int (*render_mode_of)(void*) noexcept
cdef void* (*page_object)(void*, int) noexcept
cdef int (*type_of)(void*) noexcept
cdef int (*matrix_of)(void*, Matrix*) noexcept
cdef int (*count_form_objects)(void*) noexcept
cdef void* (*form_object)(void*, unsigned long) noexcept
cdef int (*draw_mode_of)(void*, int*, int*) noexcept
cdef int (*count_segments)(void*) noexcept
cdef void* (*path_segment)(void*, int) noexcept
cdef int (*segment_type)(void*) noexcept
cdef int (*segment_point)(void*, float*, float*) noexcept
