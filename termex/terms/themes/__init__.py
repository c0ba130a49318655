"""Find the reasons that people write, as lists of words, and label rows by those lists."""
