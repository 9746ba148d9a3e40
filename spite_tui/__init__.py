"""Spite and Malice in the terminal."""
