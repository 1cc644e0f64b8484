"""Languages, and what happens in a game as sentences."""
