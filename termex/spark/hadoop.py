"""Hadoop's file systems, as the driver sees them with the session's settings and credentials."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import url2pathname
from uuid import uuid4

from py4j.protocol import Py4JJavaError
from pyspark.sql import SparkSession

from termex.errors import (
    MissingFileError,
    OptionError,
    OutputExistsError,
    StorageError,
    TermexError,
)
from termex.sources.addresses import display_name, is_url
from termex.sources.files import File

_MOST_BYTES = 1 << 30  # A file travels to its executor as one value.


def is_classic(session: SparkSession) -> bool:
    """Does it have a Java driver at hand, as a session of Spark Connect has not?"""
    return "_jsparkSession" in vars(session)


def without_file_scheme(address: str) -> str:
    """Return the path of a `file:` URL, escaped or not. Any other address stays as it is."""
    if not address.lower().startswith("file:/"):
        return address
    path = "/" + address[len("file:") :].removeprefix("//localhost/").lstrip("/")
    return path if Path(path).exists() else url2pathname(path)


def java_cause(error: Py4JJavaError) -> str:
    """Return the first line of the innermost message."""
    cause = error.java_exception
    while cause.getCause() is not None:
        cause = cause.getCause()
    return str(cause.getMessage() or cause).splitlines()[0].rstrip(".")


class FileSystems(ExitStack):
    """The `Remote` of a source. Its local copies last until it is closed."""

    def __init__(self, session: SparkSession) -> None:
        super().__init__()
        self._session: Any = session
        self._served: dict[str, bool] = {}

    @cached_property
    def _settings(self) -> Any:
        return self._session._jsparkSession.sessionState().newHadoopConf()

    def _path(self, *parts: str) -> Any:
        return self._session._jvm.org.apache.hadoop.fs.Path(*parts)

    def serves(self, address: str) -> bool:
        """Is this the URL of a file system, and not a path or the URL of a database?"""
        if not is_url(address):
            return False
        if not is_classic(self._session):
            raise OptionError(
                f"Spark Connect cannot list {display_name(address)}. Give a path that the client "
                'and the executors share, or a DataFrame from spark.read.format("binaryFile").'
            )
        scheme = address.partition(":")[0]
        if scheme not in self._served:
            self._served[scheme] = True
            try:
                system = self._session._jvm.org.apache.hadoop.fs.FileSystem
                system.getFileSystemClass(scheme, self._settings)
            except Py4JJavaError as error:
                # Any other failure means that the scheme is known and its library is missing.
                kind = error.java_exception.getClass().getName()
                self._served[scheme] = "UnsupportedFileSystem" not in kind
        return self._served[scheme]

    def exists(self, url: str) -> bool:
        with self._at(url) as (system, path):
            return bool(system.exists(path))

    def is_folder(self, address: str) -> bool:
        return any(status.isDirectory() for status in self._matches(address))

    def files(self, address: str, wants: Callable[[str], bool]) -> Iterator[File]:
        """Yield each wanted file, depth first, with each folder's entries sorted by name."""
        pending = [(status.getPath().toString(), status) for status in self._matches(address)[::-1]]
        while pending:
            url, status = pending.pop()
            try:
                if not (status.isDirectory() or wants(url)):
                    continue
                with self._at(url) as (system, path):
                    if status.isDirectory():
                        entries = {s.getPath().toString(): s for s in system.listStatus(path)}
                        pending += sorted(entries.items(), reverse=True)
                    else:
                        if status.getLen() > _MOST_BYTES:
                            raise StorageError("The file is larger than 1 GB. Split it.")
                        if not status.getPermission().toShort() & 0o004:  # Not all may read it.
                            system.open(path).close()
                        yield File(url, url, status.getLen())
            except TermexError as error:
                yield File(url, url, error=str(error))

    def fetch(self, address: str) -> str:
        copy = self.stand_in(address)
        copy.write_bytes(self.read(address))
        return str(copy)

    def stand_in(self, url: str) -> Path:
        """Return a path of the same name, in a folder of its own."""
        folder = self.enter_context(TemporaryDirectory(prefix="termex-"))
        return Path(folder, url.rstrip("/").rpartition("/")[2])

    def _matches(self, pattern: str) -> list[Any]:
        """Return the status of the file or folder of this very name, or else of each match."""
        with self._at(pattern) as (system, path):
            if system.exists(path):
                return [system.getFileStatus(path)]
            found = system.globStatus(path)
        if found is None:
            raise MissingFileError(
                f"{display_name(pattern)} does not exist. Give a file, folder or pattern."
            )
        return sorted(found, key=lambda status: status.getPath().toString().split("/"))

    def read(self, url: str) -> bytes:
        with self._at(url) as (system, path):
            stream = system.open(path)
            try:
                return bytes(self._session._jvm.org.apache.commons.io.IOUtils.toByteArray(stream))
            finally:
                stream.close()

    def check_output(self, url: str, *, overwrite: bool) -> None:
        with self._at(url, "written") as (system, path):
            if system.isDirectory(path):
                raise StorageError(f"{url} is a folder. Give the output a file name.")
            if system.exists(path) and not overwrite:
                raise OutputExistsError(f"{url} already exists. Add --overwrite to replace it.")

    def upload(self, files: dict[str, Path], *, overwrite: bool) -> None:
        """Copy each file to its URL. None takes its name until all have arrived."""
        for url in files:
            self.check_output(url, overwrite=overwrite)
        drafts = {url: f"{url.rpartition('/')[0]}/.termex-{uuid4().hex}.part" for url in files}
        try:
            for url, file in files.items():
                with self._at(drafts[url], "written") as (system, draft):
                    system.copyFromLocalFile(False, True, self._path("file", "", str(file)), draft)
            for url in files:
                self._replace(url, drafts[url])
        finally:
            for url in drafts.values():
                with self._at(url, "written") as (system, draft):
                    system.delete(draft, False)

    def _replace(self, url: str, draft: str) -> None:
        """Hadoop renames onto no file, so an earlier one steps aside until that has worked."""
        earlier = self._path(draft + ".old")
        with self._at(url, "written") as (system, path):
            has_moved = system.exists(path) and system.rename(path, earlier)
            if not system.rename(self._path(draft), path):
                if has_moved:
                    system.rename(earlier, path)
                raise StorageError(f"{url} cannot be written. Check the rights to its folder.")
            system.delete(earlier, False)

    @contextmanager
    def _at(self, url: str, action: str = "read") -> Iterator[tuple[Any, Any]]:
        try:
            path = self._path(url)
            yield path.getFileSystem(self._settings), path
        except Py4JJavaError as error:
            message = f"{display_name(url)} cannot be {action}: {java_cause(error)}."
            raise StorageError(message) from None
