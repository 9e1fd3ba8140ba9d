"""Parsers for the values of a layout's keys: lengths, boxes, colours, fills and so on."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pixeltools import PixeltoolsError, Shadow
from pixeltools.color import RGBA, TRANSPARENT, parse_color
from pixeltools.errors import suggestion
from procedural.boxes import Box
from procedural.cards.sizes import MM

from .faces import Fill, GradientFill, Outline, PatternFill
from .reading import UNITS, Keys, join_choices, unknown_key_message
from .templates import as_number, fold_name

PATTERNS = ("stripes", "checks", "dots", "chevrons", "scales", "lattice", "rays", "noise")
BLACK: RGBA = (0, 0, 0, 255)
_TERM = re.compile(r"\s*([-+]?)\s*(\d+(?:[.,]\d+)?|\.\d+)\s*(%|mm|cm|in|pt|px)?\s*")
_FARTHEST = 1000 * MM
_SHORTEST_DASH_PERIOD = 0.2 * MM


def parse_number(value: object, least: float, most: float) -> float:
    found = as_number(value) if isinstance(value, str) else value
    if isinstance(found, bool) or not isinstance(found, int | float) or not least <= found <= most:
        raise PixeltoolsError(f"{value!r} is not a number from {least:g} to {most:g}.")
    return float(found)


def parse_choice(value: object, choices: Sequence[str]) -> str:
    word = fold_name(str(value)).replace("centre", "center")
    if word not in choices:
        raise PixeltoolsError(f"{value!r} is unknown. Use {join_choices(choices)}.")
    return word


def parse_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise PixeltoolsError(f"{value!r} is not true or false.")
    return value


def parse_focus(value: object) -> tuple[float, float]:
    """Parse a point of a picture in per cent, as [50, 20] or a cell's "50 20", into shares."""
    parts = re.split(r"[%\s;,]+", value.strip("% ")) if isinstance(value, str) else value
    if not isinstance(parts, list) or len(parts) != 2:
        raise PixeltoolsError(f"{value!r} is not a point. Write [across, down] in per cent of the picture.")
    across, down = (
        parse_number(part.removesuffix("%") if isinstance(part, str) else part, 0, 100) / 100
        for part in parts
    )
    return across, down


def parse_zoom(value: object) -> float:
    return parse_number(value, 1, 8)


def parse_table(value: object, *known: str) -> Keys:
    if not isinstance(value, dict):
        raise PixeltoolsError(f"{value!r} is not a table. Write {{ {known[0]} = … }}.")
    keys = {key.lower().replace("colour", "color"): one for key, one in value.items()}
    for key in keys:
        if key not in known:
            raise PixeltoolsError(unknown_key_message(key, known))
    return keys


