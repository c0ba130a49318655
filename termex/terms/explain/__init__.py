"""Why each candidate was kept or dropped."""
