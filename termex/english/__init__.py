"""English: the tokenizer, dictionary, tagger, stemmer and chunker."""
