"""The table of past games."""
