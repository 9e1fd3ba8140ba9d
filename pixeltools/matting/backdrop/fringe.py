"""The pixels that a backdrop shows through: shadows, both slopes of a soft edge, and hair."""

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label_components, parts_touching
from pixeltools.arrays.pixels import Floats, Indices, Mask

from .distances import RINGING_REACH, DistanceMap
from .walks import join_places, neighbours, to_mask, walk

WIDEST_EDGE = 80  # pixels
_NARROW_EDGE = 3  # pixels
_LONGEST_LEVEL = 2  # pixels
_DARKEST_BACKDROP, _FAINTEST_SHADOW = 60, 8  # levels
_GENTLE_RISE = 12  # levels a pixel
_LONGEST_WISP = 40  # pixels
_MIN_PATCH = 30  # flat pixels
_MIN_KEY_CHROMA = 60  # levels
_MIN_SPILL = 0.03  # of the key colour


def find_shadows(distances: DistanceMap, area: Mask) -> Mask:
    """Find where the backdrop darkens, with no crease, up to the edge of an object that casts the shadow."""
    if distances.backdrop.is_clear:
        return parts_touching(*translucent_and_seeds(distances, area))
    if not can_show_shadows(distances):
        return np.zeros_like(area)
    shade, beside_backdrop, visible = shade_and_seeds(distances, area)
    if not visible.any():
        return visible
    shade = parts_touching(parts_touching(shade, beside_backdrop), visible)
    return parts_touching(*grow_shade(distances, area, shade)) if shade.any() else shade


def can_show_shadows(distances: DistanceMap) -> bool:
    return bool(distances.backdrop.color[:3].max() >= _DARKEST_BACKDROP) and distances.is_plain


def _closing_radius(distances: DistanceMap) -> int:
    """Return the erosion that closes the small breaks in a faint outline."""
    return distances.stride + (2 if distances.is_noisy else 0)


def grow_shade(distances: DistanceMap, area: Mask, shade: Mask) -> tuple[Mask, Mask]:
    """Grow `shade` in place up to the objects. Return it, and the places where it ends at a crisp edge."""

    def continues(sources: Indices, targets: Indices, _: int) -> Mask:
        distance = distances.at(sources)
        allowed = 2 + distance // 8 + distances.noise_floor.take(targets)
        is_level: Mask = np.abs(distances.at(targets) - distance) <= allowed
        return is_level & _is_shade(distances, targets)

    free = ~shade & (distances.values > distances.grain)
    steps = _closing_radius(distances) + 5 * distances.stride + (RINGING_REACH if distances.is_noisy else 0)
    shade.reshape(-1)[join_places(walk(np.flatnonzero(shade & dilate(free)), free, steps, continues))] = True
    # A gradient or a blurred grey stroke looks the same, but ends at no crisp edge.
    places = np.flatnonzero(shade & ~area & dilate(~shade))
    around = neighbours(places, area.shape, 2 * distances.stride, corners=False)
    left, right, up, down = map(distances.colors, around)
    twice = 2 * distances.colors(places)
    bend = np.maximum(np.abs(left + right - twice), np.abs(up + down - twice)).max(axis=0)
    is_crisp = bend > 12 + distances.values.take(places) // 3
    return shade, to_mask(places[is_crisp], area.shape)


def shade_and_seeds(distances: DistanceMap, area: Mask) -> tuple[Mask, Mask, Mask]:
    """Find what could be shadow, and two masks that a shadow touches: open backdrop, and shade deep enough to see."""
    smooth = erode(distances.smooth, _closing_radius(distances))
    places = np.flatnonzero(smooth & (distances.values > distances.grain))
    shade = to_mask(places[_is_shade(distances, places)], area.shape)
    visible = shade & (distances.values > distances.grain + _FAINTEST_SHADOW)
    return shade, dilate(smooth & area & (distances.values <= distances.grain)), visible


def translucent_and_seeds(distances: DistanceMap, area: Mask) -> tuple[Mask, Mask]:
    """Find a clear backdrop's shadows by alpha, with seeds. The far side of a thin line belongs to the next area."""
    translucent = ~distances.bare & (distances.values < 255) & ~dilate(distances.bare & ~area, 2)
    return translucent, dilate(area)


