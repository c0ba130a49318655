"""The report: one HTML file that loads nothing else."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from termex.errors import OptionError
from termex.outputs.display import theme_table
from termex.outputs.report import wording
from termex.outputs.report.findings import findings_of
from termex.results import Groups, Result, Terms, Themes

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("elements", "model", "story", "charts", "table", "detail", "noise", "history", "main")
_TERMS_WITHOUT_SCRIPTS = 50


def render(result: Result, suffix: str) -> bytes:
    """Return the page for the result of an extraction with details."""
    if isinstance(result, Themes):
        return _of_themes(result)
    if not isinstance(result, Terms | Groups) or not (result.evidence and result.subject):
        raise OptionError(
            "A report is made of what extract(..., details=True) returns. One group of that, "
            "or a pickled copy, does not hold the text that a report quotes."
        )
    options, subject = result.options, result.subject
    findings, origins = findings_of(result), result.evidence.origins
    data: dict[str, Any] = findings | {
        "rowNoun": "document" if origins.are_documents else "row",
        "every": options.every,
        "against": wording.other_side(subject.against),
        "measure": wording.measure_of(options, subject.against).title,
        "overallMeasure": wording.overall_measure(options, subject).title,
        "caseSensitive": options.case_sensitive,
        "hasExclusions": bool(options.exclude),
    }
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    # With no "<" in the data, no text can end their element.
    encoded = json.dumps(data, separators=(",", ":")).encode().replace(b"<", b"\\u003c")
    fields = {
        "policy": f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        "title": escape(wording.title(subject, options)),
        "summary": escape(wording.summary(options, subject)),
        "method": "".join(
            f"<div><dt>{escape(heading)}</dt><dd>{escape(text)}</dd></div>"
            for heading, text in wording.method(options, subject, bool(origins))
        ),
        "top_terms": "".join(
            f"<li>{escape(term)}</li>"
            for term in data["rankings"][0]["terms"][:_TERMS_WITHOUT_SCRIPTS]
        ),
        "style": style,
        "script": script,
    }
    parts = (Template(part).substitute(fields) for part in _asset("page.html").split("$data"))
    return encoded.join(part.encode(errors="replace") for part in parts)


def _of_themes(themes: Any) -> bytes:
    header, rows, rest = theme_table(themes, 12, 120)
    if not themes.is_grouped:
        header.append("Example")
        rows = [[*row, example] for row, example in zip(rows, themes.examples, strict=True)]
    fields = {
        "title": escape(wording.title(themes.subject, themes.options, of_themes=True)),
        "rest": rest,
        "header": "".join(f"<th>{escape(name)}" for name in header),
        "rows": "".join("<tr>" + "".join(f"<td>{escape(c)}" for c in row) for row in rows),
    }
    return Template(_asset("themes.html")).substitute(fields).encode(errors="replace")


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
