"""The memory game. Its rules need nothing but the standard library."""

from .rules import Game

__all__ = ["Game"]
