"""One picture in several colours. It is read and selected once."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pixeltools.color.parsing import RGBA, color_name, parse_color, to_hex
from pixeltools.errors import PixeltoolsError
from pixeltools.files.paths import PathLike
from pixeltools.messages import advise

from .recipe import Recipe

_LONGEST_NAME = 60


class Colorway(NamedTuple):
    name: str
    color: RGBA

    def apply_to(self, recipe: Recipe) -> Recipe:
        swaps = tuple(swap._replace(target=self.color) for swap in recipe.swaps)
        return replace(recipe, swaps=swaps, target=self.color, match=True)

    def output_for(self, plain: PathLike) -> Path:
        """Return this colourway's file: mug.png gives mug-teal.png."""
        path = Path(plain)
        return path.with_name(f"{path.stem}-{self.name}{path.suffix}")


def parse_colorways(written: Sequence[str]) -> tuple[Colorway, ...]:
    """Parse colourways that are written as COLOR or NAME=COLOR."""
    colorways: dict[str, Colorway] = {}
    for text in written:
        name, _, value = text.rpartition("=")
        if _lists_colors(text):
            raise PixeltoolsError(
                advise(f"{text!r} is several colours.", "one_color", "Repeat --colorway for each.")
            )
        if (color := parse_color(value))[3] != 255:
            raise PixeltoolsError(f"the colourway {value!r} is not opaque. Use a solid colour.")
        name = name.strip() or color_name(value) or to_hex(color)[1:]
        if len(name) > _LONGEST_NAME or re.search(r'[\0-\x1f/\\:*?"<>|]', name):
            raise PixeltoolsError(
                f"{name!r} cannot be part of a file's name. Use letters, digits and hyphens."
            )
        if colorways.setdefault(name.casefold(), Colorway(name, color)).color != color:
            raise PixeltoolsError(
                advise(f"two colourways are named {name!r}.", "colorway", "Write one as NAME=COLOR.")
            )
    return tuple(colorways.values())


def _lists_colors(text: str) -> bool:
    """Return whether a colour's name or hex code comes before a comma. A name such as "Red, dark=…" is no list."""
    first, comma, rest = text.partition(",")
    value = first.rpartition("=")[2]
    is_color = color_name(value) or re.fullmatch(r"#\w+|[0-9a-fA-F]{6}", value)
    return bool(comma and is_color and not re.match(r" .*=", rest))


def outputs_of(colorways: Sequence[Colorway], plain: PathLike) -> list[PathLike]:
    """Return the files that stand for one output."""
    return [colorway.output_for(plain) for colorway in colorways] or [plain]
