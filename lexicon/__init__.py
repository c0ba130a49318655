"""Builds the data of termex.english from public sources. Not installed."""
