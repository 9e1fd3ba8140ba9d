"""The memory game. Its rules need nothing but the standard library."""

from .rules.game import Game

__all__ = ["Game"]
