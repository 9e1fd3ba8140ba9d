"""Art made with pixeltools. Nothing here opens a window."""

from typing import TYPE_CHECKING

from pixeltools._lazy import lazy_names

__all__ = ["checks", "chevrons", "dots", "noise", "paint_dots", "rays", "scales", "stripes"]

if TYPE_CHECKING:
    from .dot_painting import paint_dots
    from .patterns import checks, chevrons, dots, noise, rays, scales, stripes
else:
    __getattr__ = lazy_names(
        __name__, {"dot_painting": "paint_dots", "patterns": "checks chevrons dots noise rays scales stripes"}
    )


def __dir__() -> list[str]:
    return __all__
