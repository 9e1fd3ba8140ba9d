"""From a declaration's value to a plain one: no variables, no schemes, and colours in sRGB."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from .calc import FUNCTIONS, Token, calculate, split_at_commas
from .colors import find_color_tokens, format_css_color, is_color_function, parse_css_color
from .css import PAINTS, tokenize

Lookup = Callable[[str], str | None]
"""Gives a variable's value, or None if it has none."""

_MAX_VALUE = 100_000  # characters. Variables can double each other.
_OTHER_COLORS = ("color", "background", "outline", "border", "text-shadow", "text-decoration", "filter")
_KEYWORDS = {
    "none": "none",
    "currentcolor": "currentColor",
    "context-fill": "context-fill",
    "context-stroke": "context-stroke",
}
_PAINT = re.compile(r"(url\([^)]*\)\s*+)?(.*?)(icc-color\([^)]*\))?", re.IGNORECASE | re.DOTALL)
_FUNCTION = re.compile(r"(?<![\w-])([\w-]++)\((\s*+from\s)?")
_UNSUPPORTED = (*FUNCTIONS, "contrast-color", "circle", "ellipse", "inset", "polygon", "path")


def is_color_property(name: str) -> bool:
    return name in (*PAINTS, "color") or name.endswith("-color")


def can_hold_colors(name: str) -> bool:
    return is_color_property(name) or name in _OTHER_COLORS or name.startswith("--")


def needs_substitution(value: str) -> bool:
    lower = value.lower()
    return "var(" in lower or "light-dark(" in lower or ("currentcolor" in lower and "(" in lower)


def substitute(tokens: Iterable[Token], lookup: Lookup, is_in_color: bool = False) -> str | None:
    """Replace `var()`, `light-dark()` and a mix's `currentcolor`. Return None if a variable has no value."""
    parts = []
    for token in tokens:
        if token.type == "ident" and token.lower_value == "currentcolor" and is_in_color:
            parts.append(lookup("color") or "black")
            continue
        if token.type not in ("function", "() block"):
            parts.append("" if token.type in ("comment", "error") else token.serialize())
            continue
        name, inner = (token.lower_name, token.arguments) if token.type == "function" else ("", token.content)
        comma = inner.index(",") if "," in inner else None
        first, rest = inner[:comma], None if comma is None else inner[comma + 1 :]
        if name == "var":
            part = lookup("".join(one.value for one in first if one.type == "ident"))
            part = substitute(rest, lookup) if part is None and rest is not None else part
        elif name == "light-dark" and rest is not None:
            schemes = (lookup("color-scheme") or "").split()
            part = substitute(rest if "dark" in schemes and "light" not in schemes else first, lookup)
        elif (part := substitute(inner, lookup, is_color_function(token))) is not None:
            part = f"{name}({part})"
        if part is None or len(part) > _MAX_VALUE:
            return None
        parts.append(part)
    return "".join(parts).strip()


def find_unsupported(name: str, value: str) -> str | None:
    """Name the part of a plain value that browsers compute and this reader does not, if there is one."""
    for function, is_relative in _FUNCTION.findall(value.lower()):
        if is_relative or function in _UNSUPPORTED or function.endswith("-gradient"):
            return f"{function}(…)"
    return "percentages" if name == "transform" and "%" in value else None


@lru_cache(maxsize=4096)
def make_plain(name: str, value: str) -> str | None:
    """Write a value as resvg reads it. Return None for a colour or paint that is invalid."""
    if name == "background-color":  # It may come from the shorthand.
        colors = (_plain_color(token.serialize()) for token in find_color_tokens(tokenize(value)))
        return value if "gradient(" in value else next(filter(None, colors), "none")
    if is_color_property(name):
        paint = _PAINT.fullmatch(value)
        link, rest = (paint[1] or "", paint[2].strip()) if paint else ("", value)
        if name not in PAINTS and (link or rest.lower() == "none"):
            return None
        color = _KEYWORDS.get(rest.lower()) or _plain_color(rest)
        return f"{link}{color}" if color else link if link and not rest else None
    if name in ("display", "visibility"):
        return value.lower()
    value = re.sub(r"(?<![\d.])(\d*+\.?\d++|\d++)rem\b", lambda size: f"{16 * float(size[1])}px", value)
    if "(" in value:
        value = _plain_functions(tokenize(value))
    return _plain_transform(value) if name == "transform" else value


def _plain_functions(tokens: list[Token]) -> str:
    """Work out the arithmetic and the colours among tokens, as far as that is possible."""
    parts = []
    for token in tokens:
        parts.append(token.serialize())
        if is_color_function(token):
            parts[-1] = _plain_color(parts[-1]) or parts[-1]
        elif token.type == "function" and token.lower_name in FUNCTIONS:
            with suppress(ValueError):
                parts[-1] = f"{calculate(token, {}):f}"
        elif token.type == "function":
            parts[-1] = f"{token.name}({_plain_functions(token.arguments)})"
    return "".join(parts)


def _plain_color(text: str) -> str | None:
    color = parse_css_color(text)
    return color and format_css_color(color)


def _plain_transform(value: str) -> str:
    """Rewrite a CSS transform, which has units and more functions, as SVG's attribute."""
    degrees = {"px": 1, "deg": 1, "turn": 360, "rad": 57.29578, "grad": 0.9}
    templates = {"translatex": "translate({})", "translatey": "translate(0 {})", "scalex": "scale({} 1)"}
    templates |= {"scaley": "scale(1 {})", "rotatez": "rotate({})", "translate3d": "translate({} {})"}
    steps = []
    for token in (token for token in tokenize(value) if token.type == "function"):
        numbers = [one for part in split_at_commas(token.arguments) for one in part]
        plain = [
            str(one.value * degrees[one.lower_unit])
            if getattr(one, "lower_unit", "") in degrees
            else one.serialize()
            for one in numbers
        ]
        template = templates.get(token.lower_name)
        steps.append(template.format(*plain, 0, 0) if template else f"{token.name}({' '.join(plain)})")
    return " ".join(steps)
