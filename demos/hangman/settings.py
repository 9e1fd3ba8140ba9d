"""What the flags and the window's buttons choose. It lasts from game to game."""

from dataclasses import dataclass

from .rules import HangmanGame


@dataclass
class HangmanSettings:
    words: list[HangmanGame]
    """What the computer picks from, for one player."""
    is_solo: bool
    gentle: bool
