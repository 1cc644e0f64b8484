"""Reading other people's tables."""
