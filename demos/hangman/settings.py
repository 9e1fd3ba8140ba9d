"""What the flags and the window's buttons choose. It lasts from game to game."""

from dataclasses import dataclass

from .rules import Game


@dataclass
class Settings:
    words: list[Game]
    """What the computer picks from, for one player."""
    is_solo: bool
    gentle: bool
