"""Show a document's sections and tables as JSON, Markdown, HTML or a view of how it was read."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from termex.cli.output import add_output_arguments, destination
from termex.cli.reading_limits import add_reading_arguments, reading_limits
from termex.documents.batch import map_documents
from termex.documents.document import Document
from termex.documents.mapping import SHIPPED
from termex.documents.outputs.page import page_of
from termex.documents.outputs.view import view_of
from termex.documents.sections import Section
from termex.errors import DocumentError
from termex.outputs.guard import check
from termex.outputs.staging import whole_file
from termex.outputs.terminal import say
from termex.results import printable

EXAMPLES = """termex outline filing.html -o filing.json
termex outline filing.html --mapping 10-K --format tree
termex outline policy.docx -o policy.md
termex outline policy.docx --mapping policy.toml -o view.html"""


def _tree(document: Document, name: str) -> str:
    return "".join(
        "  " * (len(item.path) - 1)
        + printable(item.title)
        + (f"  [{item.standardized_title}]\n" if item.standardized_title else "\n")
        for _, item in document.walk()
        if isinstance(item, Section)
    )


_FORMATS: dict[str, Callable[[Document, str], str]] = {
    "json": lambda document, _: json.dumps(document.to_dict(), ensure_ascii=False, indent=1) + "\n",
    "markdown": lambda document, _: document.to_markdown(),
    "html": page_of,
    "view": view_of,
    "tree": _tree,
}
_EXTENSIONS = {".json": "json", ".md": "markdown", ".html": "view", ".htm": "view", ".txt": "tree"}


def _written(form: str, name: str, document: Document) -> tuple[str, bool, list[str]]:
    notes = [f"Left out {cause}" for cause in document.left_out] + document.notes
    return _FORMATS[form](document, name), bool(document.blocks), notes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="FILE", help="a document of any format that termex reads")
    parser.add_argument(
        "--mapping",
        metavar="M",
        help=f"{', '.join(SHIPPED)}, none or a TOML file (default: what the cover names)",
    )
    parser.add_argument(
        "--format",
        choices=_FORMATS,
        help="default: by OUT, which is .json, .md, .html (the view) or .txt (the tree); else json",
    )
    add_reading_arguments(parser, many=False)
    add_output_arguments(parser, table=None)


def run(args: argparse.Namespace) -> None:
    out = destination(args)
    check(out, [args.input], suffixes=_EXTENSIONS, database=False)
    form = args.format or _EXTENSIONS.get(out.suffix, "json")
    written = partial(_written, form, Path(args.input).name)
    options = {"mapping": args.mapping, **reading_limits(args, workers=1)}
    [(name, found, error)] = map_documents(written, [args.input], **options)
    if error is not None:
        raise DocumentError(f"{name}: {error}")
    text, has_text, notes = found
    with whole_file(out) as file:
        file.write(text.encode("utf-8", "replace"))
    for note in notes:
        say(note)
    if not has_text:
        say(f"{args.input} has no text. If it is a scan, run OCR on it first.")
    if out.target is not None:
        say(f"Wrote {out}.")
