"""Decisions about whole areas, made once on a coarse grid.

A pixel cannot tell a red saucer's lit side from an orange suit, or the suit's deep folds from red.
Deciding pixel by pixel mottles both. So each smooth area votes, and its pixels follow.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Array, has_alpha, to_depth
from ..grids import label, local_range, local_sum, spread
from .inks import CLOSE, CORE, FADE, KIN, LIMIT, REACH, Ink, Reading

_CELLS = 150_000
_FAINT = 6  # Strength below this has no reliable hue.
_STRENGTH_WALL = 56  # Jumps that end an area.
_STRAY_WALL = 40
_GRAIN = 64
_SHARP = 48  # Contrast from which a cell lies on an edge.
_MEMBER_STRAY = 88
_BLEMISH_SLACK = 30
_RINGING_SLACK = 110
_SMALLEST_AREA = 6
_STRONG_SHARE = 0.12  # A soft glow has about this share of strong pixels.
_HOST_RADIUS = 7
VIVID = 0.68  # Of the ink's strength: always changes, whatever surrounds it.
_NEVER = 255


class Survey(NamedTuple):
    """Thresholds for the pixels of each cell."""

    step: int
    slack: Array
    """Taken off each pixel's stray."""
    reach: Array
    """Pixels that stray this far stay."""
    sure: Array
    """Pixels stronger than this belong to a chosen area."""
    seed_floor: Array
    """A strong pixel must beat this strength, or it is a neighbouring colour's shadow."""
    pale_floor: Array
    """A pale pixel must beat this strength, or it belongs to an area that stays."""
    solid_strength: float
    """From this strength up, a pixel is all ink."""
    is_large_photo: bool = False
    """Then nothing is flat or one pixel thin, and the search for such things can be spared."""


class Grid(NamedTuple):
    """The image at one cell every `step` pixels."""

    step: int
    planes: Array
    visible: Array
    contrast: Array
    """The largest difference in any channel among a cell and its neighbours."""


