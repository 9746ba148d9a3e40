"""A finished game gone through again: the replay and the review."""
