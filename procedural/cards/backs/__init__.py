"""Card backs. To add a style, add a module to `styles` with a `draw(easel, field)` function."""
