"""Files: safe reads and writes, the settings and the history."""
