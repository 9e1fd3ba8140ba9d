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
    from .color.main_colors import palette
    from .drawing.effects import Shadow
    from .drawing.paints.gradients import linear_gradient, radial_gradient
    from .drawing.paints.image_paints import image_paint
    from .drawing.paints.paint import Paint
    from .drawing.picture import Picture
    from .drawing.saving import save
    from .drawing.shapes.basic import (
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
    from .drawing.shapes.outlines import offset, outline
    from .drawing.shapes.region import Region, union
    from .files.palettes.read_write import load_palette, save_palette
    from .files.reading import load
    from .matting.bucket.flood import connected_area, flood_fill
    from .recoloring.batches.running import recolor_files
    from .recoloring.files.jobs import recolor_file
    from .recoloring.in_memory import recolor, select
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "color.main_colors": "palette",
            "drawing.effects": "Shadow",
            "drawing.paints.gradients": "linear_gradient radial_gradient",
            "drawing.paints.image_paints": "image_paint",
            "drawing.paints.paint": "Paint",
            "drawing.picture": "Picture",
            "drawing.saving": "save",
            "drawing.shapes.basic": "circle ellipse half_plane mask path polygon rect sector star stroke where",
            "drawing.shapes.outlines": "offset outline",
            "drawing.shapes.region": "Region union",
            "files.palettes.read_write": "load_palette save_palette",
            "files.reading": "load",
            "matting.bucket.flood": "connected_area flood_fill",
            "recoloring.batches.running": "recolor_files",
            "recoloring.files.jobs": "recolor_file",
            "recoloring.in_memory": "recolor select",
        },
    )


def __dir__() -> list[str]:
    return __all__
