"""Connections, and what a database says of its tables."""
