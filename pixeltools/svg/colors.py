"""Colours as CSS writes them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

import tinycss2
from tinycss2 import color4

from pixeltools.color.parsing import RGBA

Token: TypeAlias = Any  # of tinycss2, which has no types
FUNCTIONS = {"rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "color-mix"}
_SYSTEM_COLORS = {"canvas": "white", "canvastext": "black", "window": "white", "windowtext": "black"}


def split_at_commas(tokens: Iterable[Token]) -> list[list[Token]]:
    """Split tokens into a list's items, without spaces and comments."""
    items: list[list[Token]] = [[]]
    for token in tokens:
        if token == ",":
            items.append([])
        elif token.type not in ("whitespace", "comment"):
            items[-1].append(token)
    return items


def is_color_function(token: Token) -> bool:
    return bool(token.type == "function" and token.lower_name in FUNCTIONS)


def find_color_tokens(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield what could be a colour, also from within functions such as `var` and `light-dark`."""
    for token in tokens:
        if token.type in ("ident", "hash") or is_color_function(token):
            yield token
        if token.type == "function":
            yield from find_color_tokens(token.arguments)


@lru_cache(maxsize=4096)
def parse_css_color(text: str) -> RGBA | None:
    """Parse one colour to sRGB, clipped as browsers do. Return None if it is not one."""
    token = tinycss2.parse_one_component_value(_SYSTEM_COLORS.get(text.lower(), text), skip_comments=True)
    try:
        color = color4.parse_color(token)
        if isinstance(color, color4.Color) and color.space in ("srgb", "hsl", "hwb"):
            channels = list(color.to("srgb"))
        elif is_color_function(token):
            channels = _convert(token)
        else:
            return None
    except (ValueError, IndexError, KeyError):
        return None
    red, green, blue, alpha = (int(255 * min(max(channel, 0), 1) + 0.5 + 1e-9) for channel in channels)
    return red, green, blue, alpha


def _convert(function: Token) -> list[float]:
    """Convert a colour of another space, or a mix, to sRGB and alpha."""
    from coloraide import Color  # Slow to import, and few files need it.

    def color_of(token: Token) -> Color:
        if token.type != "function" or token.lower_name != "color-mix":
            return Color(token.serialize())
        method, *parts = split_at_commas(token.arguments)
        _, space, *hue = (word.serialize().lower() for word in method)
        first, second = (color_of(one) for part in parts for one in part if one.type != "percentage")
        given = [[one.value / 100 for one in part if one.type == "percentage"] for part in parts]
        shares = [own[0] if own else 1 - sum(other or [0.5]) for own, other in (given, given[::-1])]
        space = "xyz-d65" if space == "xyz" else space
        mixed = first.mix(second, shares[1] / (sum(shares) or 1), space=space, hue=[*hue, "shorter"][0])
        return mixed.set("alpha", mixed.alpha() * min(sum(shares), 1))

    color = color_of(function).convert("srgb")
    return [*color.coords(nans=False), color.alpha(nans=False)]
