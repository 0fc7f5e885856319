"""The review's second view: of clicks, and not of risks."""
