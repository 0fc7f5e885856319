"""Lessons, puzzles, and when each is due, with no input or output."""
