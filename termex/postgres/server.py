"""What PL/Python does not tell, read from the server's own process.

A query could ask for some of it, but none may run during a parallel scan.
"""

import ctypes
import sys

import plpy

_QUERY_CANCELED = "57014"
_PROGRAM = ctypes.CDLL("postgres.exe" if sys.platform == "win32" else None)


def encoding() -> str:
    function = _PROGRAM.GetDatabaseEncodingName
    function.restype = ctypes.c_char_p
    return function().decode()


def check_for_interrupts() -> None:
    """Raise if the statement has timed out or was canceled, or if the connection is to end."""
    flags = "QueryCancelPending", "ProcDiePending"
    # Each is a bool or an int, by release, and starts with the byte that is set.
    if any(ctypes.c_bool.in_dll(_PROGRAM, flag).value for flag in flags):
        message = "canceling statement due to statement timeout or user request"
        plpy.error(message, sqlstate=_QUERY_CANCELED)
