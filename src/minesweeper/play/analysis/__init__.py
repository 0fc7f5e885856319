"""The analysis board: any position, edited and weighed."""