def find_upper_slopes(distances: DistanceMap, known: Mask, shaded: Mask) -> list[Indices]:
    """Find rings of pixels that climb from the known backdrop, until each edge levels out."""
    steepest, level_run = np.zeros(known.size, np.uint8), np.zeros(known.size, np.uint8)
    jitter = round(distances.grain)

    def climbs(sources: Indices, targets: Indices, step: int) -> Mask:
        distance, most = distances.at(targets), steepest.take(sources).astype(np.int16)
        rise = distance - distances.at(sources)
        steepest[targets] = np.maximum(most, rise)
        level_run[targets] = np.where(rise <= 0, level_run.take(sources) + 1, 0)
        if not step:
            # An object can be as far from the backdrop as its shadow, but not in the same colour.
            leaving = shaded.take(sources)
            change = distances.colors(targets[leaving]) - distances.colors(sources[leaving])
            steepest[targets[leaving]] = np.abs(change).max(axis=0)
            return rise >= -jitter
        allowed: Mask = rise >= np.where(most <= 3 + jitter, -jitter, most // 16 + 1)
        allowed &= level_run.take(targets) <= _LONGEST_LEVEL
        if step > 2:
            # An edge is about as wide as its height over its slope. What rises later is shading or another edge.
            allowed &= (most * (step - 2) <= 3 * distance) & (rise <= 3 * most + 4)
            if distances.is_noisy:  # In a photograph, a faint slope is the shading of a pale object.
                allowed &= (distance > 60) | (rise > 2)
        return allowed

    # Bare pixels that are not known belong to another area.
    free = ~known & (distances.values > distances.grain)
    steps = WIDEST_EDGE if distances.is_plain else _NARROW_EDGE
    rings = walk(np.flatnonzero(known & dilate(~known)), free, steps, climbs)
    return rings if len(rings) < WIDEST_EDGE else _drop_gradients(rings, known.shape)


def _drop_gradients(rings: list[Indices], shape: tuple[int, ...]) -> list[Indices]:
    """Remove the slopes that never level out, which are gradients and not edges."""
    wide, unfinished = to_mask(join_places(rings[_NARROW_EDGE:]), shape), to_mask(rings[-1], shape)
    gradients = dilate(parts_touching(wide, unfinished), _NARROW_EDGE)
    return [ring[~gradients.take(ring)] for ring in rings]


def find_lower_slopes(distances: DistanceMap, area: Mask, known: Mask) -> list[Indices]:
    """Find rings of pixels within the area, where the edges fade out."""
    free = area & ~distances.bare
    is_gentle = np.zeros(area.size, bool)

    def descends(sources: Indices, targets: Indices, step: int) -> Mask:
        drop = distances.at(sources) - distances.at(targets)
        is_gentle[targets] = is_gentle.take(sources) if step else drop <= _GENTLE_RISE
        allowed: Mask = (drop > 0) | (is_gentle.take(targets) & (drop >= -distances.grain))
        return allowed

    return walk(np.flatnonzero(~known & dilate(free)), free, WIDEST_EDGE, descends)


def find_specks(distances: DistanceMap, reached: Mask) -> Indices:
    """Find bits of backdrop that noise or a stray hair has cut off from the rest, just behind the edge."""
    if not distances.is_noisy:
        return join_places([])
    shallow = ~reached & (distances.values < dilate(distances.values, 3) // 2)
    return np.flatnonzero(shallow & ~parts_touching(shallow, ~dilate(reached, 3)))


def find_wisps(distances: DistanceMap, reached: Mask) -> Indices:
    """Find where a chroma key shows between strands, which no slope reaches. A flat patch is an object instead."""
    free = ~reached

    def shows_spill(_: Indices, targets: Indices, __: int) -> Mask:
        return spill_share(distances, distances.colors(targets)) > _MIN_SPILL

    places = join_places(walk(np.flatnonzero(reached & dilate(free)), free, _LONGEST_WISP, shows_spill))
    flat = to_mask(places[count_similar_neighbours(distances, places) == 8], reached.shape)
    if np.count_nonzero(flat) <= _MIN_PATCH:
        return places
    parts = label_components(to_mask(places, reached.shape))
    is_patch = np.bincount(parts[flat], minlength=int(parts.max()) + 1) > _MIN_PATCH
    return places[~is_patch.take(parts.take(places))]


def is_chroma_key(distances: DistanceMap) -> bool:
    """Whether the backdrop is plain, and colourful enough to spill onto the foreground, like a green screen."""
    chroma = _spill_levels(distances, distances.backdrop.color)[0]
    return distances.is_plain and bool(chroma >= _MIN_KEY_CHROMA)


def spill_share(distances: DistanceMap, colors: Floats) -> Floats:
    """Return the most of the key colour that colours can hold. On green: green less the larger of red and blue."""
    share: Floats = _spill_levels(distances, colors) / _spill_levels(distances, distances.backdrop.color)
    return share


def count_similar_neighbours(distances: DistanceMap, places: Indices) -> Indices:
    """Count how many of each pixel's eight neighbours are as far from the backdrop as it is."""
    own, slack = distances.at(places), np.minimum(distances.noise_floor.take(places), 5) + 1
    count = np.zeros(len(places), np.uint8)
    for beside in neighbours(places, distances.values.shape):
        count += np.abs(distances.at(beside) - own) <= slack
    return count


def _spill_levels(distances: DistanceMap, colors: Floats) -> Floats:
    screen = distances.backdrop.color[:3, 0]
    is_high = screen > (screen.max() + screen.min()) / 2
    levels: Floats = colors[:3][is_high].min(axis=0, initial=255) - colors[:3][~is_high].max(axis=0)
    return levels if is_high.any() else np.zeros_like(levels)


def _is_shade(distances: DistanceMap, places: Indices) -> Mask:
    """Find the places that show the backdrop's colour, darker. Some tint is allowed: shadows are often bluish."""
    colors, behind = distances.colors(places), distances.backdrop.at(places)
    light = (colors[:3] * behind[:3]).sum(axis=0) / np.maximum(np.square(behind[:3]).sum(axis=0), 1)
    detour = np.abs(colors[:3] - light * behind[:3]).max(axis=0)
    has_its_hue = detour <= 4 + distances.noise_floor.take(places) + 0.12 * distances.values.take(places)
    has_its_alpha = (np.abs(colors[3:] - behind[3:]) < 1).all(axis=0)
    is_shade: Mask = (light < 1) & has_its_hue & has_its_alpha
    return is_shade
