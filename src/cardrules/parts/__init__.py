"""What the games' encodings and strategies share. Each module needs an extra."""
