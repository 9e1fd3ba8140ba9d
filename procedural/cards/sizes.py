"""Card sizes and bleeds. Lengths are dots at 300 dpi, which is also a card picture's own unit."""

import re
from typing import NamedTuple

from pixeltools import PixeltoolsError
from pixeltools.errors import suggestion

DPI = 300
MIN_PRINT_DPI = 150
TOO_SMALL_TO_PRINT = "is too small to print sharply"
MM = DPI / 25.4
SAFE_MARGIN = USUAL_BLEED = DPI / 8
WIDEST_BLEED = 13 * MM
_UNITS = {"mm": MM, "cm": 10 * MM, "in": DPI, "px": 1}
_UNIT = f"({'|'.join(_UNITS)})"
_NUMBER = r"(\d+(?:[.,]\d+)?|\.\d+)"


class Size(NamedTuple):
    width: float
    height: float


SIZES = {
    "poker": Size(750, 1050),
    "bridge": Size(675, 1050),
    "tarot": Size(825, 1425),
    "mini": Size(525, 750),
    "square": Size(750, 750),
    "index": Size(1500, 900),
    "index-large": Size(1800, 1200),
    "a6": Size(148 * MM, 105 * MM),
    "a7": Size(105 * MM, 74 * MM),
    "a8": Size(74 * MM, 52 * MM),
}
BLEEDS = {"none": 0, "0": 0, "mpc": 0.12 * DPI, "tgc": DPI / 8}
COMMON_BLEEDS = (0, BLEEDS["tgc"], BLEEDS["mpc"], 3 * MM)


def infer_bleed(pixels: tuple[float, float], size: Size) -> float:
    """Infer the bleed that a picture includes: a usual one that gives the card its shape to the pixel, or else 0."""
    width, height = pixels

    def error(bleed: float) -> float:
        return abs(height - width * (size.height + 2 * bleed) / (size.width + 2 * bleed))

    def distance_from_300_dpi(bleed: float) -> float:
        times = width / (size.width + 2 * bleed)
        return abs(times - round(times)) * size.width

    fitting = [bleed for bleed in COMMON_BLEEDS if error(bleed) <= 1]
    exact = [bleed for bleed in fitting if distance_from_300_dpi(bleed) < 1]
    return min(exact, key=distance_from_300_dpi) if exact else next(iter(fitting), 0)


def parse_length(written: str) -> float | None:
    """Parse a length with its unit, such as "3mm", into dots. Return None if it is not one."""
    found = re.fullmatch(rf"{_NUMBER}\s*{_UNIT}", written.strip().lower())
    return _to_dots(*found.groups()) if found else None


def parse_measures(written: str) -> Size | None:
    """Parse two sides with their unit, such as "63x88mm", into dots. Return None if it is not that."""
    if not (
        found := re.fullmatch(rf"{_NUMBER}\s*{_UNIT}?\s*[x×]\s*{_NUMBER}\s*{_UNIT}", written.strip().lower())
    ):
        return None
    width, width_unit, height, unit = found.groups()
    return Size(_to_dots(width, width_unit or unit), _to_dots(height, unit))


def is_card_size(size: Size) -> bool:
    return min(size) >= 25 * MM - 0.01 and max(size) <= min(300 * MM + 0.01, 2.5 * min(size))


def parse_size(written: str) -> Size:
    """Parse a size's name, or its sides as in "63x88mm"."""
    text = written.strip().lower()
    if not (size := SIZES.get(text) or parse_measures(text)):
        choices = f" Use {', '.join(SIZES)}, or a size with its unit, such as 63x88mm."
        raise PixeltoolsError(f"{written!r} is not a card size.{suggestion(text, SIZES) or choices}")
    if not is_card_size(size):
        raise PixeltoolsError(
            f"a card cannot be {written}. Its sides run from 25 to 300 mm, one at most 2.5 times the other."
        )
    return size


def parse_bleed(written: str | None) -> float:
    """Parse a print service's name, or a length such as "3mm", into dots."""
    text = str(written or "none").strip().lower()
    bleed = BLEEDS.get(text, parse_length(text))
    if bleed is None or bleed > WIDEST_BLEED:
        raise PixeltoolsError(
            f"{written!r} is not a bleed. Use mpc, tgc, or up to 13 mm with its unit, such as 3mm."
        )
    return bleed


def _to_dots(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]
