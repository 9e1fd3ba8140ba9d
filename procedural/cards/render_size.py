"""How large a card is rendered."""

from typing import NamedTuple

from pixeltools import PixeltoolsError

from .sizes import DPI, MM, Size, parse_bleed

MAX_SIDE = 10_000


class RenderSize(NamedTuple):
    """A rendering's size in pixels, bleed included."""

    width: int
    height: int
    scale: float
    bleed: float

    @property
    def dpi(self) -> float:
        return DPI * self.scale

    def for_size(self, size: Size) -> "RenderSize":
        """Return the measures of a piece of any size, at this scale and with this bleed."""
        if max(size) * self.scale > MAX_SIDE:
            raise PixeltoolsError(
                f"a piece {max(size) / MM:.0f} mm long would be over {MAX_SIDE:,} pixels. Lower the width or dpi."
            )
        across, down = (max(int(side * self.scale + 2 * self.bleed + 0.5), 1) for side in size)
        return self._replace(width=across, height=down)


def measure_card(
    size: Size, width: int | None = None, dpi: float | None = None, bleed: str | None = None
) -> RenderSize:
    """Work out a rendering's size in pixels from a width or a dpi, and a bleed."""
    if width is not None and dpi is not None:
        raise PixeltoolsError("give a width or a dpi, not both.")
    if width is not None:
        scale = width / size.width
    elif dpi is not None:
        scale = dpi / DPI
    else:
        scale = 1.0
    margin = parse_bleed(bleed) * scale
    if not (min(size) * scale >= 15.5 and max(size) * scale <= MAX_SIDE):
        raise PixeltoolsError(
            f"a card's sides must be from 16 to {MAX_SIDE:,} pixels. Change the width or dpi."
        )
    return RenderSize(0, 0, scale, margin).for_size(size)
