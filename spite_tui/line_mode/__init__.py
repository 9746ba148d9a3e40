"""Line mode: the game as sentences out and commands in, for a screen reader or a pipe. It sees one seat's Client."""