def sample(pixels: Array) -> Grid:
    height, width = pixels.shape[:2]
    step = math.ceil(math.sqrt(height * width / _CELLS))
    if step == 1:
        cells = to_depth(pixels, np.uint8)
    else:
        # Four samples a cell calm the noise at a fraction of the cost of a full average.
        offsets = (step // 4, step // 4 + step // 2)
        rows = [np.minimum(np.arange(0, height, step) + offset, height - 1) for offset in offsets]
        columns = [np.minimum(np.arange(0, width, step) + offset, width - 1) for offset in offsets]
        samples = [to_depth(pixels[y].take(x, axis=1), np.uint8) for y in rows for x in columns]
        cells = np.asarray((np.sum(samples, axis=0, dtype=np.uint16) + 2) >> 2, np.uint8)
        if has_alpha(pixels):
            cells[..., 3] = np.minimum.reduce([one[..., 3] for one in samples])
    planes = np.ascontiguousarray(cells.transpose(2, 0, 1))
    visible = planes[3] > 0 if has_alpha(pixels) else np.ones(cells.shape[:2], bool)
    contrast = local_range(planes[:3]).max(axis=0)
    return Grid(step, _calmed(planes[:3], contrast), visible, contrast)


def _calmed(planes: Array, contrast: Array) -> Array:
    """Grain averaged away, with edges left sharp."""
    calm = (contrast < _GRAIN) & (contrast > 0)
    if calm.any():
        calm &= ~spread(contrast == 0, 4)  # Drawn art has flat patches, and no grain.
    if not calm.any():
        return planes
    return np.stack([np.where(calm, (local_sum(plane, 1) + 4) // 9, plane) for plane in planes]).astype(
        np.uint8
    )


def survey(ink: Ink, grid: Grid, cells: Reading) -> Survey:
    stray, strength, strong = cells[:3]
    inked = grid.visible & (strength >= _FAINT)
    if not (inked & (stray < KIN) & ~(strong & (stray < CORE)) & (grid.contrast < _SHARP)).any():
        # Flat art in unrelated colours has no borderline areas.
        none = np.zeros((1, 1), np.uint8)
        solid = _solid_strength(ink, strength[strong & (grid.contrast < _SHARP)])
        return Survey(grid.step, none, none + LIMIT, none + _NEVER, none, none, solid)
    texture = local_range(strength * inked)
    smooth = inked & ~_walls(ink, cells, inked, texture, grid.contrast)
    # Pale cells are where skin lies, so they join an area only at a clear hue.
    top = grid.planes.max(axis=0)
    kindred = (
        (stray < CORE) | strong | (strength > round(0.3 * ink.full_strength)) | (strength > top - top // 3)
    )
    members = smooth & kindred & (stray < _MEMBER_STRAY)
    areas = label(members)
    chosen, refused = _vote(cells, areas, np.zeros_like(strength))

    slack = shade = np.zeros_like(strength)
    if ink.has_hue:
        # Flat colour casts no shadows.
        hosts = smooth & ~chosen & (texture > 1) & (strength >= 3 * _FAINT) & (stray < KIN)
        shade = _shadow_strength(ink, strength, hosts & (refused | (stray >= LIMIT)))
        if shade.any():
            chosen, refused = _vote(cells, areas, shade)
        if refused.any():
            # In deep shadow the hue is less certain.
            same_hue = inked & (stray < np.where(top < 64, LIMIT, CLOSE))
            chosen = chosen | refused & _in_strong_patch(cells, same_hue)
        # A hue that drifts out of the window fades out with it.
        if (drifting := smooth & kindred & ~refused & ~chosen & (stray >= CORE) & (stray < REACH)).any():
            for _ in range(8):
                chosen = chosen | spread(chosen) & drifting
    flaws = _blemishes(cells, chosen, texture) if ink.has_hue else _ringing(cells, chosen)
    if flaws.any():
        slack = spread(flaws) * np.uint8(_BLEMISH_SLACK if ink.has_hue else _RINGING_SLACK)
        chosen = chosen | flaws

    # The cells between areas are part one and part the other, so both verdicts spread over them.
    near = spread(chosen, 2)
    shade = shade * ~near
    reach, pale_floor = near * np.uint8(REACH - LIMIT) + np.uint8(LIMIT), shade
    sure = spread(spread(near), 3, np.minimum) if ink.has_hue else chosen
    off_hue = smooth & ~chosen & (stray >= CORE) & (stray < REACH + 16)
    if (staying := refused & ~chosen | off_hue).any():
        rival = spread(np.where(off_hue, np.maximum(stray, LIMIT + 8) - 8, np.uint8(REACH)), 2, np.minimum)
        reach = np.where(chosen, reach, np.minimum(reach, rival))
        floor = (np.minimum(strength, 230) + 24) * (staying & ~strong)
        broad = spread(local_sum(staying, 2) > 18)
        # A flat background also shows through the gaps in lettering, too narrow to be areas.
        pale_floor = np.maximum(
            shade, spread(np.maximum(floor * broad, spread(floor * (texture == 0), 5)), 2)
        )
        sure = chosen | sure & ~spread(staying)
    # Within a grey area, only greys like the cell's own are sure: a finer detail may be another shape.
    sure_floor = ~sure * np.uint8(_NEVER) | (0 if ink.has_hue else np.maximum(strength, 32) - 32)
    solid = _solid_strength(ink, strength[chosen & strong])
    is_large_photo = grid.step >= 4 and np.count_nonzero(grid.contrast == 0) < grid.contrast.size / 20
    if is_large_photo and ink.has_hue:
        # A lens spreads an edge over many pixels. Toward a pale background, all that is above it is ink.
        background = spread(strength, 3, np.minimum)
        slope = spread(near) & ~chosen & (texture > 12) & (background < 56)
        sure_floor = np.where(slope, np.minimum(sure_floor, np.maximum(background + 10, 24)), sure_floor)
        reach = np.where(slope, np.maximum(reach, FADE), reach)
        slack = np.maximum(slack, (slope & (stray < FADE)) * np.uint8(_BLEMISH_SLACK))  # for the grain
    return Survey(grid.step, slack, reach, sure_floor, shade, pale_floor, solid, bool(is_large_photo))


def _solid_strength(ink: Ink, strengths: Array) -> float:
    if not len(strengths):
        return ink.full_strength
    weakest_twentieth = np.searchsorted(np.bincount(strengths).cumsum(), len(strengths) / 20)
    return min(float(weakest_twentieth), ink.full_strength)


def _walls(ink: Ink, cells: Reading, inked: Array, texture: Array, contrast: Array) -> Array:
    """Cells on a sharp edge. Out of flat pale colour, even a small step is one."""
    walls: Array = texture > round(_STRENGTH_WALL * ink.full_strength / 255) + 8
    walls |= spread(inked & ~cells.strong & (contrast == 0), 2) & (contrast > 12)
    if ink.has_hue:
        half = cells.stray >> 1
        signed = np.where(cells.side, 128 + half, 128 - half)
        clear = inked & (cells.strength >= 3 * _FAINT)
        highest = spread(signed * clear)
        lowest = spread(signed | ~clear * np.uint8(255), pick=np.minimum)
        walls |= clear & (highest - lowest > _STRAY_WALL // 2)
    return walls


def _vote(cells: Reading, areas: Array, shade: Array) -> tuple[Array, Array]:
    """The cells of areas that are the source colour on the whole, and of those that are not."""
    members = areas > 0
    if not members.any():
        return members, members
    owner = areas[members]
    size = np.bincount(owner)
    strength = cells.strength[members]
    excess_stray = np.bincount(owner, (cells.stray[members] - float(LIMIT)) * strength)
    convincing = np.bincount(owner, cells.strong[members] & (strength > shade[members]))
    counted = size >= _SMALLEST_AREA
    chosen = counted & (excess_stray < 0) & (convincing >= _STRONG_SHARE * size)
    return chosen.take(areas), (counted & ~chosen).take(areas)


def _shadow_strength(ink: Ink, strength: Array, hosts: Array) -> Array:
    """Amid a shaded neighbouring colour, such as skin or orange cloth, the strength its shadows can have."""
    if np.count_nonzero(hosts) < _HOST_RADIUS**2:
        return np.zeros_like(strength)
    count = local_sum(hosts, _HOST_RADIUS)
    mean = local_sum(strength * hosts, _HOST_RADIUS) / np.maximum(count, 1).astype(np.float32)
    floor = np.minimum(mean + 30, VIVID * ink.full_strength).astype(np.uint8)
    return spread(floor * (count > 0.22 * (2 * _HOST_RADIUS + 1) ** 2), 2)


def _in_strong_patch(cells: Reading, same_hue: Array) -> Array:
    """Cells of the ink's own hue in a mostly strong patch: a cartoon's flat highlight, not a pink wall."""
    if not (same_hue & ~cells.strong).any():
        return np.zeros_like(same_hue)
    patches = label(same_hue)
    owner = patches[same_hue]
    mostly_strong: Array = np.bincount(owner, cells.strong[same_hue]) > 0.6 * np.bincount(owner)
    return mostly_strong.take(patches)


def _blemishes(cells: Reading, chosen: Array, texture: Array) -> Array:
    """Small textured patches of a nearby hue inside a chosen area: reflections and grain."""
    candidates: Array = ~chosen & (cells.stray < REACH + _BLEMISH_SLACK) & ~spread(texture == 0, 2)
    if candidates.any():
        candidates &= local_sum(chosen, _HOST_RADIUS) > 0.55 * (2 * _HOST_RADIUS + 1) ** 2
    return candidates


def _ringing(cells: Reading, chosen: Array) -> Array:
    """Faint specks of colour in a chosen grey area, as JPEG leaves around an edge. Not a pastel shape."""
    tinted = (cells.stray >= CORE) & (cells.stray < FADE + _RINGING_SLACK) & (cells.strength > 215)
    if not tinted.any():
        return tinted
    pastel = spread(spread(tinted & (local_range(cells.stray) < 24), 2, np.minimum), 5)
    result: Array = tinted & ~pastel & (local_sum(chosen, _HOST_RADIUS) > 0.1 * (2 * _HOST_RADIUS + 1) ** 2)
    return result
