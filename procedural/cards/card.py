"""Card: a name, a face and a match key."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pixeltools import Picture, PixeltoolsError
from pixeltools.arrays import Bytes
from pixeltools.files import encode_png
from pixeltools.geometry import Affine
from procedural.boxes import Box

from .pieces import Piece
from .playing_cards import JOKER, PACK
from .render_size import RenderSize, measure_card
from .sizes import DPI, Size
from .trimming import extend_edges, keep_only, round_corners

SMALL_WIDTH = 260
"""Below this many pixels, a card is drawn with less detail and a jumbo index."""
MAX_CARDS = 10_000  # in a deck
_SLABS = 6
_NOTEBOOK_SIDE = 320  # pixels, of a square of the same area
_PLAYING_CARDS = {card.name: card for card in PACK}


class Guide(NamedTuple):
    """A named box on a face, which `--guides` outlines."""

    name: str
    box: Box
    degrees: float = 0


class Drawing(NamedTuple):
    """A face that is drawn only when needed, so that a deck is small and can be sent to other processes."""

    size: Size
    draw: Callable[[float], Picture]
    """Takes how many pixels wide the card will be."""
    two_way: bool = False
    """The same upside down, so only half needs rendering."""
    sources: tuple[Path, ...] = ()
    """The files that it is made from, which no export may replace."""
    guides: tuple[Guide, ...] = ()
    warnings: tuple[str, ...] = ()
    cut: str = ""
    """As a `Piece` has it."""


@dataclass(frozen=True, eq=False, repr=False)
class Card:
    """One card of a deck.

    Args:
        name: What the card is called. It also names its file.
        face: A Picture in dots at 300 dpi: 750×1050 for poker size. Layers may reach past it, into the bleed.
        match: Cards with an equal one are a pair in the memory game. By default it is the name.
        count: How many the deck holds.
        back: A card or a Picture for its reverse. Without one, it has the deck's.

    >>> Card("Sky", Picture(750, 1050, "skyblue"), count=2).match
    'Sky'
    """

    name: str
    face: Picture | Drawing
    match: str = ""
    count: int = 1
    back: "Card | None" = None

    def __post_init__(self) -> None:
        has_name = isinstance(self.name, str) and self.name.strip()
        if not has_name or not isinstance(self.face, Picture | Drawing):
            raise PixeltoolsError("a card needs a name and then a Picture, as in Card('Cat', picture).")
        if not isinstance(self.count, int) or self.count < 0:
            raise PixeltoolsError(
                f"the count of {self.name!r} must be a whole number from 0, not {self.count!r}."
            )
        object.__setattr__(self, "match", str(self.match or self.name))
        back: object = self.back
        if isinstance(back, Picture):
            object.__setattr__(self, "back", Card(f"{self.name} back", back))
        elif not isinstance(back, Card | None):
            raise PixeltoolsError(f"the back of {self.name!r} must be a Card or a Picture, not {back!r}.")

    @property
    def size(self) -> Size:
        """Its width and height, in dots at 300 dpi."""
        return self.face.size if isinstance(self.face, Drawing) else Size(self.face.width, self.face.height)

    @property
    def piece(self) -> Piece:
        return Piece(self.size, self.face.cut if isinstance(self.face, Drawing) else "")

    @property
    def rank(self) -> str | None:
        """A standard card's rank: "ace", "2" to "10", "jack", "queen", "king" or "joker". Any other has None."""
        card = _PLAYING_CARDS.get(self.name)
        return card.rank if card else None

    @property
    def suit(self) -> str | None:
        """A standard card's suit: "spades", "hearts", "diamonds" or "clubs". A joker or any other has None."""
        card = _PLAYING_CARDS.get(self.name)
        return card.suit if card and card.rank != JOKER else None

    @property
    def color(self) -> str | None:
        """A standard card's colour: "red" or "black". Any other has None."""
        card = _PLAYING_CARDS.get(self.name)
        return card.color if card else None

    def __repr__(self) -> str:
        return f"<Card {self.name!r}>"

    def _repr_png_(self) -> bytes:
        """Show the card in Jupyter."""
        return encode_png(self.render(dpi=DPI * _NOTEBOOK_SIDE / math.sqrt(math.prod(self.size))))

    def picture(self, width: float | None = None) -> Picture:
        """Return the face as a Picture, with square corners.

        Args:
            width: How many pixels wide it will be rendered. A small card gets simpler art.

        Returns:
            A Picture in dots.
        """
        return self.face.draw(width or self.size.width) if isinstance(self.face, Drawing) else self.face

    def render(
        self, width: int | None = None, *, dpi: float | None = None, bleed: str | None = None
    ) -> Bytes:
        """Render the card to pixels.

        Args:
            width: In pixels, without the bleed.
            dpi: Sets the resolution instead. It is 300 by default.
            bleed: Extra art around it: mpc, tgc, or up to 13 mm, such as "3mm".

        Returns:
            RGBA pixels. What lies outside the round corners or the cut is transparent, unless there is a bleed.

        >>> Card("Sky", Picture(750, 1050, "skyblue")).render(75).shape
        (105, 75, 4)
        """
        return self.render_at(measure_card(self.size, width, dpi, bleed))

    def render_like(self, first: RenderSize, *, rounded: bool = True) -> Bytes:
        """Render RGBA pixels at the scale and bleed of another card, whose size may differ."""
        return self.render_at(first.for_size(self.size), rounded=rounded)

    def render_at(self, to: RenderSize, *, rounded: bool = True) -> Bytes:
        """Render RGBA pixels at the given measures. Corners stay square with a bleed, or if not `rounded`."""
        picture = self.picture(to.width - 2 * to.bleed)
        across = down = to.scale
        if not to.bleed:  # The sides are whole pixels, which may stretch the picture by a fraction of one.
            across, down = to.width / picture.width, to.height / picture.height
        shift = complex(to.width - picture.width * across, to.height - picture.height * down) / 2
        view = Affine((across + down) / 2, (across - down) / 2, shift)
        is_two_way = isinstance(self.face, Drawing) and self.face.two_way
        rows = (to.height + 1) // 2 if is_two_way else to.height
        pixels = picture.render_window(view, to.width, rows, _SLABS, in_series=True)
        if is_two_way:
            upper = pixels.view(np.uint32)
            pixels = np.concatenate([upper, upper[: to.height // 2][::-1, ::-1]]).view(np.uint8)
        if to.bleed:
            extend_edges(pixels, to.bleed)
        elif rounded and self.piece.cut:
            keep_only(pixels, self.piece.outline().transformed(view))
        elif rounded:
            round_corners(pixels)
        return pixels
