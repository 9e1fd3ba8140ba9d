"""What the flags and the window's buttons choose. It lasts from game to game."""

from dataclasses import dataclass

from pixeltools import PixeltoolsError, load
from procedural import Deck, SpriteSheet, Theme
from procedural.export.formats.retro import GAP, SIDE, retro_sheet

from .rules import DEFAULT_TARGET


@dataclass
class OverUnderSettings:
    deck: Deck
    sheet: SpriteSheet
    is_retro: bool
    target: int

    @classmethod
    def load(
        cls,
        theme: str = "classic",
        sheet: str | None = None,
        retro: bool = False,
        target: int = DEFAULT_TARGET,
    ) -> "OverUnderSettings":
        """Load a theme's cards and sprites. `sheet` is a file of the user's own sprites."""
        pixels = load(sheet) if sheet else retro_sheet(Theme.load(theme))
        height, width = pixels.shape[:2]
        if width != 10 * (SIDE + GAP) - GAP or height < 8 * (SIDE + GAP) - GAP:
            raise PixeltoolsError(
                f"{sheet} is {width}×{height}, not 169×169. Start from: pixeltools deck OUT --format retro"
            )
        return cls(Deck.standard(theme), SpriteSheet(pixels, SIDE, SIDE, GAP), retro or bool(sheet), target)
