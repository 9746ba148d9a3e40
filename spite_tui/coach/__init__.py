"""Hints with reasons, the review of a finished game, and the first lesson."""
