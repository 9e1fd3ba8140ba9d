"""Design, which all of a deck's cards share, and Easel, the list of layers that their art is drawn on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pixeltools import Paint, Picture, Region, stroke
from pixeltools.drawing import Layer, Shape, as_paint
from pixeltools.geometry import Affine, Transformable
from procedural.cards.card import SMALL_WIDTH
from procedural.cards.sizes import SAFE_MARGIN, SIZES, Size
from procedural.cards.themes.colors import mix_colors
from procedural.cards.themes.theme import Theme
from procedural.seeds import random_source

from .pips import PIPS

if TYPE_CHECKING:
    from procedural.typography.paragraphs import Paragraph

Fill = str | Paint


class Design(NamedTuple):
    """What all of a deck's cards share. Art is laid out around the centre, on a card at least 750×1050."""

    theme: Theme
    size: Size
    seed: int = 0
    jumbo: bool | None = None
    """Whether the indices are large. With None, they are on a small card."""
    small: bool = False
    """Whether the card is rendered with too few pixels for fine detail."""

    @property
    def unit(self) -> float:
        """The dots in one unit of the art's coordinates."""
        poker = SIZES["poker"]
        return min(self.size.width / poker.width, self.size.height / poker.height)

    @property
    def right(self) -> float:
        return self.size.width / self.unit / 2

    @property
    def bottom(self) -> float:
        return self.size.height / self.unit / 2

    @property
    def margin(self) -> float:
        """How far text keeps from the trim."""
        return max(SAFE_MARGIN / self.unit + 1, 38.5)

    @property
    def is_jumbo(self) -> bool:
        return (self.small or self.size.width < 600) if self.jumbo is None else self.jumbo

    def at_width(self, width: float) -> "Design":
        """Return the design for a card that is rendered so many pixels wide. A small one gets simpler art."""
        return self._replace(small=width < SMALL_WIDTH)

    def random(self, purpose: str) -> np.random.Generator:
        return random_source(self.seed, purpose)

    def easel(self) -> "Easel":
        return Easel(self.theme.line, 6.5 if self.small else 3.6, self.small)

    def pip(self, suit: str, height: float) -> Shape:
        """Return a suit's pip, centred on the origin."""
        return self.theme._own_pips.get(suit, PIPS[suit]).scaled(height / 100)

    def has_own_pip(self, suit: str) -> bool:
        """Whether the theme gives the suit a shape. That may have holes, and no symmetry."""
        return suit in self.theme._own_pips

    def washed(self, color: str) -> str:
        """Fade a colour toward the paper, as far as the theme's `wash` asks, to save ink."""
        return mix_colors(color, self.theme.paper, self.theme.wash)

    def picture(self, easel: "Easel") -> Picture:
        """Return what is on an easel as a picture of the card, with the origin at its centre."""
        centred = easel.transformed(Affine(self.unit, shift=complex(*self.size) / 2))
        return Picture(*self.size, self.theme.paper).extend(centred.layers)


class Easel(Transformable):
    """Layers that can be moved, scaled and turned together, and the colour and width of their lines."""

    def __init__(self, ink: str, weight: float, small: bool) -> None:
        self.ink, self.weight, self.small = ink, weight, small
        self.layers: list[Layer] = []

    def blank(self) -> "Easel":
        """Return an empty easel with the same line style."""
        return Easel(self.ink, self.weight, self.small)

    def fill(self, shape: Region, paint: Fill) -> None:
        self.layers.append(Layer(shape, as_paint(paint)))

    def line(self, line: Shape, color: Fill | None = None, weight: float = 1) -> None:
        """Draw a line, `weight` times as wide as the easel's."""
        self.fill(stroke(line, self.weight * weight), color or self.ink)

    def detail(self, line: Shape, color: Fill | None = None, weight: float = 0.6) -> None:
        """Draw a fine line, unless the card is small."""
        if not self.small:
            self.line(line, color, weight)

    def shape(self, shape: Shape, paint: Fill, weight: float = 1, *, edge: str | None = None) -> None:
        """Fill a shape and draw its contour, in the colour `edge` or the easel's ink."""
        self.fill(shape, paint)
        self.line(shape, edge, weight)

    def write(self, text: "Paragraph", paint: Fill) -> None:
        self.layers += text.layers(paint)

    def add(self, other: "Easel") -> None:
        self.layers += other.layers

    def add_two_way(self, half: "Easel") -> None:
        """Add a drawing, and a copy of it upside down."""
        self.add(half)
        self.add(half.rotated(180))

    def clipped(self, region: Region) -> "Easel":
        """Return a copy that shows only what lies inside a region."""
        return self.with_layers(layer._replace(region=layer.region & region) for layer in self.layers)

    def transformed(self, affine: Affine) -> "Easel":
        return self.with_layers(layer.transformed(affine) for layer in self.layers)

    def with_layers(self, layers: Iterable[Layer]) -> "Easel":
        """Return an easel with the same line style and these layers."""
        result = self.blank()
        result.layers = list(layers)
        return result
