"""Why a square is safe or a mine, in steps that a person can follow."""
