"""The plan for taking a plain backdrop away, which needs no evidence: a cut-out at full size."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, Bytes, Mask, has_alpha, to_depth
from ..cutouts.matte import CutOut, cut_out, hard_cut_out
from ..cutouts.relief import Relief, relief_of
from ..grids import border_of, parts_touching, shrunk, spread
from ..pixel_art import is_pixel_art
from .evidence import is_photographed
from .inks import DEFAULT_TOLERANCE
from .layers import Layer, Plan
from .matte.blends import Blends, Matte
from .repaint.paints import Uncovering
from .resolve import Source, in_family
from .scene import Scene

_LEAST_BORDER = 0.25  # The share of the border that makes a colour a backdrop.
_LEVELS_PER_TOLERANCE = 0.8
_UNEVEN_LIGHT = 48  # levels


def backdrop_plan(scene: Scene, source: Source) -> Plan | None:
    """None if the source is no plain colour here, but that of shaded things."""
    color = _plain_color(scene, source)
    if color is None:
        return None
    pixels, visible = _on_backdrop(scene.pixels, color)
    selection = _Backdrop(_cut(scene, pixels, color), visible)
    return Plan([Layer(selection, Uncovering(), source=source)], [], [source], is_cut_out=True)


def _cut(scene: Scene, pixels: Array, color: Bytes) -> CutOut:
    recipe = scene.recipe
    tolerance = DEFAULT_TOLERANCE if recipe.tolerance is None else recipe.tolerance
    slack, is_widened = _LEVELS_PER_TOLERANCE * tolerance, tolerance > DEFAULT_TOLERANCE
    distance = _distance(to_depth(pixels, np.uint8), color)

    def confined(area: Mask) -> Mask:
        return parts_touching(area, border_of(area.shape)) if recipe.outside else area

    if is_pixel_art(scene.pixels):
        return hard_cut_out(confined(distance <= (slack if is_widened else 2)))
    relief = relief_of(pixels, distance <= slack)
    area = (relief.depth <= slack + relief.grain) | relief.bare
    if not is_widened:
        area = _without_pale_things(relief, area, is_photographed(scene.proxy))
    return cut_out(relief, confined(area))


@dataclass(frozen=True)
class _Backdrop:
    cut: CutOut
    visible: Mask

    def matte(self, pixels: Array, top: int, bottom: int) -> Matte:
        cut, width = self.cut, pixels.shape[1]
        solid = np.flatnonzero(cut.clear[top:bottom] & self.visible[top:bottom]) + top * width
        blends = Blends(
            cut.places,
            cut.share,
            cut.backdrop,
            cut.remainder,
            np.broadcast_to(np.float32(0), cut.remainder.shape),
        )
        in_rows = (top * width <= cut.places) & (cut.places < bottom * width)
        return Matte(solid, blends.where(in_rows & self.visible.take(cut.places)))


def _plain_color(scene: Scene, source: Source) -> Bytes | None:
    """The source as it lines the border, or else as it is drawn, if it has only one shade."""
    proxy, recipe = scene.proxy, scene.recipe
    matches = proxy.read(source.ink).clear & proxy.visible
    border = border_of(proxy.shape)
    lining = matches & border
    if source.name and recipe.resolves_names and not lining.any():
        lining = border & proxy.visible & in_family(source.name, proxy.colors.astype(np.float32))
    if lining.any():
        color = _typical(proxy.colors[:, lining])
        is_plain = _distance(proxy.colors[:, lining].T, color) <= _UNEVEN_LIGHT
        if recipe.outside or (is_plain & proxy.smooth[lining]).sum() >= _LEAST_BORDER * border.sum():
            return color
    if not (matches & proxy.flat).any():
        return None
    color = _typical(proxy.colors[:, matches & proxy.flat])
    is_flat = (_distance(proxy.colors[:, shrunk(matches) | matches & proxy.flat].T, color) <= 2).mean() > 0.97
    return color if is_flat else None


def _typical(colors: Bytes) -> Bytes:
    """The one of these that lies nearest to their median."""
    median = np.sort(colors, axis=1)[:, colors.shape[1] // 2]
    color: Bytes = colors[:, _distance(colors.T, median).argmin()]
    return color


def _distance(pixels: Bytes, color: Bytes) -> Bytes:
    distance = np.zeros(pixels.shape[:-1], np.uint8)
    for channel, value in enumerate(color):
        gaps = np.abs(np.arange(256) - value).astype(np.uint8)
        np.maximum(distance, gaps.take(pixels[..., channel]), out=distance)
    return distance


def _on_backdrop(pixels: Array, color: Bytes) -> tuple[Array, Mask]:
    """RGB pixels in which whatever is gone already counts as backdrop, and where they are visible."""
    if not has_alpha(pixels):
        return pixels, np.ones(pixels.shape[:2], bool)
    visible, opaque = pixels[..., 3] > 0, pixels[..., :3].copy()
    opaque[~visible] = to_depth(color, pixels.dtype)
    return opaque, visible


def _without_pale_things(relief: Relief, area: Mask, is_photo: bool) -> Mask:
    """What is nearly the backdrop's colour is backdrop only if no outline parts it from the rest."""
    patches = shrunk(relief.smooth & area)
    bare = area & (relief.depth <= relief.grain + 2)
    open_backdrop = parts_touching(patches, shrunk(bare, 3 if is_photo else 1))
    # A patch within the ringing of an edge, or of a few pixels, is noise.
    patches = parts_touching(patches & ~open_backdrop, shrunk(patches & ~relief.bare & ~bare, 2))
    kept = area & ~(spread(patches, 6) & ~spread(open_backdrop) & ~bare)
    if is_photo:
        # There, a glint or the white of an eye is no hole.
        kept = parts_touching(kept & (relief.bare | spread(open_backdrop, 4)), open_backdrop)
    result: Mask = kept | area & ~spread(shrunk(~kept, 2), 2)
    return result
