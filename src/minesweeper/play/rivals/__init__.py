"""Boards that others play too: the daily board, a race against a ghost, and sharing."""