@dataclass(frozen=True)
class ValueParser:
    """Parses the values that depend on a file's unit and colours, at one card size."""

    unit: float
    """In dots."""
    scale: float
    """How much larger the card is than the one that the file was written for."""
    colors: Mapping[str, RGBA]

    def length(self, value: object, whole: float = 0) -> float:
        """Parse a number, or text such as "3mm" or "100% - 8", into dots. Per cent are of `whole`."""
        total = math.nan
        if isinstance(value, int | float) and not isinstance(value, bool):
            total = value * self.unit * self.scale
        elif isinstance(value, str) and _is_sum(value) and (whole or "%" not in value):
            units = {name: dots * self.scale for name, dots in (*UNITS.items(), ("", self.unit))}
            units["%"] = whole / 100
            terms = _TERM.findall(value)
            total = sum(float(sign + amount.replace(",", ".")) * units[unit] for sign, amount, unit in terms)
        if not abs(total) <= _FARTHEST:
            raise PixeltoolsError(
                f'{value!r} is not a length on a card. Write a number, or as "3mm" or "100% - 8".'
            )
        return total

    def extent(self, value: object, whole: float = 0) -> float:
        """Parse a length that may not be negative."""
        if (dots := self.length(value, whole)) < 0:
            raise PixeltoolsError(f"{value!r} is below 0. Give a length from 0.")
        return dots

    def points(self, value: object, least: float) -> float:
        """Parse a text size in points, or as "40px", into dots."""
        if isinstance(value, str) and value.strip().endswith("px"):
            value = parse_number(value.strip().removesuffix("px"), 0, 1000 * UNITS["pt"]) / UNITS["pt"]
        bare = value.strip().removesuffix("pt") if isinstance(value, str) else value
        return parse_number(bare, least, 1000) * UNITS["pt"] * self.scale

    def dashes(self, value: object, width: float) -> tuple[float, ...]:
        """Parse the lengths of a dash, a gap and so on, as [2, 1] or a cell's "2 1". True suits the line's width."""
        if isinstance(value, bool):
            lengths = [max(width, _SHORTEST_DASH_PERIOD) * times for times in (4, 3)]
            return tuple(lengths) if value else ()
        if isinstance(value, str) and re.fullmatch(r"\d+,\d+", value.strip()):
            raise PixeltoolsError(
                f"{value!r} could be one length or two. Put a space between two, as in '2 1'."
            )
        parts = re.split(r"[,;]?\s+", value.strip()) if isinstance(value, str) else value
        try:
            lengths = [self.extent(part) for part in (parts if isinstance(parts, list) else [parts])]
        except PixeltoolsError:
            raise PixeltoolsError(f"{value!r} is not a dash and a gap. Write true, or as [2, 1].") from None
        lengths *= 1 + len(lengths) % 2  # As in SVG, an odd list is used twice.
        if sum(lengths) / self.scale < _SHORTEST_DASH_PERIOD * max(len(lengths) / 2, 1):
            raise PixeltoolsError(f"{value!r} is too fine. Make a dash and its gap at least 0.2 mm together.")
        return tuple(lengths)

    def box(self, value: object, parent: Box) -> Box:
        if not isinstance(value, list) or len(value) != 4:
            raise PixeltoolsError(
                f'{value!r} is not a box. Write [x, y, width, height], "card", "safe" or "bleed".'
            )
        x, y, width, height = map(self.length, value, [parent.width, parent.height] * 2)
        return Box(parent.left + x, parent.top + y, width, height)

    def inset(self, value: object, box: Box) -> Box:
        """Shrink a box by one length, or by one across and one down."""
        lengths = value if isinstance(value, list) else [value, value]
        if len(lengths) != 2:
            raise PixeltoolsError(f"{value!r} is not a margin. Write one length, or [across, down].")
        return box.inset(*map(self.length, lengths, box[2:]))

    def color(self, value: object) -> RGBA:
        """Parse a name from [colors], any usual colour, or `{ mix = [first, second], share = 0.5 }`."""
        if isinstance(value, dict):
            keys = parse_table(value, "mix", "share")
            if not isinstance(pair := keys.get("mix"), list) or len(pair) != 2:
                raise PixeltoolsError('a mixed colour is written { mix = ["navy", "white"], share = 0.3 }.')
            share, ends = parse_number(keys.get("share", 0.5), 0, 1), zip(*map(self.color, pair), strict=True)
            red, green, blue, alpha = (round(first + (last - first) * share) for first, last in ends)
            return red, green, blue, alpha
        if not isinstance(value, str):
            raise PixeltoolsError(f'{value!r} is not a colour. Write a name, or as "#c22f36".')
        if (name := fold_name(value)) in self.colors:
            return self.colors[name]
        try:
            return TRANSPARENT if name == "none" else parse_color(value)
        except PixeltoolsError as error:
            if hint := suggestion(name, self.colors):
                raise PixeltoolsError(f"{value!r} is not a colour.{hint}") from None
            if name.isalpha():
                own = f", which has {', '.join(self.colors)}" if self.colors else ""
                raise PixeltoolsError(f"{error} Or give it a colour under [colors]{own}.") from None
            raise

    def fill(self, value: object) -> Fill:
        if isinstance(value, list):
            value = {"gradient": value}
        elif isinstance(value, str) and fold_name(value) in PATTERNS and fold_name(value) not in self.colors:
            value = {"pattern": value}
        if isinstance(value, dict) and "mix" not in value:
            keys = parse_table(
                value, "gradient", "pattern", "radial", "angle", "size", "ink", "paper", "weight"
            )
            return self._pattern(keys) if "pattern" in keys else self._gradient(keys)
        return self.color(value)

    def _gradient(self, value: Keys) -> GradientFill:
        keys = parse_table(value, "gradient", "angle", "radial")
        if not isinstance(colors := keys.get("gradient"), list) or len(colors) < 2:
            raise PixeltoolsError(
                'a gradient needs two colours or more, as in { gradient = ["navy", "teal"] }.'
            )
        angle = (
            None if parse_flag(keys.get("radial", False)) else parse_number(keys.get("angle", 90), -360, 360)
        )
        return GradientFill(tuple(map(self.color, colors)), angle)

    def _pattern(self, value: Keys) -> PatternFill:
        keys = parse_table(value, "pattern", "size", "ink", "paper", "weight", "angle")
        if not (size := self.extent(keys.get("size", "4mm"))):
            raise PixeltoolsError("a pattern's size must be above 0.")
        return PatternFill(
            parse_choice(keys["pattern"], PATTERNS),
            size,
            self.color(keys.get("ink", "black")),
            self.color(keys.get("paper", "none")),
            parse_number(keys["weight"], 0, 1) if "weight" in keys else None,
            parse_number(keys.get("angle", 0), -360, 360),
        )

    def shadow(self, value: object) -> Shadow | None:
        """Parse a shadow: true, its blur, its colour, or a table."""
        if value is False:
            return None
        if isinstance(value, str):
            value = {"color": value}
        elif not isinstance(value, dict):
            value = {} if value is True else {"blur": value}
        keys = parse_table(value, "dx", "dy", "blur", "color")
        dx, dy = self.length(keys.get("dx", 0)), self.length(keys.get("dy", "0.4mm"))
        blur = self.extent(keys.get("blur", "0.4mm"))
        return Shadow(dx, dy, blur, self.color(keys.get("color", "#00000080")))

    def outline(self, value: object, size: float) -> Outline | None:
        """Parse a text's outline: a colour, a width, or a table of both. The default width is `size` / 16."""
        if value is False:
            return None
        if value is True:
            value = {}
        elif isinstance(value, int | float):
            value = {"width": value}
        elif not isinstance(value, dict) or "mix" in value:
            value = {"color": value}
        keys = parse_table(value, "color", "width")
        width = self.extent(keys["width"]) if "width" in keys else size / 16
        return Outline(self.color(keys.get("color", "black")), width)


def _is_sum(text: str) -> bool:
    terms = list(_TERM.finditer(text))
    return bool(terms) and "".join(term[0] for term in terms) == text and all(term[1] for term in terms[1:])
