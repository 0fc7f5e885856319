"""What every screen with a board on it shares."""
