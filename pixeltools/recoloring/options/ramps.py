"""Palettes in the place of colours."""

import os
import re
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from pixeltools.color import oklab
from pixeltools.color.palette_matching import ramp_pairs
from pixeltools.color.parsing import RGB, ColorLike, parse_color
from pixeltools.errors import PixeltoolsError
from pixeltools.recoloring.paint.tones import TonePaint, Tones

PaletteLike: TypeAlias = str | os.PathLike[str] | Iterable[ColorLike]


def names_a_palette(color: object) -> bool:
    """Return whether this is a palette file's name. No colour is written with an extension."""
    if isinstance(color, str):
        return bool(re.search(r"\.[A-Za-z]+$", color))
    return isinstance(color, os.PathLike)


def read_entries(palette: PaletteLike) -> tuple[RGB, ...]:
    if isinstance(palette, str | os.PathLike):
        from pixeltools.files.palettes.read_write import load_palette  # Slow to import, and seldom needed.

        return tuple(load_palette(palette))
    if not (entries := tuple(parse_color(color)[:3] for color in palette)):
        raise PixeltoolsError("the palette is empty. Give at least one colour.")
    return entries


def pair_ramps(source: ColorLike, target: ColorLike) -> list[tuple[ColorLike, ColorLike]]:
    """Pair a palette file's entries with another's, or with shades of a colour. Of repeats, the first counts."""
    if not names_a_palette(source):
        raise PixeltoolsError(
            f"--to {target} needs a palette for --from too. To move the whole picture onto it, use --palette."
        )
    old = read_entries(str(source))
    pairs: list[tuple[RGB, ColorLike]] = []
    if names_a_palette(target):
        pairs += ramp_pairs(old, read_entries(str(target)))
    elif parse_color(target)[3] < 255:
        pairs += [(color, target) for color in old]
    else:
        pairs += zip(old, _shade_ramp(old, parse_color(target)[:3]), strict=True)
    return list(dict(reversed(pairs)).items())


def _shade_ramp(ramp: tuple[RGB, ...], color: RGB) -> list[list[int]]:
    """Shade the colour like the ramp, whose middle entry by lightness becomes the colour itself."""
    old = np.array(ramp, np.float32).T
    middle = ramp[np.argsort(oklab.from_rgb(old)[0])[len(ramp) // 2]]
    new = old + TonePaint(middle, Tones(), color, None).change(old)
    shades: list[list[int]] = np.rint(new).clip(0, 255).astype(int).T.tolist()
    return shades
