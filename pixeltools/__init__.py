"""Pixels in, pixels out: recolouring, drawing and image files."""

from typing import TYPE_CHECKING

from .errors import PixeltoolsError
from .lazy import lazy_names

__version__ = "0.1.0"
__all__ = [
    "Paint",
    "Picture",
    "PixeltoolsError",
    "Region",
    "Shadow",
    "circle",
    "connected_area",
    "ellipse",
    "flood_fill",
    "half_plane",
    "image_paint",
    "linear_gradient",
    "load",
    "load_palette",
    "mask",
    "offset",
    "outline",
    "palette",
    "path",
    "polygon",
    "radial_gradient",
    "recolor",
    "recolor_file",
    "recolor_files",
    "rect",
    "save",
    "save_palette",
    "sector",
    "select",
    "star",
    "stroke",
    "union",
    "where",
]

if TYPE_CHECKING:
    from .files.reading import load
    from .main_colors import palette
    from .palettes.files import load_palette, save_palette
    from .recoloring.batches.running import recolor_files
    from .recoloring.files.jobs import recolor_file
    from .recoloring.in_memory import recolor, select
    from .regions.effects import Shadow
    from .regions.flood import connected_area, flood_fill
    from .regions.gradients import linear_gradient, radial_gradient
    from .regions.image_paints import image_paint
    from .regions.outlines import offset, outline
    from .regions.paints import Paint
    from .regions.picture import Picture
    from .regions.region import Region, union
    from .regions.shapes import (
        circle,
        ellipse,
        half_plane,
        mask,
        path,
        polygon,
        rect,
        sector,
        star,
        stroke,
        where,
    )
    from .saving import save
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "files.reading": "load",
            "main_colors": "palette",
            "palettes.files": "load_palette save_palette",
            "recoloring.batches.running": "recolor_files",
            "recoloring.files.jobs": "recolor_file",
            "recoloring.in_memory": "recolor select",
            "regions.effects": "Shadow",
            "regions.flood": "connected_area flood_fill",
            "regions.image_paints": "image_paint",
            "regions.gradients": "linear_gradient radial_gradient",
            "regions.outlines": "offset outline",
            "regions.paints": "Paint",
            "regions.picture": "Picture",
            "regions.region": "Region union",
            "saving": "save",
            "regions.shapes": "circle ellipse half_plane mask path polygon rect sector star stroke where",
        },
    )


def __dir__() -> list[str]:
    return __all__
