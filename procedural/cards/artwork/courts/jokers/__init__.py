"""The jokers: two jesters at full length, each in an act of its own.

An act is laid out around the middle of the card, within ±445 and ±660. It keeps out of the indices' corners,
which begin 315 to the side and 50 above or below the middle, and leaves all below 550 to the ribbon.
"""

from .joker import draw_joker

__all__ = ["draw_joker"]
