"""Colours as CSS writes them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import tinycss2
from tinycss2 import color4

from pixeltools.color.parsing import RGBA, to_hex

from .calc import Token, calculate, split_at_commas

if TYPE_CHECKING:
    from coloraide import Color

_FUNCTIONS = {"rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "color-mix"}
_SYSTEM_COLORS = {"canvas": "white", "canvastext": "black", "window": "white", "windowtext": "black"}
_SYSTEM_COLORS |= {"buttonface": "#efefef", "buttontext": "black", "graytext": "gray", "linktext": "#0000ee"}


def is_color_function(token: Token) -> bool:
    return bool(token.type == "function" and token.lower_name in _FUNCTIONS)


def is_relative(token: Token) -> bool:
    """Return whether a token is a colour that is calculated from another, as in `rgb(from red b g r)`."""
    return is_color_function(token) and any(
        getattr(one, "lower_value", "") == "from" for one in token.arguments
    )


def find_color_tokens(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield what could be a colour, also from within functions such as `var` and `light-dark`."""
    for token in tokens:
        if token.type in ("ident", "hash") or is_color_function(token):
            yield token
        if token.type == "function" and not is_relative(token):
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
            converted = _color_of(token).convert("srgb")
            channels = [*converted.coords(nans=False), converted.alpha(nans=False)]
        else:
            return None
        red, green, blue, alpha = (int(255 * min(max(channel, 0), 1) + 0.5 + 1e-9) for channel in channels)
    except (ValueError, IndexError, KeyError, OverflowError):
        return None
    return red, green, blue, alpha


def format_css_color(color: RGBA) -> str:
    """Write a colour as hex, with its alpha unless it is opaque."""
    return to_hex(color) + (f"{color[3]:02x}" if color[3] < 255 else "")


def _color_of(token: Token) -> "Color":
    """Read a colour of any space, which may be a mix, or be calculated from another's channels."""
    from coloraide import Color  # Slow to import, and few files need it.

    if token.type != "function":
        return Color(token.serialize())
    if token.lower_name == "color-mix":
        return _mix(*split_at_commas(token.arguments))
    words = [word for word in token.arguments if word.type not in ("whitespace", "comment")]
    channels: dict[str, float] = {}
    if words[0].serialize() == "from":
        _, origin, *words = words
        space = words[0].serialize() if token.lower_name == "color" else token.lower_name.removesuffix("a")
        channels = _channels_of(_color_of(origin), space)
        words += [] if "/" in words else tinycss2.parse_component_value_list("/alpha")
    numbers = [
        f"{calculate(word, channels):f}"
        if word.type == "function" or word.serialize() in channels
        else word.serialize()
        for word in words
    ]
    return Color(f"{token.lower_name}({' '.join(numbers)})")


def _channels_of(color: "Color", space: str) -> dict[str, float]:
    """Return a colour's channels in a space, with the names and ranges that CSS gives them."""
    converted = color.convert({"rgb": "srgb", "xyz": "xyz-d65"}.get(space, space))
    names = space[-3:] if space in _FUNCTIONS else "xyz" if space.startswith("xyz") else "rgb"
    scales = {"rgb": (255, 255, 255), "hsl": (1, 100, 100), "hwb": (1, 100, 100)}.get(space, (1, 1, 1))
    values = zip(names, converted.coords(nans=False), scales, strict=True)
    return {name: value * scale for name, value, scale in values} | {"alpha": color.alpha(nans=False)}


def _mix(method: list[Token], *parts: list[Token]) -> "Color":
    words = [word.serialize().lower() for word in method]  # as in: in oklch longer hue
    space, hue = words[1], words[2] if len(words) > 2 else "shorter"
    first, second = (_color_of(one) for part in parts for one in part if one.type != "percentage")
    given = [[one.value / 100 for one in part if one.type == "percentage"] for part in parts]
    shares = [own[0] if own else 1 - sum(other or [0.5]) for own, other in (given, given[::-1])]
    mixed = first.mix(
        second, shares[1] / (sum(shares) or 1), space="xyz-d65" if space == "xyz" else space, hue=hue
    )
    return mixed.set("alpha", mixed.alpha() * min(sum(shares), 1))
