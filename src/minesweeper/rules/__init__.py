"""The rules of the game, with no input or output."""
