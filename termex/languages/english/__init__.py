"""English: its word lists, its rules for words and dates, and its data."""
