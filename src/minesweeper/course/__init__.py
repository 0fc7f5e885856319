"""Learning to play: puzzles, lessons, the sprint, the player's mistakes, and their progress."""
