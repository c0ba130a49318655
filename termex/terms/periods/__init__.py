"""Dates to periods, for `every`."""
