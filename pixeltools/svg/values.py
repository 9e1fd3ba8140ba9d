"""From a declaration's value to a plain one: no variables, no schemes, and colours in sRGB."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from pixeltools.color.parsing import to_hex

from .calc import FUNCTIONS, Token, calculate, split_at_commas
from .colors import find_color_tokens, is_color_function, parse_css_color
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
_PAINT = re.compile(r"(url\([^)]*\)\s*)?(.*?)(\s*icc-color\(.*\))?", re.IGNORECASE | re.DOTALL)
_UNSUPPORTED = re.compile(
    r"\b(?:(calc|min|max|clamp|[a-z-]+-gradient|contrast-color)\(|([\w-]+)\(\s*from\s)", re.IGNORECASE
)


def is_color_property(name: str) -> bool:
    return name in (*PAINTS, "color") or name.endswith("-color")


def can_hold_colors(name: str) -> bool:
    return is_color_property(name) or name in _OTHER_COLORS or name.startswith("--")


def needs_substitution(value: str) -> bool:
    return "var(" in (lower := value.lower()) or "light-dark(" in lower


def substitute(tokens: Iterable[Token], lookup: Lookup) -> str | None:
    """Replace each `var()` and `light-dark()`. Return None if a variable has neither a value nor a fallback."""
    parts = []
    for token in tokens:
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
        elif (part := substitute(inner, lookup)) is not None:
            part = f"{name}({part})"
        if part is None or len(part) > _MAX_VALUE:
            return None
        parts.append(part)
    return "".join(parts).strip()


def unsupported_function(value: str) -> str | None:
    """Return the name of a function that browsers compute and this reader does not, if the value has one."""
    found = _UNSUPPORTED.search(value)
    return found and (found[1] or found[2]).lower()


@lru_cache(maxsize=4096)
def make_plain(name: str, value: str) -> str | None:
    """Write a value as resvg reads it. Return None for a colour or paint that is invalid."""
    if name == "background-color":  # It may come from the shorthand.
        colors = (_plain_color(token.serialize()) for token in find_color_tokens(tokenize(value)))
        return value if "gradient(" in value else next(filter(None, colors), "none")
    if is_color_property(name):
        paint = _PAINT.fullmatch(value)
        link, rest = (paint[1] or "", paint[2]) if paint else ("", value)
        if name not in PAINTS and (link or rest.lower() == "none"):
            return None
        color = _KEYWORDS.get(rest.lower()) or _plain_color(rest)
        return f"{link}{color}" if color else link if link and not rest else None
    value = re.sub(r"(\d*\.?\d+)rem\b", lambda size: f"{16 * float(size[1])}px", value)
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
    return color and to_hex(color) + (f"{color[3]:02x}" if color[3] < 255 else "")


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
