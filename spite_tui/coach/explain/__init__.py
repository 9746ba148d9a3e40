"""Why one plan beats another, in words."""
