"""The plan for taking a plain backdrop away: a cut-out at full size."""

import numpy as np

from pixeltools.arrays.grids import border_of, dilate, erode, parts_touching
from pixeltools.arrays.pixel_art import is_pixel_art
from pixeltools.arrays.pixels import Bytes, Mask, Pixels, checked_point, has_alpha, to_depth
from pixeltools.color.inks import distinct_share
from pixeltools.matting.backdrop.distances import DistanceMap, distance_map
from pixeltools.matting.backdrop.matte import BackdropMatte
from pixeltools.matting.backdrop.unmixing import CutOut, cut_out, hard_cut_out
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.paint.paints import BackdropEraser
from pixeltools.recoloring.select.analysis import is_photographed
from pixeltools.recoloring.select.names import in_family
from pixeltools.recoloring.select.own_versions import is_within_tolerance
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.source import Source

from .layer import Plan, RecolorLayer

_MIN_BORDER = 0.25  # The share of the border that makes a colour a backdrop.
_LEVELS_PER_TOLERANCE = 0.8
_SAME, _OTHER_SHADE, _UNEVEN_LIGHT = 2, 24, 48  # levels
_FLAT_SHARE = 0.97  # Of a colour's cells, which must be one shade for it to count as drawn.
_LOGO_COLORS, _LOGO_SHARE = 12, 0.8  # So few coarse colours cover so much of a logo.


def plan_backdrop(scene: Scene, source: Source, *, confined: bool) -> Plan | None:
    """Plan a cut-out if the source is a plain colour here. With `confined`, it sees to `outside` and `at` itself."""
    color = _find_plain_color(scene, source)
    if color is None or not _is_only_shade(scene, source, color):
        return None
    pixels, visible = _fill_transparent(scene.pixels, color)
    cut = _cut_out_backdrop(scene, pixels, color, _seed_pixels(scene) if confined else None)
    layer = RecolorLayer(BackdropMatte(cut, visible), BackdropEraser(), source=source, label=source.label)
    return Plan([layer], sources=[source], removes_backdrop=True)


def _seed_pixels(scene: Scene) -> Mask | None:
    """Return the pixels that the backdrop must be connected to, if it matters."""
    shape = scene.pixels.shape[:2]
    if not scene.recipe.at:
        return border_of(shape) if scene.recipe.outside else None
    points = np.zeros(shape, bool)
    for x, y in (checked_point(point, scene.pixels) for point in scene.recipe.at):
        points[y, x] = True
    return points


def _cut_out_backdrop(scene: Scene, pixels: Pixels, color: Bytes, seeds: Mask | None) -> CutOut:
    slack, share = _LEVELS_PER_TOLERANCE * scene.recipe.tolerance, distinct_share(scene.recipe.tolerance)
    distance = _channel_distance(to_depth(pixels, np.uint8), color)

    def connected(area: Mask) -> Mask:
        return area if seeds is None else parts_touching(area, seeds)

    if is_pixel_art(scene.pixels):
        return hard_cut_out(connected(distance <= max(share * slack, _SAME)))
    distances = distance_map(pixels, distance <= max(slack, _OTHER_SHADE))
    area = (distances.values <= slack + distances.grain) | distances.bare
    area = _keep_pale_things(distances, area, _shows_photographed_things(scene.proxy, color))
    area |= distances.values < share * (slack + distances.grain)
    return cut_out(distances, connected(area))


def _find_plain_color(scene: Scene, source: Source) -> Bytes | None:
    """Find the source's colour as it lines the border, or else as it is drawn, if it has only one shade."""
    proxy, recipe = scene.proxy, scene.recipe
    matches = proxy.read(source.ink).clear & scene.allowed
    border = border_of(proxy.shape)
    if recipe.outside:
        border |= dilate(~proxy.visible)
    lining = matches & border
    if source.name and not lining.any():
        colors = proxy.colors.astype(np.float32)
        lining = border & scene.allowed & in_family(source.name, colors)
        lining[lining] = is_within_tolerance(source, colors[:, lining], recipe.tolerance)
    if lining.any():
        color = _typical_color(proxy.colors[:, lining])
        is_plain = _channel_distance(proxy.colors[:, lining].T, color) <= _UNEVEN_LIGHT
        if recipe.outside or (is_plain & proxy.smooth[lining]).sum() >= _MIN_BORDER * border.sum():
            return color
    flat = matches & proxy.flat
    if not flat.any():
        return None
    color = _typical_color(proxy.colors[:, flat])
    body = erode(matches) | flat
    is_same = _channel_distance(proxy.colors[:, body].T, color) <= _SAME
    return color if is_same.mean() > _FLAT_SHARE else None


