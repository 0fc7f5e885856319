"""Grading the moves of a game, and the verdict on each."""
