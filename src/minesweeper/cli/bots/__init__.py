"""Measuring a bot: its games on all cores, and a student's own as a file."""
