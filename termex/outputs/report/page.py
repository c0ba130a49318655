"""The report: one HTML file that loads nothing else."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from termex.errors import OptionError
from termex.options import DEFAULT_THRESHOLD
from termex.outputs.report import wording
from termex.outputs.report.findings import findings_of
from termex.results import Groups, Result, Terms, Themes
from termex.run.notes import Notes
from termex.terms.periods.trends import MOST_SERIES, THIN_ROWS

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = "elements model story themes charts table detail noise history main"
_TERMS_WITHOUT_SCRIPTS = 50


def render(result: Result, suffix: str) -> bytes:
    """Return the page for the result of an extraction with details, or for themes."""
    if isinstance(result, Themes) and result.evidence:
        with Notes():  # They were given with the themes.
            result = result.evidence()
    if not isinstance(result, Terms | Groups) or not (result.evidence and result.subject):
        raise OptionError(
            "A report is made of what themes or extract(..., details=True) returns. One group of "
            "that, or a pickled copy, does not hold the text that a report quotes."
        )
    options, subject = result.options, result.subject
    findings, origins = findings_of(result), result.evidence.origins
    data: dict[str, Any] = findings | {
        "rowNoun": "document" if origins.are_documents else "row",
        "every": options.every,
        "threshold": options.threshold or DEFAULT_THRESHOLD,
        "mostSeries": MOST_SERIES,
        "thinRows": THIN_ROWS,
        "against": wording.other_side(subject.against),
        "measure": wording.measure_of(options, subject.against).title,
        "overallMeasure": wording.overall_measure(options, subject).title,
        "caseSensitive": options.case_sensitive,
        "hasExclusions": bool(options.exclude),
    }
    themes = [f"{t['name']}: {t['rows']:,}" for t in findings["themes"]]
    style = _asset("page.css")
    script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS.split())
    # With no "<" in the data, no text can end their element.
    encoded = json.dumps(data, separators=(",", ":")).encode().replace(b"<", b"\\u003c")
    fields = {
        "policy": f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        "title": escape(wording.title(subject, options, bool(themes))),
        "summary": escape(wording.summary(options, subject, bool(themes))),
        "method": "".join(
            f"<div><dt>{escape(heading)}</dt><dd>{escape(text)}</dd></div>"
            for heading, text in wording.method(options, subject, bool(origins), bool(themes))
        ),
        "row": data["rowNoun"],
        "group": options.every or "group",
        "top_themes": f"<h2>Themes, with their rows</h2>{_list(themes)}" * bool(themes),
        "top_terms": _list(data["rankings"][0]["terms"][:_TERMS_WITHOUT_SCRIPTS]),
        "style": style,
        "script": script,
    }
    parts = (Template(part).substitute(fields) for part in _asset("page.html").split("$data"))
    return encoded.join(part.encode(errors="replace") for part in parts)


def _list(items: list[str]) -> str:
    return f"<ol>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ol>"


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text("utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
