"""Hints with reasons, reviews, the rating, puzzles and the lesson."""

# The latest games that a player's rating is taken over.
RATED_GAMES = 20
