"""What settings.ini means, and how a run changes it."""
