"""The game in sentences and typed lines, for screen readers and pipes."""

# Why it seats no hot-seat game.
ONE_PERSON = "lines stay on the screen, so people sharing it would see each other's hands"
