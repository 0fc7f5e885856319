"""Clicks: where a game's went, and the fewest that clear its board."""
