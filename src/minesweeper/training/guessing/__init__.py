"""The five ideas of guessing: finding a puzzle for each, and teaching it."""
