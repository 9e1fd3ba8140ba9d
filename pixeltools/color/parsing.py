"""Colours as people write them."""

import colorsys
import math
import re
from collections.abc import Sequence
from numbers import Real

from pixeltools.errors import PixeltoolsError, suggestion

from .names import HEX_OF_NAME

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]
ColorLike = str | Sequence[float]

TRANSPARENT: RGBA = (0, 0, 0, 0)
_FORMS = 'Use a name, "#ff0000", "255,0,0", "rgb(255,0,0)" or "hsl(0,100%,50%)".'
_DEGREES_PER_UNIT = {"deg": 1.0, "grad": 0.9, "rad": 180 / math.pi, "turn": 360.0}


def parse_color(color: ColorLike) -> RGBA:
    """Parse a colour into red, green, blue and alpha, each 0 to 255.

    >>> parse_color("Dark Red"), parse_color("#00f"), parse_color((1, 2, 3))
    ((139, 0, 0, 255), (0, 0, 255, 255), (1, 2, 3, 255))
    """
    if not isinstance(color, str):
        return _from_sequence(color)
    text = color.strip().lower()
    name = _normalize_name(text)
    if name == "transparent":
        return TRANSPARENT
    if digits := re.fullmatch(r"(?:#|0x)?([0-9a-f]{3}|[0-9a-f]{6})|#([0-9a-f]{4}|[0-9a-f]{8})", text):
        return _from_hex(digits[1] or digits[2])
    if name in HEX_OF_NAME:
        return _from_hex(HEX_OF_NAME[name])
    if call := re.fullmatch(r"(rgba?|hsla?|)\s*\((.*)\)|([\d.+-].*[,\s].*)", text):
        parts = re.split(r"\s*[,/]\s*|\s+", (call[2] or call[3] or "").strip())
        try:
            return _from_parts(call[1] or "", parts)
        except ValueError as error:
            raise PixeltoolsError(f"{color!r} is not a colour: {error}. {_FORMS}") from None
    hint = suggestion(name, [*HEX_OF_NAME, "transparent"]) or f" {_FORMS}"
    raise PixeltoolsError(f"{color!r} is not a colour.{hint}")


def color_name(color: ColorLike) -> str | None:
    """Return the name that a colour was given by, as the table spells it, or None if it is not a name."""
    return name if isinstance(color, str) and (name := _normalize_name(color)) in HEX_OF_NAME else None


def _normalize_name(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def to_hex(color: Sequence[int]) -> str:
    return "#" + "".join(f"{channel:02x}" for channel in color[:3])


def _from_hex(digits: str) -> RGBA:
    if len(digits) <= 4:
        digits = "".join(digit * 2 for digit in digits)
    red, green, blue, alpha = bytes.fromhex(digits.ljust(8, "f"))
    return red, green, blue, alpha


def _from_sequence(color: Sequence[float]) -> RGBA:
    values = list(color) if hasattr(color, "__len__") else []
    if len(values) not in (3, 4) or not all(isinstance(v, Real) and 0 <= float(v) <= 255 for v in values):
        raise PixeltoolsError(f"{color!r} is not a colour. Give 3 or 4 numbers from 0 to 255, or a name.")
    if max(values) <= 1 and any(0 < value < 1 for value in values):
        raise PixeltoolsError(f"{color!r} looks like fractions. Give a colour's numbers from 0 to 255.")
    if len(values) == 3:
        values.append(255)
    red, green, blue, alpha = (round(float(value)) for value in values)
    return red, green, blue, alpha


def _from_parts(function: str, parts: list[str]) -> RGBA:
    if len(parts) not in (3, 4):
        raise ValueError("it needs three numbers")
    # CSS writes alpha from 0 to 1; a bare list writes it like the other channels.
    opaque = 1 if function else 255
    alpha = _parse_fraction(parts[3], opaque) if len(parts) == 4 else 1.0
    if function.startswith("hsl"):
        hue, lightness = _parse_turns(parts[0]), _parse_fraction(parts[2], 100)
        channels = list(colorsys.hls_to_rgb(hue, lightness, _parse_fraction(parts[1], 100)))
    else:
        channels = [_parse_fraction(part, 255) for part in parts[:3]]
        if max(channels) <= 1 / 255 and any(0 < channel < 1 / 255 for channel in channels):
            raise ValueError("its numbers run from 0 to 255, not from 0 to 1")
    red, green, blue, opacity = (int(value * 255 + 0.5 + 1e-9) for value in (*channels, alpha))
    return red, green, blue, opacity


def _parse_number(text: str) -> float:
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", text):
        raise ValueError(f"{text!r} is not a number")
    return float(text)


def _parse_fraction(text: str, full: int) -> float:
    if text.endswith("%"):
        text, full = text[:-1], 100
    if not 0 <= (value := _parse_number(text)) <= full:
        raise ValueError(f"{text} is outside 0 to {full}")
    return value / full


def _parse_turns(angle: str) -> float:
    unit = next((unit for unit in _DEGREES_PER_UNIT if angle.endswith(unit)), "deg")
    return _parse_number(angle.removesuffix(unit).removesuffix("°")) * _DEGREES_PER_UNIT[unit] / 360 % 1
