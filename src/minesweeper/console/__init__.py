"""Line by line: the classic functions, the numbered menu and plain play."""
