"""One colour's matte, where a picture has both photographed objects and drawn ones."""

from dataclasses import dataclass

from ..arrays import Pixels
from .drawn.matter import DrawnObjects
from .matte import Matte
from .photographed import ColorLineMatte


@dataclass(frozen=True)
class AllObjects:
    photographed: ColorLineMatte
    drawn: DrawnObjects

    def matte(self, pixels: Pixels, top: int, bottom: int) -> Matte:
        return self.photographed.matte_around(self.drawn.matte(pixels, top, bottom), pixels, top, bottom)
