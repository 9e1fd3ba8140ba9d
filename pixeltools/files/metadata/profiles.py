"""ICC colour profiles, through Little CMS."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import imagecodecs
import numpy as np

from pixeltools.arrays.pixels import Array, Pixels, Samples, full_scale, to_depth
from pixeltools.arrays.tiles import Window, strips
from pixeltools.runtime.parallel import in_threads

Color = tuple[float, float, float]

_RELATIVE, _PERCEPTUAL, _BLACK_POINT = 1, 0, 0x2000
_STRIP_PIXELS = 2**21  # Each strip has to set up the conversion anew.
CMYK_NOTE = "the CMYK colours were converted to RGB{}."


@lru_cache(maxsize=1)
def _srgb() -> bytes:
    return bytes(imagecodecs.cms_profile("srgb"))


def _transform(
    samples: Samples, source: bytes, target: bytes, space: str, intent: int = _RELATIVE
) -> Samples:
    result: Samples = imagecodecs.cms_transform(
        np.ascontiguousarray(samples),
        source,
        target,
        colorspace=space,
        outcolorspace="rgb",
        intent=intent,
        flags=_BLACK_POINT,
    )
    return result


@lru_cache(maxsize=8)
def is_srgb(icc: bytes) -> bool:
    """Whether converting would change nothing visible. A profile that cannot be read counts, as in browsers."""
    probes = np.array([[[255, 0, 0], [0, 255, 0], [0, 0, 255], [64, 64, 64], [200, 120, 60]]], np.uint8)
    try:
        if icc[16:20] == b"GRAY":
            greys = _transform(probes[..., 0], icc, _srgb(), "gray")
            return bool(np.abs(greys - probes[..., :1].astype(int)).max() <= 2)
        return bool(np.abs(_transform(probes, _srgb(), icc, "rgb") - probes.astype(int)).max() <= 6)
    except (RuntimeError, ValueError):
        return True


@lru_cache(maxsize=8)
def srgb_converter(icc: bytes | None) -> Callable[[Color], Color] | None:
    """Return a function from an sRGB colour to the same colour in this profile, or None if they are the same."""
    if not icc or icc[16:20] != b"RGB " or is_srgb(icc):
        return None

    def convert(color: Color) -> Color:
        deep = np.rint(np.array([[color]]) * 257).astype(np.uint16)
        red, green, blue = np.rint(_transform(deep, _srgb(), icc, "rgb")[0, 0] / 257).tolist()
        return red, green, blue

    return convert


def to_srgb(pixels: Array, icc: bytes | None, *, reuse: bool = False) -> Pixels:
    """Convert pixels from a profile to sRGB. With `reuse`, the given pixels may be overwritten."""
    if not icc or is_srgb(icc):
        return pixels
    converted = pixels if reuse and pixels.flags.writeable else pixels.copy()

    def convert(strip: Window) -> None:
        colors = converted[strip][..., :3]
        if icc[16:20] == b"GRAY":
            levels = np.arange(full_scale(pixels.dtype) + 1, dtype=pixels.dtype)[None]
            colors[:] = _transform(levels, icc, _srgb(), "gray")[0, :, 1][colors]
        else:
            colors[:] = _transform(colors, icc, _srgb(), "rgb")

    list(in_threads(convert, strips(pixels.shape, _STRIP_PIXELS)))
    return converted


def from_cmyk(inks: Samples, icc: bytes | None) -> tuple[Pixels, str]:
    """Convert CMYK to sRGB. Also return a note that says how it was done."""
    if icc and icc[16:20] == b"CMYK":
        with suppress(RuntimeError, ValueError):
            rgb = _transform(inks, icc, _srgb(), "cmyk", _PERCEPTUAL)
            return rgb, CMYK_NOTE.format(" through their profile")
    paper = 1 - to_depth(inks, np.float32)
    rgb = to_depth(paper[..., :3] * paper[..., 3:], inks.dtype)
    return rgb, CMYK_NOTE.format(" roughly, because the file has no usable profile")
