"""Each screen takes named actions and draws itself into a frame."""
