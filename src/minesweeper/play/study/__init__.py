"""Grading the stored games, and what they say the player should work on."""
