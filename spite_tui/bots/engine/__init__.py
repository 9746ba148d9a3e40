"""Outside programs as players, and our levels as such programs."""

# Marks a player that is a command line, and no level.
OUTSIDE = "cmd:"


class EngineError(Exception):
    """One side of the engine protocol has broken it. The message says how."""
