"""The game itself: frozen state, one reducer, and what each seat may see."""
