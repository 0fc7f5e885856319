"""The course assignment: its four functions, and its menu."""
