"""The terms of a list in each row."""
