"""Input, taken in order and only where it was meant."""
