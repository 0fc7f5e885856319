"""Everything that a player can do, whatever shows it."""
