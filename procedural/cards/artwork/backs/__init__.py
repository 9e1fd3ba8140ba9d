"""Card backs. To add a style, add a module to `styles`."""
