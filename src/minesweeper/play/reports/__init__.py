"""Figures, endings, statistics and lists as data, for either front end to draw."""
