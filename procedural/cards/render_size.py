"""How large a card is rendered."""

from typing import NamedTuple

from pixeltools import PixeltoolsError

from .sizes import DPI, Size, parse_bleed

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
    across, down = (int(side * scale + 2 * margin + 0.5) for side in size)
    return RenderSize(across, down, scale, margin)
