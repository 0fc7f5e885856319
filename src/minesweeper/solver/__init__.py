"""What a position implies: proofs, exact odds and the best guess."""
