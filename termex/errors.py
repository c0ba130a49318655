"""Errors that a user can mend. Each is also the built-in that a caller would expect."""

from termex.passwords import hide_passwords


class TermexError(Exception):
    """Something that the user can mend. The message says what, where and how."""

    def __str__(self) -> str:
        return hide_passwords(super().__str__())


class OptionError(TermexError, ValueError):
    """An option, or a mapping, rule or dictionary file, has a value that is not allowed."""


class InputError(TermexError, ValueError):
    """The input cannot be processed as it stands."""


class RowTypeError(TermexError, TypeError):
    """A row, or the collection of rows, is not text."""


class DocumentError(InputError):
    """A document is corrupt, encrypted, of an unknown format or past a limit."""


class FaultError(TermexError, RuntimeError):
    """termex itself failed on a file. The file may well be sound."""


class AmbiguousError(InputError):
    """The input has more than one reading."""


class NotFoundError(TermexError, LookupError):
    """A column, sheet, table or section is not there."""


class StorageError(TermexError, OSError):
    """A file cannot be read or written."""


class MissingFileError(StorageError, FileNotFoundError):
    """A file or folder does not exist."""


class OutputExistsError(StorageError, FileExistsError):
    """The output exists and may not be replaced."""


class DatabaseError(StorageError, ConnectionError):
    """A database cannot be reached or refuses a statement."""


class MissingExtraError(TermexError, ImportError):
    """A feature needs a package that is not installed."""


def unreadable(name: object, error: OSError) -> StorageError:
    """Return the error to raise for a file that could not be opened or read."""
    if isinstance(error, FileNotFoundError):
        return MissingFileError(f"{name} does not exist. Check the name and the folder.")
    return StorageError(f"{name} cannot be read: {error.strerror}.")
