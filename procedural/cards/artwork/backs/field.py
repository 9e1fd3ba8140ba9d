"""Field: the area, colours and seed that a back style draws with."""

from typing import NamedTuple

import numpy as np

from pixeltools import rect
from pixeltools.arrays import Floats
from pixeltools.drawing import Shape
from pixeltools.geometry import Points
from procedural.art.choices import Option, pick_by_seed
from procedural.cards.artwork.easel import Design, Easel
from procedural.cards.artwork.legibility import readable
from procedural.cards.themes.colors import contrast, mix_colors

BORDER = 34
INNER_RADIUS = 116
"""The radius of the plain middle of a medallion."""
_LEGIBLE = 4.5  # WCAG's least contrast for text
_VISIBLE = 1.8  # the least contrast for ornament


class Field(NamedTuple):
    """The area inside the border, centred on the origin. A style may draw past it."""

    right: float
    bottom: float
    span: float
    """The width of an upright card's field, which sets the scale of a pattern on any area."""
    ground: str
    deep: str
    """A darker ground."""
    soft: str
    """Between the ground and the accent."""
    accent: str
    light: str
    metal: str
    """The accent for a large area. On a pale back it is a tint, which saves ink."""
    seed: int
    random: np.random.Generator
    zoom: float
    """How much larger motifs should be, for a small card."""

    @property
    def area(self) -> Shape:
        return self.frame(0)

    @property
    def is_wide(self) -> bool:
        return self.right > 1.1 * self.bottom

    @property
    def half_length(self) -> float:
        return self.right if self.is_wide else self.bottom

    @property
    def turn(self) -> float:
        """The degrees by which to turn what was drawn for an upright card, so that it lies along this one."""
        return 90 if self.is_wide else 0

    @property
    def is_pale(self) -> bool:
        return _is_pale(self.ground, self.accent)

    @property
    def on_metal(self) -> str:
        return self.accent if self.is_pale else self.deep

    @property
    def lettering(self) -> str:
        """A colour that can be read on `deep`."""
        return readable(self.light, self.deep, _LEGIBLE, steps=4)

    def frame(self, outset: float, radius: float = 0) -> Shape:
        """Return the field's rectangle, grown by `outset` on every side."""
        right, bottom = self.right + outset, self.bottom + outset
        return rect(-right, -bottom, 2 * right, 2 * bottom, radius)

    def pick(self, purpose: str, *options: Option) -> Option:
        """Pick an option by seed. Seed 0 picks the first, and neighbouring seeds never pick the same."""
        return pick_by_seed(self.seed, f"back's {purpose}", options)

    def gild(self, easel: Easel, shape: Shape) -> None:
        """Fill a shape with `metal`. On a pale back that is faint, so the shape is also outlined."""
        easel.fill(shape, self.metal)
        if self.is_pale:
            easel.line(shape, self.accent, 0.7)

    def inlay(self, easel: Easel, shape: Shape, color: str | None = None, weight: float = 1) -> None:
        """Fill a shape with `color` or `deep`, and outline it in the accent."""
        easel.shape(shape, color or self.deep, weight, edge=self.accent)

    def grid(self, across: float, down: float | None = None, *, between: bool = False) -> Points:
        """Return a grid that covers the field. The centre is on a place, or with `between`, amid four."""

        def steps(reach: float, pitch: float) -> Floats:
            count = int(reach / pitch) + 1
            if between:
                return (np.arange(-count, count) + 0.5) * pitch
            return np.arange(-count, count + 1) * pitch

        x, y = steps(self.right, across), steps(self.bottom, down or across)
        places: Points = np.add.outer(1j * y, x).ravel()
        return places

    def staggered(self, across: float, down: float) -> Points:
        """Return both grids together, whose rows lie like bricks."""
        return np.concatenate([self.grid(across, down), self.grid(across, down, between=True)])


def field_of(design: Design) -> Field:
    """Return the field of a design's back. An accent that would not show on the ground is replaced."""
    theme = design.theme
    ground, accent = theme.back_color, theme.back_accent
    if contrast(ground, accent) < _VISIBLE:
        accent = mix_colors(ground, "black" if contrast(ground, "black") > 7 else "white", 0.62)
    is_pale = _is_pale(ground, accent)
    right, bottom = design.right - design.margin - BORDER, design.bottom - design.margin - BORDER
    return Field(
        right=right,
        bottom=bottom,
        span=2 * min(right, 320),
        ground=ground,
        deep=mix_colors(ground, accent, 0.08) if is_pale else mix_colors(ground, "black", 0.32),
        soft=mix_colors(ground, accent, 0.42),
        accent=accent,
        light=accent if is_pale else theme.light,
        metal=mix_colors(ground, accent, 0.2) if is_pale else accent,
        seed=design.seed,
        random=design.random("back"),
        zoom=1.6 if design.small else 1,
    )


def toned(field: Field, paper: str, *, is_backdrop: bool) -> Field:
    """Return the pattern's colours, whose ground the seed makes plain, dark or pale.

    With `is_backdrop`, much other ornament lies on the pattern, so its contrast is lowered.
    """
    tone = field.pick("tone", "plain", "dark", "reversed")
    if field.is_pale:
        return field
    if tone == "dark":
        dark = field._replace(
            ground=mix_colors(field.ground, "black", 0.52), deep=mix_colors(field.ground, "black", 0.12)
        )
        return (
            _low_contrast(dark)
            if is_backdrop
            else dark._replace(soft=mix_colors(dark.deep, field.accent, 0.36))
        )
    if tone == "plain":
        return _low_contrast(field) if is_backdrop else field
    pale = mix_colors(field.light, field.accent, 0.16)
    # A pale field would glare in a dark deck.
    if not _is_pale(pale, field.ground) or contrast(paper, "black") < 7 or contrast(pale, field.ground) < 3:
        return _low_contrast(field)
    return field._replace(
        ground=pale,
        deep=mix_colors(field.light, field.accent, 0.55),
        soft=mix_colors(pale, field.ground, 0.7),
        accent=field.ground,
        light=field.deep,
        metal=field.ground,
    )


def _low_contrast(field: Field) -> Field:
    base = max(field.ground, field.deep, key=lambda one: contrast(one, "black"))
    accent = mix_colors(base, field.accent, 0.5)
    return field._replace(
        soft=mix_colors(base, field.accent, 0.24),
        accent=accent,
        light=mix_colors(base, field.accent, 0.75),
        metal=accent,
    )


def _is_pale(ground: str, accent: str) -> bool:
    """Whether the ornament is dark on light, as ink is on paper."""
    return contrast(ground, "black") > contrast(accent, "black")
