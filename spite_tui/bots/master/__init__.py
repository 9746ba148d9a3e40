"""How master judges a plan: by a network that has learned from its own games."""
