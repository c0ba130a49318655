"""The `termex` command.

Each command is a module with a docstring, `EXAMPLES`, `add_arguments(parser)` and `run(args)`.
Only the one that is asked for is imported.
"""

import argparse
import atexit
import gc
import importlib
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from termex.errors import OptionError, TermexError
from termex.outputs.staging import is_closed_pipe
from termex.outputs.terminal import say
from termex.passwords import without_password
from termex.run.notes import Notes

COMMANDS = {
    "extract": "find the nouns and noun phrases in a table or in documents",
    "themes": "find the top reasons that people write, or label each row with one",
    "lookup": "count the terms of a list in each row",
    "describe": "show what is said of each term, and in how many rows",
    "keywords": "find the best few terms of each row or document",
    "abbreviations": "list the abbreviations that the text defines",
    "explain": "show how a text becomes terms",
    "text": "turn a folder of documents into a table of text",
    "outline": "show a document's sections and tables",
    "facts": "take typed values from documents by rules",
    "install-sql": "add termex's functions to a PostgreSQL database",
}

_FAILED, _MISUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    if arguments is None:
        # The process is ours. Looking for cycles among its imports, now and at its end, is waste.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        arguments = sys.argv[1:]
    try:
        with _tidy_termination():
            _run(list(arguments))
    except SystemExit as request:
        return int(request.code or 0)
    except KeyboardInterrupt:
        say("termex: Interrupted.")
        return _INTERRUPTED
    except (TermexError, OSError) as error:
        if isinstance(error, OSError) and is_closed_pipe(error):
            # Python flushes standard output on its way out, and would report the pipe again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        message = " ".join(str(error).splitlines())
        for argument in arguments:  # A connection string may have been given in the wrong place.
            message = message.replace(argument, without_password(argument))
        say(f"termex: {message}")
        return _MISUSED if isinstance(error, OptionError) else _FAILED
    except MemoryError:
        say("termex: Out of memory. Try a smaller input or fewer --threads.")
        return _FAILED
    return 0


def command_parser(name: str) -> argparse.ArgumentParser:
    """Return the parser of one command, whose result has the command's `run`."""
    command = importlib.import_module(f"termex.cli.{name.replace('-', '_')}")
    examples = command.EXAMPLES.strip().splitlines()
    parser = _CommandParser(
        f"termex {name}",
        description=command.__doc__,
        epilog="\n  ".join(["examples:", *map(str.strip, examples)]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        # A script that shortened an option would break when a like one is added.
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    return parser


def _run(arguments: list[str]) -> None:
    _prepare_streams()
    if "" in arguments:
        # As a path it would mean the whole current folder.
        raise OptionError("An argument is empty. If it comes from a variable, set that.")
    name = arguments[0] if arguments else "--help"
    if name in COMMANDS:
        args = command_parser(name).parse_args(arguments[1:])
        with Notes() as notes:
            args.run(args)
        for line in notes:
            say(line)
    elif name in ("-h", "--help", "help"):
        print("usage: termex COMMAND [OPTIONS]\n\nFind what a text is about.\n\ncommands:")
        for command, summary in COMMANDS.items():
            print(f"  {command:<15}{summary}")
        print("\nRun `termex COMMAND --help` for options and examples.")
    elif name == "--version":
        from importlib.metadata import version

        print(f"termex {version('termex')}")
    else:
        raise OptionError(f'There is no command "{name}". The commands are: {", ".join(COMMANDS)}.')
    sys.stdout.flush()


def _prepare_streams() -> None:
    # A scheduler or pythonw may start the command without them.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


class _CommandParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[:1].upper()}{message[1:]}. See: {self.prog} --help")


@contextmanager
def _tidy_termination() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the stack, which removes half-written files."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # Windows has no SIGHUP, and nohup has set it to be ignored.
    numbers = {signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)}
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
