"""A game at the keyboard: the screen, the players, and what they type."""
