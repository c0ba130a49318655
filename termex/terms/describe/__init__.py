"""What is said of each term."""
