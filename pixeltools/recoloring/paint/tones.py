"""A paint that puts an object's typical colour on the target, and takes its shading from lightness alone.

It is a retoucher's gradient map. Lightness is what JPEG keeps best, and all that black and white things have.
"""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Floats
from pixeltools.color import cielab
from pixeltools.color.inks import MIN_CHROMA, Color, Ink
from pixeltools.matting.matte import Blends
from pixeltools.recoloring.tuning import TuningTable

_LUMA = (0.299, 0.587, 0.114)
_STEPS = 16  # of the table, for each level


class ToneThresholds(TuningTable):
    contrast: tuple[float, float] = (0.55, 1.8)  # least and most new L* for each of the old
    max_color_contrast: float = 2.4  # CIELAB distance for each old L*
    min_spread: float = 10  # L*, on a thing that is made much darker
    darkening: tuple[float, float] = (15, 50)  # L* at which that starts to count, and counts fully
    max_spread: float = 35  # L*
    black_margin: float = 0.8  # The black point is at most this share of the deepest shadow's L*,
    black_share: float = 0.6  # this share of the typical colour's,
    max_black: float = 12  # and this L*.
    deepening_power: int = 3
    max_deepening: float = 8  # times the old colour's own distance from black
    bounces: float = 0.8  # Light reaches a deep fold off the thing itself, so camel goes brown, not olive.
    chroma_noise: int = 10  # levels


TONE = ToneThresholds()


class Tones(NamedTuple):
    """An object's range of CIELAB lightness."""

    spread: float = 0
    """The distance from its first decile to its last."""
    black: float = 0
    """Its deepest shadow, which haze or a faded print lifts above 0."""


class TonePaint:
    def __init__(self, typical: Color, tones: Tones, goal: Color, ink: Ink | None) -> None:
        """With an `ink`, other colours on the object are left alone."""
        self._ink = ink
        self._has_hue = max(typical) - min(typical) > 2 * MIN_CHROMA
        self._per_saturation = 2.5 / max(float(_saturation(np.array(typical))), 0.01)
        self._typical_luma = _luma(np.array(typical))
        levels = self._typical_luma + np.arange(-255 * _STEPS, 255 * _STEPS + 1) / _STEPS
        self._table = _gradient_map(typical, tones, goal, levels.clip(0, 255))
        self._old_tint = (np.array(typical) - self._typical_luma).astype(np.float32)[:, None]
        self._new_tint = (np.array(goal) - _luma(np.array(goal))).astype(np.float32)[:, None]

    def change(self, colors: Floats) -> Floats:
        place = (_luma(colors) - np.float32(self._typical_luma - 255)) * _STEPS + 0.5
        change: Floats = self._table.take(place.astype(np.intp), axis=1, mode="clip") - colors
        if self._ink is None:
            return change
        if self._has_hue:
            # What has little of the colour is glare, a grey print or the page, and keeps its own lightness.
            dyed = (_saturation(colors) * self._per_saturation - 0.25).clip(0, 1)
            tinted = np.maximum(self._amount(colors), 0) * (self._new_tint - self._old_tint)
            change = dyed * change + (1 - dyed) * tinted
        change *= self._ink.affinity(colors, TONE.chroma_noise)
        return change

    def change_of_blends(self, colors: Floats, blends: Blends) -> Floats:
        share = blends.share
        if not self._has_hue:
            return share * self.change(blends.foreground + _own_part(share) * blends.residual)
        # A pixel cannot hold more of the object than it has of its colour.
        most = np.maximum(self._amount(colors) - np.minimum(self._amount(blends.background), 0), 0)
        share = np.minimum(share, 2 * most / np.maximum(self._amount(blends.foreground), 0.05))
        own_part = _own_part(share)
        change = share * self.change(blends.foreground + own_part * blends.residual)

        # The old colour, smeared past the edge by a lens or by JPEG. On a warm background that is only a guess.
        spill = np.minimum(np.maximum(self._amount(blends.residual), 0) * (1 - share * own_part), most)
        spill *= (1 + 4 * share - 6 * self._amount(blends.background)).clip(0, 1)
        despilled: Floats = change + spill * (self._new_tint - self._old_tint)
        return despilled

    def _amount(self, colors: Floats) -> Floats:
        """Measure the old colour's tint: 1 for the typical colour, and 0 for any grey."""
        axis = self._old_tint - self._old_tint.mean()
        amount: Floats = (colors * axis).sum(axis=0) / (axis * axis).sum()
        return amount


def _own_part(share: Floats) -> Floats:
    """Return the foreground's part of a residual, by least squares."""
    return share / (share * share + (1 - share) ** 2)


