"""Training master's network from nothing, on games against itself. It needs numba."""
