"""Paragraphs and tables from words at known places, printed or typed."""
