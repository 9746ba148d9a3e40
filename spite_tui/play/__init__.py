"""A table with no screen: its seats, its game and match, and the handle that each seat plays through."""
