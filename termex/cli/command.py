"""One run of a command: its inputs, its options, the runner that does the work, its outputs."""

import argparse
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property, partial
from typing import Any, Self, TypeVar

from termex.api.call import Call
from termex.cli.inputs import add_input_arguments, conditions, read_options
from termex.cli.options import add_option_arguments, check_companions, given_options, read_list
from termex.cli.output import add_output_arguments, destination
from termex.cli.reading_limits import reading_limits
from termex.errors import InputError, OptionError
from termex.options import OPTIONS, DateOptions
from termex.outputs.destination import Destination
from termex.outputs.formats import TABLES
from termex.outputs.guard import check, check_earlier_result, reads_duckdb
from termex.outputs.saving import write
from termex.outputs.storage import Storage
from termex.outputs.terminal import Progress, counted, say
from termex.outputs.writing import write_table
from termex.results import Column, Result, Stream, Subject
from termex.run.notes import Notes, note
from termex.run.runner import Runner
from termex.sources.addresses import STANDARD_INPUT, display_name, format_of
from termex.sources.columns import distinct_names
from termex.sources.dtsx import NO_SETTINGS, Settings
from termex.sources.selection import Selection
from termex.sources.source import StoredSource
from termex.sources.table import ReadOptions

_Streamed = TypeVar("_Streamed")

_ERROR_COLUMNS = [
    Column("Source"),
    Column("Row", "integer"),
    Column("Line", "integer"),
    Column("Reason"),
    Column("Content"),
]


def add_row_arguments(
    parser: argparse.ArgumentParser, family: Any, *, table: str, keep: bool = False
) -> Any:
    """Add all that a command on rows of text takes, and return the group of its options."""
    add_input_arguments(parser)
    add_option_arguments(terms := parser.add_argument_group("terms"), family, DateOptions)
    add = add_output_arguments(parser, table=table).add_argument
    if keep:
        keeping = "pass only this column on; may be repeated"
        add("--keep", action="append", metavar="C", help=keeping)
    add_spark_arguments(parser)
    return terms


def add_package_arguments(group: Any) -> None:
    group.add_argument("--dtsx", metavar="PACKAGE", help="take settings from an SSIS package")
    group.add_argument("--component", metavar="NAME", help="which one, if the package has several")


def add_spark_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("Spark").add_argument
    add("--spark", metavar="MASTER", help='run on Spark: "local[*]", yarn, spark://host:7077')
    add("--spark-conf", action="append", metavar="KEY=VALUE", help="a setting; may be repeated")


def _place_of_work(args: argparse.Namespace) -> tuple[Storage, Runner]:
    check_companions(args, spark_conf="spark")
    if args.spark is None:
        return Storage(), Runner()
    settings = [text.partition("=") for text in args.spark_conf or ()]
    if not all(key and equals for key, equals, _ in settings):
        raise OptionError("Write --spark-conf as KEY=VALUE, as in spark.executor.memory=4g.")
    from termex.spark.runner import SparkRunner
    from termex.spark.storage import SparkStorage

    storage = SparkStorage(args.spark, {key: value for key, _, value in settings})
    return storage, SparkRunner(lambda: storage.session)


