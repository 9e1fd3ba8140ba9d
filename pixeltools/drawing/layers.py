"""Layer: a region filled with a paint, and how it mixes with what lies under it."""

from typing import NamedTuple

from pixeltools.arrays.pixels import Floats
from pixeltools.geometry.affine import Affine

from .paints.paint import Paint, Solid, composite_over
from .shapes.region import Region

BLENDS = ("normal", "multiply", "screen")


class Layer(NamedTuple):
    region: Region
    paint: Paint
    opacity: float = 1
    blend: str = "normal"

    @property
    def is_plain(self) -> bool:
        """Whether it is one colour that hides all under it."""
        return isinstance(self.paint, Solid) and self.paint.color[3] == 255 and not self.has_effects

    @property
    def has_effects(self) -> bool:
        return self.opacity != 1 or self.blend != "normal"

    def transformed(self, affine: Affine) -> "Layer":
        region, paint = self.region.transformed(affine), self.paint.transformed(affine)
        return Layer(region, paint, self.opacity, self.blend)

    def composite(self, own: Floats, back: Floats, share: Floats | float = 1) -> Floats:
        """Composite colours over a backdrop by the W3C's rules for blending, as browsers and PDF do."""
        if self.blend != "normal":
            product = own * back / 255
            mixed = product if self.blend == "multiply" else own + back - product
            blended = own + (mixed - own) * (back[3] / 255)
            blended[3] = own[3]
            own = blended
        return composite_over(own, back, share * self.opacity)
