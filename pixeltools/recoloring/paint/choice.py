"""What a selection looks like, and the paint that suits it."""

from typing import NamedTuple

import numpy as np

from pixeltools.arrays.grids import dilate, erode, upsample_cells
from pixeltools.arrays.pixels import Floats, Mask, Pixels, has_alpha, pack_rgba, to_depth, unpack_rgba
from pixeltools.color import cielab
from pixeltools.color.inks import MIN_CHROMA, Color, GreyInk, Ink
from pixeltools.matting.proxy import Proxy
from pixeltools.recoloring.source import Source, to_color
from pixeltools.recoloring.tuning import TuningTable

from .paints import Eraser, FlatPaint, GreyPaint, HuePaint, RecolorPaint
from .tones import TonePaint, Tones


class PaintThresholds(TuningTable):
    max_samples: int = 20_000  # cells
    min_samples: int = 12  # cells
    max_stroke_pixels: int = 2_000_000
    min_shaded_area: int = 200  # cells
    shading: tuple[float, float] = (2.5, 6)  # spread of L* at which it begins, and is plain to see
    cloth_lightness: tuple[float, float] = (14, 90)  # L* of real black and white cloth
    max_noise_gain: float = 2.0  # levels of lightness that would come from one level of chroma


PAINT = PaintThresholds()


class Appearance(NamedTuple):
    """How a selection looks before it is painted."""

    typical: Color
    shading: float
    """From 0 for flat colour to 1."""
    samples: Floats
    """`(3, N)` of its colours."""
    tones: Tones = Tones()


