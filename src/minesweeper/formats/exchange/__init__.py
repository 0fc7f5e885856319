"""Other programs' ways to pass a board or a position on: IDs, links and MBF."""
