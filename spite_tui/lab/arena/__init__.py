"""Matches between two to four bots, with every deal played from every seat."""
