"""Advice in words: hints, verdicts, the review, and a bot that follows the advice."""
