"""Which square to reveal when none is proven safe."""
