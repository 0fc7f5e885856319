"""The course, and a lesson."""