def _typical_color(colors: Bytes) -> Bytes:
    """Return the one of these that lies nearest to their median."""
    median = np.sort(colors, axis=1)[:, colors.shape[1] // 2]
    return colors[:, _channel_distance(colors.T, median).argmin()]


def _channel_distance(pixels: Bytes, color: Bytes) -> Bytes:
    """Return the largest difference in any channel. A table for each spares a signed copy of the picture."""
    distance = np.zeros(pixels.shape[:-1], np.uint8)
    for channel, value in enumerate(color):
        gaps = np.abs(np.arange(256) - value).astype(np.uint8)
        np.maximum(distance, gaps.take(pixels[..., channel]), out=distance)
    return distance


def _is_other_shade(proxy: Proxy, color: Bytes) -> Mask:
    return _channel_distance(proxy.colors.transpose(1, 2, 0), color) > _OTHER_SHADE


def _fill_transparent(pixels: Pixels, color: Bytes) -> tuple[Pixels, Mask]:
    """Return RGB pixels in which what is transparent has the backdrop's colour, and where they are visible."""
    if not has_alpha(pixels):
        return pixels, np.ones(pixels.shape[:2], bool)
    visible, opaque = pixels[..., 3] > 0, pixels[..., :3].copy()
    opaque[~visible] = to_depth(color, pixels.dtype)
    return opaque, visible


def _is_only_shade(scene: Scene, source: Source, color: Bytes) -> bool:
    """Return whether only this shade is meant. A hue's name means its other flat shades too, and a point its own."""
    proxy, recipe = scene.proxy, scene.recipe
    is_other = _is_other_shade(proxy, color)
    if recipe.at:
        return not any(is_other[scene.cell(point)] for point in recipe.at)
    if recipe.outside or source.name is None or not source.ink.has_hue:
        return True
    return not (is_other & proxy.flat & proxy.read(source.ink).clear & scene.allowed).any()


def _shows_photographed_things(proxy: Proxy, color: Bytes) -> bool:
    """Return whether the things on the backdrop are photographed. A JPEG logo has grain too, but few colours."""
    if not is_photographed(proxy):
        return False
    things = proxy.colors[:, proxy.smooth & _is_other_shade(proxy, color)]
    coarse_colors = np.ravel_multi_index(tuple(things // 16), (16, 16, 16))
    counts = np.sort(np.bincount(coarse_colors))
    return bool(counts[-_LOGO_COLORS:].sum() < _LOGO_SHARE * counts.sum())


def _keep_pale_things(distances: DistanceMap, area: Mask, is_photo: bool) -> Mask:
    """Take pale things out of the backdrop's `area`: they are nearly its colour, but an outline parts them from it."""
    patches = erode(distances.smooth & area)
    exact = area & (distances.values <= distances.grain + _SAME)
    open_backdrop = parts_touching(patches, erode(exact, 3 if is_photo else 1))
    # A patch within the ringing of an edge, or of a few pixels, is noise.
    things = parts_touching(patches & ~open_backdrop, erode(patches & ~distances.bare & ~exact, 2))
    kept = area & ~(dilate(things, 6) & ~dilate(open_backdrop) & ~exact)
    if is_photo:
        # There, a glint or the white of an eye is no hole.
        kept &= distances.bare | dilate(open_backdrop, 4)
        kept = parts_touching(kept, open_backdrop | erode(exact, 2))
    slivers = area & ~dilate(erode(~kept, 2), 2)
    return kept | slivers
