"""Colours for text that can be read on its background."""

from procedural.cards.themes.colors import contrast, mix_colors


def readable(color: str, ground: str, min_contrast: float, steps: int = 10) -> str:
    """Move a colour toward black or white, in so many steps, until it has enough contrast with `ground`."""
    extreme = max("#000000", "#ffffff", key=lambda end: contrast(end, ground))
    shades = (mix_colors(color, extreme, step / steps) for step in range(steps))
    return next((shade for shade in shades if contrast(shade, ground) >= min_contrast), extreme)
