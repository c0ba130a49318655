"""Counting, exclusions and scores."""
