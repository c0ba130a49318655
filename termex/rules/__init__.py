"""Typed facts from documents, by the rules of a TOML file."""

from termex.rules.collection import Facts, facts
from termex.rules.columns import EVIDENCE_COLUMNS, fact_columns
from termex.rules.dates import parse_date
from termex.rules.numbers import parse_number
from termex.rules.records import FactEvidence, Record, extract_facts, failed_record
from termex.rules.rule_file import Rules, load_rules

__all__ = [
    "EVIDENCE_COLUMNS",
    "FactEvidence",
    "Facts",
    "Record",
    "Rules",
    "extract_facts",
    "fact_columns",
    "facts",
    "failed_record",
    "load_rules",
    "parse_date",
    "parse_number",
]
