"""What termex knows of each language."""
