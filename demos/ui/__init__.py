"""What the games share: the window, drawing, widgets and sounds. Only `options` works without Arcade."""
