"""What the player to move could do, and what each plan is worth."""
