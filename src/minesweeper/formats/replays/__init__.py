"""Other programs' replays: one reader a format, and one way from mouse events to moves."""
