"""A command's inputs and outputs on Spark, where they may also be at URLs, and its session."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from pyspark.sql import SparkSession

from termex.errors import OptionError
from termex.outputs.storage import Storage
from termex.sources.addresses import STANDARD_INPUT, format_of, is_url
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions
from termex.spark.hadoop import FileSystems, without_file_scheme
from termex.spark.session import running


class SparkStorage(Storage):
    def __init__(self, master: str, settings: Mapping[str, str]) -> None:
        super().__init__()
        self._running = running(master, settings)
        self._staged: dict[Path, str] = {}  # the URL that each local path stands for

    @cached_property
    def session(self) -> SparkSession:
        """Spark starts on first use, so that most mistakes are reported without that wait."""
        return self.enter_context(self._running)

    @cached_property
    def _systems(self) -> FileSystems:
        return self.enter_context(FileSystems(self.session))

    def open(
        self, addresses: Sequence[str], options: ReadOptions, selection: Selection | None = None
    ) -> StoredSource:
        if STANDARD_INPUT in addresses:
            raise OptionError("Executors cannot read standard input. Save it to a file.")
        addresses = [self._check_unused(without_file_scheme(address)) for address in addresses]
        remote = self._systems if any(map(is_url, addresses)) else None
        source = self.enter_context(StoredSource(addresses, options, selection, remote))
        for file in source.files() if self._staged else ():
            self._check_unused(file.address)
        return source

    def fetch(self, address: str) -> str:
        address = self._check_unused(without_file_scheme(address))
        return self._systems.fetch(address) if self._serves(address) else address

    def stage(self, address: str, overwrite: bool) -> str:
        address = without_file_scheme(address)
        if not self._serves(address):
            return address
        self._check_unused(address)
        draft = self._systems.stand_in(address)
        if format_of(draft) == "sql":
            raise OptionError(f"SQLite cannot write to {address}. Choose a file, such as .parquet.")
        self._systems.check_output(address, overwrite=overwrite)
        self._staged[draft], self._overwrite = address, overwrite
        return str(draft)

    def replaced(self, staged: str) -> str | None:
        for draft, url in self._staged.items():
            if Path(staged).parent == draft.parent:
                url = url.removesuffix(draft.name) + Path(staged).name
                return self._systems.fetch(url) if self._systems.exists(url) else None
        return super().replaced(staged)

    def publish(self) -> list[str]:
        # A command may write a second file beside its output.
        files = {
            url.removesuffix(draft.name) + file.name: file
            for draft, url in self._staged.items()
            for file in sorted(draft.parent.iterdir())
        }
        if files:
            self._systems.upload(files, overwrite=self._overwrite)
        return [*files]

    def _check_unused(self, address: str) -> str:
        if address in self._staged.values():
            raise OptionError(f"{address} is already in use in this run. Choose another output.")
        return address

    def _serves(self, address: str) -> bool:
        return is_url(address) and self._systems.serves(address)
