"""Random and no-guess layouts."""