class Command(ExitStack):
    """Every input is opened through this, so that no output can take the place of one.

    `family` has the command's options, and `suffixes` are the formats that it can write. Set
    `selection` before the source is used, to choose other columns.
    """

    package = NO_SETTINGS
    _listed_by_package = ""
    _reads_duckdb = False

    def __init__(
        self, args: argparse.Namespace, family: Any = None, *, suffixes: Collection[str] = TABLES
    ) -> None:
        super().__init__()
        self.args, self._family, self._suffixes = args, family, suffixes
        flags = vars(args)
        by, keep = flags.get("by"), flags.get("keep", ())
        self.selection = Selection(flags.get("column") or (), by, keep)
        lists = ["terms", *(name for name, option in OPTIONS.items() if option.kind == "terms")]
        read = [*args.input, flags.get("against"), *(s for n in lists for s in flags.get(n) or ())]
        if read.count(STANDARD_INPUT) > 1:
            raise OptionError(
                'Standard input can be read only once. Give a file for the other "-".'
            )
        if flags.get("errors") == "-":
            raise OptionError("--errors takes a file or a database URL, not standard output.")

    def __enter__(self) -> Self:
        args = self.args
        with ExitStack() as stack:
            self._notes = stack.enter_context(Notes())
            self.storage, self.runner = _place_of_work(args)
            stack.enter_context(self.storage)
            self.out = destination(args)
            if self.out.target is not None:
                self.out = self.out._replace(target=self.storage.stage(args.output, args.overwrite))
            self.outputs, self._errors = [self.out], None
            if getattr(args, "errors", None) is not None:
                address = self.storage.stage(args.errors, args.overwrite)
                errors = Destination(address, "errors", args.overwrite, exact=args.exact)
                appends = args.append and errors.is_database and not args.overwrite
                self._errors = errors._replace(append=appends)
                self.outputs.append(self._errors)
            stack.push(self._publish)
            self.enter_context(stack.pop_all())
        return self

    def _publish(self, error: Any, *_: Any) -> None:
        if error is None:
            self.say_notes()
            if urls := self.storage.publish():
                say(f"Moved to {' and '.join(map(display_name, urls))}.")

    def say_notes(self) -> None:
        for line in self._notes:
            say(line)
        self._notes.records.clear()

    def open(
        self, addresses: Sequence[str], options: ReadOptions, selection: Selection | None = None
    ) -> StoredSource:
        limits = reading_limits(self.args, self.runner.cores)
        outputs = [out.target for out in self.outputs if out.target is not None]
        options = options._replace(limits=limits, outputs=outputs)
        selection = (selection or Selection())._replace(where=conditions(self.args))
        source = self.storage.open(addresses, options, selection)
        source.files()  # before a draft of the output can lie among them
        self._guard(source)
        return source

    def fetch(self, address: str, table: str | None = None, query: str | None = None) -> str:
        """Return where this process can read a small input."""
        address = self.storage.fetch(address)
        is_database = format_of(address) == "sql"
        self._guard(StoredSource([address], ReadOptions(table, query) if is_database else None))
        return address

    def _guard(self, source: StoredSource) -> None:
        for number, out in enumerate(self.outputs):
            suffixes = TABLES if number else self._suffixes
            check(out, [source, *self.outputs[:number]], suffixes=suffixes)
        self._reads_duckdb |= reads_duckdb(source)

    def expect(self, schema: Sequence[Column], **names: str | None) -> None:
        """Refuse, before the work, an output that cannot take a result with these columns."""
        columns, attached = _renamed(schema, names), self.source.attached
        self.guard_file(self.out, columns)
        # DuckDB cannot open an output that the query has attached, until the rows are read.
        if self.out.is_database and len(attached) < 2:
            from termex.outputs.writers.sql import check_columns

            check_columns(self.out, columns)

    def guard_file(self, out: Destination, columns: Sequence[Column]) -> None:
        """Refuse to put these columns in the place of others, in a file that DuckDB may read."""
        if self._reads_duckdb and out.suffix in TABLES:
            file = self.storage.replaced(str(out.target))
            if file is not None:
                check_earlier_result(out, file, columns)

    def guard_rows(self, source: StoredSource, attached: Sequence[str]) -> None:
        """Refuse to put a line for each of the source's rows where those rows may come from."""
        for out in self.outputs:
            if out.is_database and out is not self._errors:
                from termex.outputs.table_guard import check_per_row

                check_per_row(out, source, attached)

    @cached_property
    def source(self) -> StoredSource:
        return self.open(self.args.input, read_options(self.args), self.selection)

    def read_package(self, read: Callable[[str, str | None], Settings], listed: str) -> Settings:
        """Take the settings of --dtsx, if it is given. `listed` names the package's term list."""
        check_companions(self.args, component="dtsx")
        if self.args.dtsx is not None:
            package = read(self.fetch(self.args.dtsx), self.args.component)
            self.package = package._replace(options={"ssis": True, **package.options})
            self._listed_by_package = listed
        return self.package

    @cached_property
    def options(self) -> dict[str, Any]:
        """The options that were set, with their lists read. Flags beat the package."""
        given = self.package.options | given_options(self.args, self._family, self._read_list)
        if self.args.where and "every" not in given:
            given.pop("dates", None)  # It is for the conditions alone.
        if "dictionary" in given:
            given["dictionary"] = self.fetch(given["dictionary"])
        return given if self.runner.cores is None else {"threads": self.runner.cores} | given

    def _read_list(self, name: str) -> list[str] | None:
        defaults = self.package.reference if name == self._listed_by_package else None
        table = getattr(self.args, f"{name}_table") or (defaults and defaults[0])
        return read_list(self.args, name, lambda address: self.fetch(address, table), defaults)

    def terms(self) -> list[str]:
        """Return the terms of --term and --terms. There are none only if neither was given."""
        terms = [*(self.args.term or ()), *(self._read_list("terms") or ())]
        if self.args.terms and not terms:
            name = display_name(self.args.terms[0])
            raise InputError(f"{name} lists no terms. Give --terms a list.")
        return terms

    @contextmanager
    def reading(self, *sources: StoredSource, unit: str = "rows") -> Iterator[Progress]:
        """Show progress and take bad rows, then say what was decided on the user's behalf.

        Leave this before the result is published, so that it never appears without the errors.
        """
        with ExitStack() as stack:
            if self._errors:
                self.guard_file(self._errors, _ERROR_COLUMNS)
                writer = stack.enter_context(write_table(self._errors, _ERROR_COLUMNS))
            progress = stack.enter_context(Progress(unit))
            for source in sources:
                source.on_error = writer.write_row if self._errors else None
                source.on_progress = progress.advance
            yield progress
            for source in sources if unit != "documents" else ():
                source.note_skipped()
                if unit == "rows" and source.is_documents and not source.last_row:
                    raise InputError(f"{source.name} gave no text: {' '.join(self._notes)}")
        if self._errors:
            note(f"{counted(writer.count, 'row')} could not be processed. See {self._errors}.")
        self.say_notes()

    @contextmanager
    def watching_for_boilerplate(self, *sources: StoredSource) -> Iterator[None]:
        from termex.terms.cleaning.job import BoilerplateSample

        is_watched = self.runner.is_local and not self.args.clean
        samples = [BoilerplateSample(source) for source in sources if is_watched]
        yield
        for sample in samples:
            sample.note_much()

    def stream(
        self, start: Callable[[], Iterable[_Streamed]], *sources: StoredSource, unit: str = "rows"
    ) -> Iterator[_Streamed]:
        """Yield what `start()` gives, while `reading`."""

        def read() -> Any:
            with self.reading(*sources, unit=unit) as progress:
                for item in start():
                    yield item
                    if not sources:
                        progress.advance(1, None)

        return self.enter_context(closing(read()))

    def write_whole(self, call: Call, *arguments: Any) -> None:
        """Run a call that gives one result for all rows, and write that."""
        by = self.source.by and self.source.by.name
        self.expect([*[Column("Group")] * bool(by), *call.job.schema], Group=by)
        with self.reading(self.source):
            result = call.run(self.runner, self.source, *arguments)
        self.write(result, Group=by)

    def write_rows(
        self,
        schema: Sequence[Column],
        run: Callable[[Runner, StoredSource], Any],
        aliases: Sequence[str] | None = None,
        kept_first: bool = False,
        **names: str | None,
    ) -> None:
        """Run a call that gives lines for each row, and write them as they come.

        The columns that pass through, or else the row's number, take the place of `Row`.
        """
        kept = self.source.kept or [Column("Row", "integer")]
        self.guard_rows(self.source, self.source.attached)
        if aliases:
            kept = [column._replace(name=name) for column, name in zip(kept, aliases, strict=True)]
        chunks = (
            [*columns, *([values[n] for n in places] for values in rows.kept or (rows.numbers,))]
            for rows, (places, *columns) in self.stream(
                partial(run, self.runner, self.source), self.source
            )
        )
        named, cut = _renamed([*schema[1:], *kept], names), -len(kept) if kept_first else 0
        self.write(Stream(named[cut:] + named[:cut], (c[cut:] + c[:cut] for c in chunks)))

    def subject(self) -> Subject:
        """Return what a title calls the input and its groups."""
        from termex.outputs.report.names import source_name

        args, by = self.args, self.source.by and self.source.by.name
        sheet = args.sheet and f"sheet {args.sheet}"
        part = "query" if args.query else args.table or args.section or sheet
        where = f" where {' and '.join(args.where)}" if args.where else ""
        return Subject(source_name(args.input, part) + where, by, None, bool(args.clean))

    def write(self, result: Result, **names: str | None) -> None:
        """Save or show a result. `names` rename columns."""
        result.schema = _renamed(result.schema, names)
        self.guard_file(self.out, result.schema)
        if self.out.is_terminal:
            from termex.outputs.display import show

            show(result)
        else:
            rows = write(result, self.out)
            if self.out.target is not None:
                how_many = "" if rows is None else f"{counted(rows, 'row')} to "
                say(f"Wrote {how_many}{self.out}.")
        self.say_notes()
        if self.out.format.details:
            say("It quotes sentences from the text.")


def _renamed(schema: Sequence[Column], names: dict[str, str | None]) -> list[Column]:
    """Rename the first column of each name. Of equal names, the user's own column is numbered."""
    renamed = [names.pop(name, None) or name for name, _ in schema]
    if schema[0].name == "Group":
        *others, group = distinct_names([*renamed[1:], renamed[0]])
        renamed = [group, *others]
    return [Column(name, c.kind) for name, c in zip(distinct_names(renamed), schema, strict=True)]
