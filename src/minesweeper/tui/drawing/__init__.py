"""Frames of characters and roles, and what goes where in them."""
