"""Proofs and hints as pages of words that point at squares."""
