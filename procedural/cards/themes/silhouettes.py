"""Path data or an SVG drawing as one silhouette: the curves around its ink, and around its holes."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from pixeltools import Picture, Region, union
from pixeltools.arrays import Bytes, Floats, Mask
from pixeltools.drawing import Layer, Path, Snapshot, Solid, boundary, even_odd_to_nonzero
from pixeltools.geometry import NO_CURVES, Affine, Curves, Lines, expand_bounds, longer_side, parse_path
from pixeltools.svg import SvgImage

# Only SVG files need scipy, scikit-image and `svg_to_snapshot`, which are slow to load and so imported where used.

_PREVIEW_SIDE, _TRACED_SIDE = 256, 900  # pixels
_TRACING_ERROR = 0.3  # of a pixel
_MAX_LAYERS = 400  # Beyond that, tracing is quicker.
_MAX_DISAGREEMENT = 0.004  # of the ink
_MIN_BACKDROP = 0.9  # of the box that it lies in; a disc covers 0.79
_MIN_GLYPH = 0.02  # of a backdrop
# Differences of colour, in the channel where they are largest, from 0 to 255.
_NEARLY_WHITE, _PLAINLY_DIFFERENT = 30, 48


def path_silhouette(data: str) -> Curves:
    """Return the outline of what path data fills."""
    curves = parse_path(data)
    if not curves or not (side := longer_side(curves.bounds())):
        return NO_CURVES
    if _has_inner_loops(curves.flattened(side / 500)):
        curves = even_odd_to_nonzero(curves) or curves
    return boundary(Path(curves), expand_bounds(curves.bounds(), side))


def _has_inner_loops(lines: Lines) -> bool:
    """Guess whether path data needs the even-odd rule: loops within loops are holes, unless loops also overlap."""
    starts = lines.counts.cumsum() - lines.counts
    shares = np.zeros((len(lines), len(lines)))
    for number, (loop, _) in enumerate(lines):
        inside = Path(Lines.through(loop, closed=True)).contains(lines.points.real, lines.points.imag)
        shares[number] = np.add.reduceat(inside.astype(int), starts) / lines.counts
    np.fill_diagonal(shares, 0)
    is_within, is_apart = shares > 0.95, shares < 0.05
    return bool(is_within.any() and (is_within | is_apart).all())


class _Foreground(NamedTuple):
    """Which of a drawing's colours make its silhouette."""

    color: Floats
    tolerance: float
    kind: Literal["that colour", "all but that colour", "everything"]
    opacity: float
    """The drawing's highest, from 0 to 255."""

    def shares(self, pixels: Bytes) -> Floats:
        """Return how much of each pixel is ink, from 0 to 1. The silhouette's edge is at a half."""
        shown: Floats = pixels[..., 3] / np.float32(self.opacity)
        if self.kind == "everything":
            return shown
        unlike = (_difference(pixels, self.color) / (2 * self.tolerance)).clip(0, 1)
        share: Floats = shown * (1 - unlike if self.kind == "that colour" else unlike)
        return share


def svg_silhouette(drawing: SvgImage) -> Curves:
    """Return a drawing's outline: its own curves if they give what resvg draws, and otherwise a tracing of that."""
    pixels = drawing.fitted(_PREVIEW_SIDE)
    if not pixels[..., 3].any():
        return NO_CURVES
    ink = _find_foreground(pixels)
    curves = _vector_outline(drawing, ink)
    if curves and _matches_rendering(curves, drawing, ink.shares(pixels) > 0.5):
        return curves
    return _trace(ink.shares(drawing.fitted(_TRACED_SIDE)))


def _difference(pixels: Bytes, color: Floats) -> Floats:
    difference: Floats = np.abs(pixels[..., :3] - color).max(axis=-1)
    return difference


