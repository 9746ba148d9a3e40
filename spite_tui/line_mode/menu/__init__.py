"""All that is around a game, in sentences: it shows a Profile as the start menu does."""
