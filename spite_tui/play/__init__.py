"""A game in progress: its history, undo, its match and its record."""
