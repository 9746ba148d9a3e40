"""Making the coach's data from bot games: its calibration, puzzles and course. It needs numba."""
