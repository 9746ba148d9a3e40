"""What is kept on disk: saved games and statistics, settings, and exported records."""
