"""Puzzles that a full search proves: making them, playing them, and choosing the next."""
