"""The screens around a game: the start menu, new game, history, statistics and settings."""
