"""The columns of the table of facts and of the table of evidence."""

from termex.rules.records import FactEvidence
from termex.rules.rule_file import DOCUMENT, ERROR, Rules
from termex.rules.values import TYPES
from termex.sources.columns import Column

EVIDENCE_COLUMNS = [
    Column(name, "integer" if name == "scale" else "text") for name in FactEvidence._fields
]


def fact_columns(rules: Rules) -> list[Column]:
    """Return the name and kind of each of a record's values, in order."""
    facts = [Column(fact.name, TYPES[fact.type].kind) for fact in rules.facts]
    return [Column(DOCUMENT), *facts, Column(ERROR)]
