"""Read the TOML files that users write, with errors that name the file and the key."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from termex.errors import OptionError, unreadable
from termex.passwords import without_password

REQUIRED: Any = object()

_KIND_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class TomlTable:
    def __init__(self, values: dict[str, Any], source: str, prefix: str = "") -> None:
        self.values = values
        self.source = source
        self.prefix = prefix

    @classmethod
    def load(cls, path: str | Path) -> "TomlTable":
        try:
            return cls(tomllib.loads(Path(path).read_text("utf-8-sig")), str(path))
        except OSError as error:
            raise unreadable(without_password(path), error) from None
        except UnicodeDecodeError:
            raise OptionError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
        except tomllib.TOMLDecodeError as error:
            raise OptionError(
                f"{path} is not valid TOML: {error}. Text with a backslash needs 'single quotes'."
            ) from None
        except RecursionError:
            raise OptionError(f"{path} is nested too deeply. Flatten its lists.") from None

    def error(self, key: str, problem: str) -> OptionError:
        """Return the error to raise; `problem` continues a sentence that the key starts."""
        return OptionError(f"{self.source}: {self.prefix}{key} {problem}")

    def allow(self, keys: Collection[str]) -> None:
        """Refuse any other key, since a misspelt one would silently do nothing."""
        for key in self.values:
            if key not in keys:
                raise self.error(key, f"is not a known key. The keys are: {', '.join(keys)}.")

    def get(self, key: str, kinds: type | tuple[type, ...], default: Any = REQUIRED) -> Any:
        kinds = kinds if isinstance(kinds, tuple) else (kinds,)
        wanted = " or ".join(_KIND_NAMES[kind] for kind in kinds)
        if key not in self.values:
            if default is REQUIRED:
                raise self.error(key, f"is missing. Give it as {wanted}.")
            return default
        if type(self.values[key]) not in kinds:
            raise self.error(key, f"must be {wanted}, not {self.values[key]!r}.")
        return self.values[key]

    def choice(self, key: str, choices: Collection[str], default: Any = REQUIRED) -> Any:
        value = self.get(key, str, default)
        if key in self.values and value not in choices:
            raise self.error(key, f"is {value!r}. It must be one of: {', '.join(choices)}.")
        return value

    def pattern(self, key: str, default: Any = REQUIRED, flags: int = re.IGNORECASE) -> Any:
        """Return the key's regular expression, compiled."""
        source = self.get(key, str, default)
        if key not in self.values:
            return default
        try:
            # A pattern pasted from a page may hold fixed spaces, which readers make plain.
            return re.compile(source.replace("\xa0", " "), flags)
        except (re.error, OverflowError) as error:
            raise self.error(key, f"is not a valid regular expression: {error}.") from None

    def table(self, key: str) -> "TomlTable":
        """Return `[key]`, empty if it is absent."""
        return TomlTable(self.get(key, dict, {}), self.source, f"{self.prefix}{key}.")

    def tables(self, key: str) -> list["TomlTable"]:
        """Return each `[[key]]`. Errors count them from 1."""
        entries = self.values.get(key, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise self.error(key, f"must be written as [[{self.prefix}{key}]] tables.")
        return [
            TomlTable(entry, self.source, f"{self.prefix}{key}[{number}].")
            for number, entry in enumerate(entries, 1)
        ]
