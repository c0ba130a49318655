"""Import an optional dependency, or say which extra brings it."""

import importlib
from typing import Any

from termex.errors import MissingExtraError


def require(module: str, *, extra: str) -> Any:
    """Return the named module."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"This needs {error.name}, which is not installed. "
            f'In the termex folder, run: pip install ".[{extra}]"'
        ) from None
