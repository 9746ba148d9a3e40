"""The levels that players are offered. They can be named without loading the search."""

# From the weakest, each with a few words on how it plays.
LEVELS = {
    "beginner": "plays whatever fits",
    "casual": "plans a few cards ahead",
    "expert": "plans its whole turn and blocks",
    "master": "learned from its own games",
}
DEFAULT_LEVEL = "casual"
