"""What `details` and a report show beside each term."""
