"""What goes into a Theme: its file, its own suits, and palettes made from a seed or a picture."""
