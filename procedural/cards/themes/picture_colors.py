"""The colours that someone would name on seeing a photo or a logo."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pixeltools import PixeltoolsError, palette
from pixeltools.arrays import Bytes, Floats, Mask, to_depth
from pixeltools.color import oklab
from pixeltools.files import is_svg_reference, open_image, open_svg, to_srgb

from .oklch import Oklch, hue_gap

GREY = 0.03  # Below this chroma, a colour's hue hardly shows.
_VIVID = 0.09
_SAMPLE_SIDE = 400  # pixels, at least
_FLAT_STEP = 3  # of 255, between neighbours
_LOGO_COLORS, _LOGO_COVER = 12, 0.85  # So few colours fill so much of a logo.
_MIN_LOGO_SHARE, _MIN_PHOTO_SHARE = 0.002, 0.004
_HUE_BINS, _HUE_REACH = 72, 20  # A photo's colour takes in the hues so many degrees to either side.
_MAX_HUES = 5


class Tone(NamedTuple):
    """One of a picture's colours, as hex and in Oklch, with the share of the picture that it covers."""

    color: str
    share: float
    lightness: float
    chroma: float
    hue: float

    @staticmethod
    def of(color: str, share: float) -> "Tone":
        return Tone(color, share, *Oklch.of(color))


class PictureColors(NamedTuple):
    tones: list[Tone]
    """The most striking first."""
    is_logo: bool
    is_dark: bool


def find_picture_colors(path: str | os.PathLike[str]) -> PictureColors:
    """Find a picture's main colours, whether it is a logo, and whether it suits dark paper."""
    pixels = _load_sample(Path(path))
    alpha = pixels[..., 3] if pixels.shape[2] == 4 else np.full(pixels.shape[:2], 255)
    if not alpha.any():
        raise PixeltoolsError(f"{os.fspath(path)} is wholly transparent. Give a picture with some colour.")
    rgb, shown = pixels[..., :3], alpha >= 0.9 * alpha.max()
    lightness = oklab.from_rgb(rgb[shown].T)[0]
    flat = _flat_tones(rgb, shown)
    tones = _photo_tones(rgb[shown])
    if flat:  # With the hues of its details that are too fine to be flat.
        tones = flat + [tone for tone in tones if tone.chroma > _VIVID and not _has_hue(flat, tone.hue)]
    tones.sort(key=lambda tone: -tone.chroma * tone.share**0.65)
    if shown.mean() < 0.98:  # A white logo on a clear ground was made for dark paper.
        is_dark = np.percentile(lightness, 10) > 0.9
    else:
        is_dark = np.median(_edge_lightness(rgb) if flat else lightness) < 0.3
    return PictureColors(tones, bool(flat), bool(is_dark))


def _has_hue(tones: list[Tone], hue: float) -> bool:
    return any(tone.chroma >= GREY and hue_gap(tone.hue, hue) <= 2 * _HUE_REACH for tone in tones)


def _edge_lightness(rgb: Bytes) -> Floats:
    edge = np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]])
    lightness: Floats = oklab.from_rgb(edge.T)[0]
    return lightness


def _load_sample(path: Path) -> Bytes:
    """Load a small copy. Pixels are picked and not averaged, so that a logo's colours stay exact."""
    if is_svg_reference(path):
        return open_svg(path).fitted(_SAMPLE_SIDE)
    frame = open_image(path).first()
    step = max(max(frame.pixels.shape[:2]) // _SAMPLE_SIDE, 1)
    picked = np.ascontiguousarray(to_depth(frame.pixels[::step, ::step], np.uint8))
    return np.asarray(to_srgb(picked, frame.metadata.icc), np.uint8)


def _flat_tones(rgb: Bytes, shown: Mask) -> list[Tone]:
    """Find a logo's colours, without the blends along their edges. A photo has none, even on a plain backdrop."""
    padded = np.pad(rgb.astype(np.int16), ((0, 1), (0, 1), (0, 0)), "edge")
    steps = np.maximum(np.abs(padded[1:, :-1] - rgb), np.abs(padded[:-1, 1:] - rgb)).max(axis=2)
    colored = shown & (np.hypot(*oklab.from_rgb(np.moveaxis(rgb, 2, 0))[1:]) >= GREY)
    flat = shown & (steps <= _FLAT_STEP)
    judged = colored if colored.mean() > _MIN_LOGO_SHARE else shown
    if (flat & judged).sum() < 0.3 * judged.sum():
        return []
    counts = np.unique(rgb[flat & judged] // 4 @ np.array([1, 64, 4096]), return_counts=True)[1]
    if np.sort(counts)[-_LOGO_COLORS:].sum() < _LOGO_COVER * counts.sum():
        return []
    swatches = palette(rgb[flat][None], _LOGO_COLORS)
    return [Tone.of(one.hex, one.share) for one in swatches if one.share >= _MIN_LOGO_SHARE]


def _photo_tones(rgb: Bytes) -> list[Tone]:
    """Find a tone for each hue that stands out, at its richest, since an average is duller than the eye recalls."""
    _, a, b = oklab.from_rgb(rgb.T)
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360
    tones = [_mean_tone(rgb, 1)._replace(chroma=0)]
    remaining = chroma >= GREY
    while remaining.mean() >= _MIN_PHOTO_SHARE and len(tones) <= _MAX_HUES:
        weights, edges = np.histogram(hue[remaining], _HUE_BINS, (0, 360), weights=chroma[remaining] ** 2)
        peak = (weights + np.roll(weights, 1) + np.roll(weights, -1)).argmax()
        gaps = np.abs((hue - (edges[peak] + edges[peak + 1]) / 2 + 180) % 360 - 180)
        own = remaining & (gaps <= _HUE_REACH)
        if own.mean() >= _MIN_PHOTO_SHARE:
            richest = own & (chroma >= np.percentile(chroma[own], 70))
            tones.append(_mean_tone(rgb[richest], float(own.mean())))
        remaining &= gaps > 1.3 * _HUE_REACH
    return tones


def _mean_tone(rgb: Bytes, share: float) -> Tone:
    return Tone.of("#" + np.rint(rgb.mean(axis=0)).astype(np.uint8).tobytes().hex(), share)
