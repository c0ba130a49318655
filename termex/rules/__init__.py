"""Typed facts from documents, by the rules of a TOML file."""

from termex.rules.collection import facts
from termex.rules.dates import parse_date
from termex.rules.numbers import parse_number
from termex.rules.records import extract_facts
from termex.rules.rule_file import load_rules

__all__ = ["extract_facts", "facts", "load_rules", "parse_date", "parse_number"]
