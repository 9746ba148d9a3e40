"""The full table in a guest's terminal, at the far end of a link."""