def measure_appearance(proxy: Proxy, chosen: Mask, thin: bool = False) -> Appearance | None:
    """Measure how the chosen cells look, if there are enough. With `thin`, edge cells do if there are no others."""
    cells = np.flatnonzero(erode(chosen))
    if not thin and np.count_nonzero(proxy.smooth.take(cells)) < PAINT.min_samples:
        return None  # All of it is edge.
    if len(cells) < PAINT.min_samples:
        if not (thin and chosen.any()):
            return None
        cells = np.flatnonzero(chosen)
    cells = cells[:: 1 + len(cells) // PAINT.max_samples]
    samples = proxy.colors.reshape(3, -1).take(cells, axis=1).astype(np.float32)
    is_flat = proxy.flat.take(cells)
    if is_flat.mean() > 0.5:
        codes, counts = np.unique(pack_rgba(samples[:, is_flat].T.astype(np.uint8)), return_counts=True)
        return Appearance(to_color(unpack_rgba(codes)[counts.argmax(), :3].astype(np.float32)), 0, samples)
    lab = np.sort(cielab.from_rgb(samples), axis=1)
    low, middle, high = (lab[:, len(cells) * tenths // 10] for tenths in (1, 5, 9))
    typical = cielab.to_rgb(middle[:, None])
    # The strokes of a stamp vary through blur and grain, but have no room for folds.
    is_alike = np.abs(proxy.colors - typical[..., None].astype(np.int16)).max(axis=0) < 80
    inner_area = len(cells) if thin else np.count_nonzero(erode(chosen & is_alike, 3))
    tones = Tones(float(high[0] - low[0]), float(lab[0, len(cells) // 500]))
    shading = (
        float(np.interp(tones.spread, PAINT.shading, (0, 1))) if inner_area >= PAINT.min_shaded_area else 0
    )
    return Appearance(to_color(typical[:, 0]), shading, samples, tones)


def prefer_given_color(look: Appearance, source: Source) -> Appearance:
    """In flat art, take a colour that was given by its numbers as the typical one, even beside a larger shade of it."""
    if look.shading or source.name is not None:
        return look
    given = np.rint(source.ink.color)
    is_drawn = np.count_nonzero((given == look.samples.T).all(axis=1)) >= PAINT.min_samples
    return look._replace(typical=to_color(given)) if is_drawn else look


def measure_strokes(pixels: Pixels, ink: Ink, allowed: Mask, step: int) -> Appearance | None:
    """Measure line art and lettering within the `allowed` cells. Their colour is that of the pixels with most ink."""
    height, width = pixels.shape[:2]
    rows = np.arange(0, height, 1 + height * width // PAINT.max_stroke_pixels)
    sampled = to_depth(pixels[rows], np.uint8)
    planes = np.ascontiguousarray(sampled.transpose(2, 0, 1)[:3])
    reading = ink.read(planes)
    is_ink = reading.clear & upsample_cells(dilate(allowed), step, rows, np.arange(width))
    if has_alpha(pixels):
        is_ink &= sampled[..., 3] > 0
    if not is_ink.any():
        return None
    amounts = reading.amount[is_ink]
    fullest = np.sort(amounts)[len(amounts) * 49 // 50]
    samples = planes[:, is_ink & (reading.amount >= fullest)].astype(np.float32)
    return Appearance(to_color(np.sort(samples, axis=1)[:, samples.shape[1] // 2]), 0, samples)


def choose_paint(source: Source, look: Appearance | None, match: bool) -> RecolorPaint:
    """Choose the paint for a source. With `match`, its typical colour lands on the target itself."""
    ink, target = source.ink, source.target
    if target is None:
        return Eraser(ink, _solid_amount(ink, look))
    if look is None:
        return _ink_paint(ink, target)
    if match:
        if look.shading or (ink.has_hue and np.ptp(look.typical) < MIN_CHROMA):
            return TonePaint(look.typical, look.tones, _limit_lightness(target, look), ink)
        return _ink_paint(ink, target, look.typical)
    paint = _ink_paint(ink, target, _fuller_version(source, look))
    if look.shading and target != ink.color and (source.own_version or _loses_folds(ink, target, look)):
        goal = _limit_lightness(paint_color(paint, look.typical), look)
        return TonePaint(look.typical, look.tones, goal, ink)
    return paint


def choose_area_paint(target: Color | None, look: Appearance | None) -> RecolorPaint:
    """Choose the paint for a choice by place, which takes every colour there."""
    if target is None or look is None:
        return FlatPaint(target)
    return TonePaint(look.typical, look.tones, _limit_lightness(target, look), None)


def paint_color(paint: RecolorPaint, color: Color) -> Color:
    """Return what one wholly chosen colour becomes."""
    before = np.array(color, np.float32)[:, None]
    return to_color((before + paint.change(before)[:3]).clip(0, 255)[:, 0])


def _ink_paint(ink: Ink, target: Color, color: Color | None = None) -> RecolorPaint:
    """Make the paint that replaces the ink, and puts `color`, or else the ink's own, on the target."""
    if isinstance(ink, GreyInk):
        return GreyPaint(ink if color is None else GreyInk(color, ink.tolerance), target)
    return HuePaint(ink, color or ink.color, target)


def _fuller_version(source: Source, look: Appearance) -> Color | None:
    """Return the thing's colour if its own version is only its pale side. It would overshoot the target to black."""
    if source.own_version is None or not source.ink.has_hue:
        return None
    typical = np.array(look.typical) * max(source.ink.color) / max(*look.typical, 1)
    return to_color(typical) if np.ptp(typical) > source.ink.full_amount else None


def _loses_folds(ink: Ink, target: Color, look: Appearance) -> bool:
    """Return whether replacing the ink would lose the shading. Greys have no ink to speak of, and black shows none."""
    if not ink.has_hue:
        return True
    if _is_rendered_in(ink, look):
        return False
    is_black = max(target) < 40
    noise_gain = abs(np.mean(target) - np.mean(ink.color)) / ink.full_amount
    return bool(is_black or noise_gain > PAINT.max_noise_gain or np.ptp(look.typical) < 1.5 * MIN_CHROMA)


def _is_rendered_in(ink: Ink, look: Appearance) -> bool:
    """Return whether a program shaded it from exactly the source colour. Then it is owed exactly the target."""
    plane = np.cross(ink.color, np.ones(3))
    off_plane = np.abs(plane @ look.samples) / np.linalg.norm(plane)
    fullest = np.ptp(look.samples, axis=0).max()
    return bool((off_plane < 0.75).mean() > 0.98 and fullest > 0.8 * ink.full_amount)


def _limit_lightness(target: Color, look: Appearance) -> Color:
    """Keep a shaded thing's target away from pure black and white, in which its folds could not be seen."""
    lab = cielab.from_rgb(np.array(target)[:, None])
    lift = look.shading * (np.clip(lab[0], *PAINT.cloth_lightness) - lab[0])
    # Yellow is light and navy is dark by nature, and they shade by their colour.
    lift *= np.interp(np.ptp(target), (MIN_CHROMA, 3 * MIN_CHROMA), (1, 0))
    if not lift.any():
        return target
    lab[0] += lift
    return to_color(cielab.to_rgb(lab)[:, 0])


def _solid_amount(ink: Ink, look: Appearance | None) -> float:
    """Return the amount of ink from which all is erased. Only the weakest twentieth of a backdrop has less."""
    if look is None:
        return ink.full_amount
    reading = ink.read(np.rint(look.samples).astype(np.uint8))
    amounts = np.sort(reading.amount[reading.clear])
    return min(float(amounts[len(amounts) // 20]), ink.full_amount) if len(amounts) else ink.full_amount
