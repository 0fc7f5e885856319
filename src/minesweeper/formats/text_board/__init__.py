"""A board as text: a reader for each form, and `reader.py`, which chooses between them."""
