"""Learning, whatever shows it: the course, and a lesson in hand."""
