"""Text to tagged words and phrases: the scanner, spellings, tagger, chunker and matcher."""
