"""Bytes in from a terminal, and bytes out to it."""
