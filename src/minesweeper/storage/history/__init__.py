"""The SQLite file that holds every game, and what the player has learned."""
