"""The terms of each row, and where they stand."""
