import pytest

import termex


@pytest.fixture
def take():
    """Return a function from HTML and one fact's keys to its value and evidence."""

    def take(html, *, settings=None, **keys):
        rules = {**(settings or {}), "facts": {"it": keys}}
        (record,) = termex.facts(termex.read(f"<html>{html}".encode()), rules)
        return record["it"], record.evidence[0]

    return take


@pytest.fixture
def table():
    """Return a function from rows, with | between the cells, to an HTML table."""

    def table(*rows):
        cells = ("".join(f"<td>{cell}</td>" for cell in row.split("|")) for row in rows)
        return "<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>"

    return table
