"""ICC profiles for colour that a file describes by CICP numbers (ITU-T H.273), or by PNG's gAMA and cHRM."""

import struct
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import imagecodecs
import numpy as np

from pixeltools.arrays.pixels import Floats

HDR_CURVES = (16, 18)
_UNSPECIFIED, _BT709, _SRGB_CURVE = 2, 1, 13
SRGB = (_BT709, _SRGB_CURVE)
_D65, _ILLUMINANT_C = (0.3127, 0.3290), (0.310, 0.316)
_SRGB_POINTS = (*_D65, 0.640, 0.330, 0.300, 0.600, 0.150, 0.060)
_SMPTE_C_POINTS = (*_D65, 0.630, 0.340, 0.310, 0.595, 0.155, 0.070)
_P3 = (0.680, 0.320, 0.265, 0.690, 0.150, 0.060)
# The x and y of white, red, green and blue.
_PRIMARIES: dict[int, Sequence[float]] = {
    _BT709: _SRGB_POINTS,
    4: (*_ILLUMINANT_C, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08),
    5: (*_D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06),
    6: _SMPTE_C_POINTS,
    7: _SMPTE_C_POINTS,
    8: (*_ILLUMINANT_C, 0.681, 0.319, 0.243, 0.692, 0.145, 0.049),
    9: (*_D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046),
    11: (0.314, 0.351, *_P3),
    12: (*_D65, *_P3),
    22: (*_D65, 0.630, 0.340, 0.295, 0.605, 0.155, 0.077),
}
_USUAL_GAMMA = 45455  # in gAMA's units

Curve = Callable[[Floats], Floats]
"""From a stored level to light, both from 0 to 1."""


def _srgb_curve(level: Floats) -> Floats:
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def _power(exponent: float) -> Curve:
    return lambda level: level**exponent


# Chromium shows video's curve as gamma 2.4 in a PNG, and as sRGB's in an AVIF.
VIDEO_CURVES = (_BT709, 6, 14, 15)
_CURVES = {_SRGB_CURVE: _srgb_curve, 4: _power(2.2), 5: _power(2.8), 8: _power(1)}
_CURVES |= dict.fromkeys(VIDEO_CURVES, _power(2.4))


def normalize_heif_cicp(primaries: int, curve: int) -> tuple[int, int] | None:
    """Return an AVIF's or HEIC's CICP as a PNG would need it, or None if it only says what is assumed anyway."""
    cicp = (
        _BT709 if primaries == _UNSPECIFIED else primaries,
        _SRGB_CURVE if curve in (_UNSPECIFIED, *VIDEO_CURVES) else curve,
    )
    return None if cicp == SRGB else cicp


def parse_png_cicp(chunk: bytes) -> tuple[int, int] | None:
    """Return the primaries and curve of a cICP chunk, or None for one that viewers ignore."""
    if len(chunk) != 4 or _UNSPECIFIED in chunk[:2] or not (chunk[3] or chunk[1] in HDR_CURVES):
        return None
    return chunk[0], chunk[1]


def has_profile(cicp: tuple[int, int]) -> bool:
    return cicp[0] in _PRIMARIES and cicp[1] in _CURVES


@lru_cache(maxsize=8)
def profile_for(cicp: tuple[int, int] | None) -> bytes | None:
    """Build a profile for CICP numbers. Return None for sRGB, and where no profile can stand for them."""
    if cicp is None or not has_profile(cicp):
        return None
    points, curve = _PRIMARIES[cicp[0]], _CURVES[cicp[1]]
    return None if (points, curve) == (_SRGB_POINTS, _srgb_curve) else _build_profile(points, curve)


def profile_for_chunks(chunks: Mapping[bytes, bytes], grey: bool) -> bytes | None:
    """Build a profile for a PNG's gAMA and cHRM. Return None if they mean sRGB, are overruled, or make no sense."""
    if b"sRGB" in chunks or parse_png_cicp(chunks.get(b"cICP", b"")) or len(chunks.get(b"gAMA", b"")) != 4:
        return None
    gamma, points = int.from_bytes(chunks[b"gAMA"]), _SRGB_POINTS
    if len(chunks.get(b"cHRM", b"")) == 32:
        points = tuple(value / 100_000 for value in struct.unpack(">8I", chunks[b"cHRM"]))
    is_usual = abs(gamma - _USUAL_GAMMA) <= 1000 and np.allclose(points, _SRGB_POINTS, atol=0.002)
    if is_usual or not gamma or not all(points[1::2]):
        return None
    try:
        return _build_profile(points, _power(100_000 / gamma), grey)
    except RuntimeError:
        return None


def _build_profile(points: Sequence[float], curve: Curve, grey: bool = False) -> bytes:
    table = np.rint(curve(np.linspace(0, 1, 1024)) * 65535).astype(np.uint16)
    primaries = None if grey else [value for at in (2, 4, 6) for value in (*points[at : at + 2], 1.0)]
    icc = bytearray(
        imagecodecs.cms_profile(
            "gray" if grey else "rgb",
            whitepoint=(*points[:2], 1.0),
            primaries=primaries,
            transferfunction=table,
        )
    )
    icc[24:36] = bytes.fromhex("07d0 0001 0001 0000 0000 0000")  # A fixed date keeps the output repeatable.
    return bytes(icc)