def _find_foreground(pixels: Bytes) -> _Foreground:
    """Decide which colours are ink.

    A square backdrop of any colour is left out. Without one, white on a darker shape is a hole, and the reverse.
    """
    from scipy.ndimage import binary_erosion, binary_fill_holes

    opacity = float(pixels[..., 3].max())
    shown = pixels[..., 3] > opacity / 2
    whole = binary_fill_holes(shown)
    rim = pixels[shown & ~binary_erosion(whole, iterations=2)]
    rim_color, white = np.median(rim[:, :3], axis=0), np.full(3, 255, np.float32)

    has_white_rim = (_difference(rim, white) < _NEARLY_WHITE).mean() > 0.9
    # A darker square that leaves a margin is the shape itself, such as a die.
    box = shown.any(axis=0).sum() * shown.any(axis=1).sum() if has_white_rim else shown.size
    spread = float(np.percentile(_difference(rim, rim_color), 90))
    from_rim = _difference(pixels[shown], rim_color)
    has_glyph = (from_rim > spread + _PLAINLY_DIFFERENT).mean() > _MIN_GLYPH
    if shown.sum() > _MIN_BACKDROP * box and has_glyph:
        return _Foreground(rim_color, spread + _PLAINLY_DIFFERENT, "all but that colour", opacity)
    if has_white_rim:
        return _Foreground(white, 128, "that colour", opacity)
    if (_difference(pixels[shown], white) < _NEARLY_WHITE).any():
        return _Foreground(white, _NEARLY_WHITE, "all but that colour", opacity)
    return _Foreground(white, 0, "everything", opacity)


def _vector_outline(drawing: SvgImage, ink: _Foreground) -> Curves:
    from pixeltools.drawing import svg_to_snapshot

    scene = svg_to_snapshot(drawing)
    if scene is None or len(parts := _ink_regions(scene.layers, ink)) > _MAX_LAYERS:
        return NO_CURVES
    page = (0, 0, drawing.width, drawing.height)
    curves = NO_CURVES
    for is_ink, run in groupby(parts, lambda part: part[1]):
        region = union(region for region, _ in run)
        curves = boundary(Path(curves) | region if is_ink else Path(curves) - region, page)
    return boundary(Path(curves) & scene.frame, page)


def _ink_regions(layers: Iterable[Layer], ink: _Foreground, opacity: float = 1) -> list[tuple[Region, bool]]:
    """List each region from the bottom up, and whether it adds ink or takes it away."""
    parts = []
    for layer in layers:
        if isinstance(layer.paint, Snapshot):
            inner = _ink_regions(layer.paint.layers, ink, opacity * layer.opacity)
            parts += [(region & layer.region, is_ink) for region, is_ink in inner]
        elif not isinstance(layer.paint, Solid):
            parts.append((layer.region, True))
        elif layer.paint.color[3] * opacity > ink.opacity / 2:
            color = np.array([*layer.paint.color[:3], ink.opacity], np.uint8)
            parts.append((layer.region, bool(ink.shares(color) > 0.5)))
    return parts


def _matches_rendering(curves: Curves, drawing: SvgImage, right: Mask) -> bool:
    """Say whether the curves fill the `right` mask, apart from the pixels along an edge."""
    from scipy.ndimage import binary_erosion

    height, width = right.shape
    view = Affine.onto((0, 0, width / drawing.width, height / drawing.height))
    picture = Picture(1, 1, "white").fill(Path(curves), "black")
    found = picture.render_window(view, width, height)[..., 0] < 128
    wrong = binary_erosion(found != right, np.ones((2, 2)))
    return bool(wrong.sum() <= _MAX_DISAGREEMENT * right.sum())


def _trace(shares: Floats) -> Curves:
    from skimage.measure import approximate_polygon, find_contours

    loops = [approximate_polygon(loop, _TRACING_ERROR) for loop in find_contours(np.pad(shares, 1), 0.5)]
    lines = [Lines.through(loop[:, 1] + 1j * loop[:, 0], closed=True) for loop in loops if len(loop) > 3]
    return Curves.of(line.as_curves() for line in lines).clockwise()
