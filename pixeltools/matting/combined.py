"""One colour's matte, where a picture has both photographed objects and drawn ones."""

from dataclasses import dataclass

from pixeltools.arrays.pixels import Pixels

from .drawn.matte import DrawnMatte
from .matte import Coverage
from .photographed import ColorLineMatte


@dataclass(frozen=True)
class CombinedMatte:
    photographed: ColorLineMatte
    drawn: DrawnMatte

    def coverage(self, pixels: Pixels, top: int, bottom: int) -> Coverage:
        return self.photographed.coverage_around(
            self.drawn.coverage(pixels, top, bottom), pixels, top, bottom
        )
