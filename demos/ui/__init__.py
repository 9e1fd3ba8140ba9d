"""What the games share: the window, drawing, widgets and sounds. `options` must not import Arcade."""
