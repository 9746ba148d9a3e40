"""A table with no screen: its seats, its game and match, and each seat's handle on it."""
