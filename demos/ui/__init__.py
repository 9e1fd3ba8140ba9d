"""What the games share: the window, drawing, widgets and sounds. Only `launch` and `options` work without Arcade."""
