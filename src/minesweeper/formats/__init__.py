"""Boards and games to and from text."""