def _luma(colors: Floats) -> Floats:
    result: Floats = _LUMA[0] * colors[0] + _LUMA[1] * colors[1] + _LUMA[2] * colors[2]
    return result


def _saturation(colors: Floats) -> Floats:
    """Return the saturation. A nearly black pixel counts as coloured, because it is most likely a deep fold."""
    top = colors.max(axis=0)
    result: Floats = (top - colors.min(axis=0) + np.maximum(30 - top, 0)) / np.maximum(top, 30)
    return result


def _gradient_map(typical: Color, tones: Tones, goal: Color, levels: Floats) -> Floats:
    """Return the new colour for each of these lumas, as `(3, N)`."""
    old, new = cielab.from_rgb(np.array([typical, goal]).T).T
    offset = cielab.from_rgb(_shades(typical, levels))[0] - old[0]
    contrast = float(np.clip(np.sqrt((new[0] + 16) / (old[0] + 16)), *TONE.contrast))
    if contrast > 1:  # A camera crushes black's folds.
        contrast *= float(np.interp(old[0], (3, 10), (1.4, 1)))
    # A deep blue goes from black to full within a few steps of lightness, so it needs gentler ones.
    most = TONE.max_color_contrast * float(np.interp(old[0], (4, 12), (1.8, 1)))  # Black has few anyway.
    contrast = min(contrast, most / float(np.hypot(1, np.hypot(*new[1:]) / (new[0] + 4))))
    if tones.spread:
        # White's folds are faint, and would vanish in a dark colour. Hair's are strong enough already.
        least = float(np.interp(old[0] - new[0], TONE.darkening, (0, TONE.min_spread)))
        contrast = max(contrast, min(least / tones.spread, TONE.contrast[1]))
        contrast = min(contrast, max(TONE.max_spread / tones.spread, 1))
    to_white = (100 - old[0]) * max(contrast, float(np.interp(100 - old[0], (20, 50), (0, 1.7))))
    lighter = _roll_off(np.maximum(offset, 0), contrast, 100 - old[0], min(100 - new[0], to_white))
    shade = np.maximum(-offset, 0)
    if new[0] > old[0]:
        darker = _deepen_shadows(shade, contrast, old[0], new[0], tones.black)
    else:
        darker = _roll_off(shade, contrast, old[0], new[0])

    ramp = _ramp(goal, TONE.bounces if new[0] > old[0] else 0)
    steps = np.maximum.accumulate(cielab.from_rgb(ramp)[0])
    return np.array([np.interp(new[0] + lighter - darker, steps, channel) for channel in ramp], np.float32)


def _deepen_shadows(shade: Floats, slope: float, old: float, new: float, darkest: float) -> Floats:
    """Return how far each shade lies under a lighter colour. A shadow is no light, so the deepest stay dark."""
    black = min(TONE.black_margin * darkest, TONE.black_share * old, new / 2, TONE.max_black)
    depth = old - black
    within, drop = np.minimum(shade, depth), min(new - black, TONE.max_deepening * depth)
    darker: Floats
    if drop > slope * depth:  # Schlick's curve would end too steeply, and make specks of the noise.
        darker = slope * within + (drop - slope * depth) * (within / depth) ** TONE.deepening_power
    else:
        darker = _roll_off(within, slope, depth, drop)
    return darker + shade - within


def _ramp(color: Color, bounces: float) -> Floats:
    """Return `(3, N)` from black through the colour to white. More light makes it first fuller, and then paler."""
    steps = np.linspace(0, 1, 129)
    plain = np.array(color)[:, None]
    fuller = plain * np.minimum(1 + 2 * steps, 255 / max(*color, 1))
    shades = plain * steps[:-1] * (plain / max(*color, 1)) ** (bounces * (1 - steps[:-1]))
    return np.hstack([shades, fuller + (255 - fuller) * steps])


def _shades(color: Color, levels: Floats) -> Floats:
    """Return the colour at each luma: it brightens from black until a channel is full, and then pales to white."""
    fullest = (np.array(color) + 1e-3) * 255 / (max(color) + 1e-3)
    stops = [0, min(float(_luma(fullest)), 254.999), 255]
    return np.stack([np.interp(levels, stops, [0, channel, 255]) for channel in fullest])


def _roll_off(offset: Floats, slope: float, old_room: float, new_room: float) -> Floats:
    """Apply Schlick's curve, which starts at `slope` and takes `old_room` to `new_room`."""
    old_room, end = max(old_room, 1e-3), max(new_room, 1e-3)
    result: Floats = slope * offset / (1 + (slope / end - 1 / old_room) * offset).clip(1e-3)
    return result
