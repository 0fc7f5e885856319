"""The game and the lessons, line by line."""
