"""A theme's own suit signs, brought to the size and weight of the standard ones."""

import re
from functools import lru_cache

import numpy as np

from pixeltools import PixeltoolsError
from pixeltools.drawing import Path, Shape
from pixeltools.files import open_svg
from pixeltools.geometry import Affine, Curves, longer_side, next_in_loop
from pixeltools.svg import SvgImage

from .silhouettes import path_silhouette, svg_silhouette
from .theme_file import is_svg_shape

# The standard signs are about 100 high, and cover 3,900 to 6,100. The cards leave this much room for one.
_AREA = 5600
_WIDEST, _TALLEST, _FARTHEST = 96, 112, 59
_MIN_AREA = 100
_MAX_CURVES = 3000
_PATH_DATA = re.compile(r"[Mm][\s,]*[-+.\d]")


def load_pip(source: str) -> Shape:
    """Make a suit sign from path data or an SVG file. It is centred on the origin, and stands in for one 100 high."""
    if is_svg_shape(source):
        return _from_drawing(open_svg(source))
    if not _PATH_DATA.match(source):
        raise PixeltoolsError(
            f'{source[:40]!r} is neither path data nor an SVG file. Write as "M 0 0 L 9 9 H 0 Z" or "leaf.svg".'
        )
    return _from_path_data(source)


@lru_cache(maxsize=32)
def _from_drawing(drawing: SvgImage) -> Shape:
    if drawing.notes:  # Part of it would be missing.
        raise PixeltoolsError(drawing.notes[0])
    return _fit_pip(svg_silhouette(drawing))


@lru_cache(maxsize=32)
def _from_path_data(data: str) -> Shape:
    return _fit_pip(path_silhouette(data))


def _fit_pip(curves: Curves) -> Shape:
    """Centre a silhouette, and scale it to the standard signs' area as far as the room allows."""
    too_thin = PixeltoolsError(
        "it covers next to nothing. Give a filled shape, or an SVG with thick strokes."
    )
    if not curves:
        raise too_thin
    if len(curves.points) > _MAX_CURVES:
        raise PixeltoolsError(f"it has over {_MAX_CURVES:,} curves, too many for a pip. Simplify it.")
    lines = curves.flattened(longer_side(curves.bounds()) / 2000)
    left, top, right, bottom = lines.bounds()
    centre = complex(left + right, top + bottom) / 2
    points = lines.points - centre
    area = abs((points.conj() * points[next_in_loop(lines.counts)]).imag.sum()) / 2
    if not area:
        raise too_thin
    scale = min(
        float(np.sqrt(_AREA / area)),
        _WIDEST / (right - left),
        _TALLEST / (bottom - top),
        _FARTHEST / float(np.abs(points).max()),
    )
    if area * scale**2 < _MIN_AREA:
        raise too_thin
    return Path(curves.transformed(Affine(scale, 0, -scale * centre)))
