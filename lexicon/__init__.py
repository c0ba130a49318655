"""Builds the data of termex.languages.english from public sources. Not installed."""
