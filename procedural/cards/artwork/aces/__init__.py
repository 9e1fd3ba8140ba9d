"""The aces: one large engraved pip, in a surround that the seed chooses."""

from .ace import draw_ace

__all__ = ["draw_ace"]
