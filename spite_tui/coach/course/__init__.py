"""Teaching: the first lesson, and the course in strategy."""
