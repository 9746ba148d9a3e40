"""What one person can do around the game, with no screen. `profile.Profile` is the way in."""
