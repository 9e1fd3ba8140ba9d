"""A colour to look for, and what becomes of it."""

from typing import NamedTuple

from pixeltools.arrays.pixels import Floats
from pixeltools.color.inks import Color, Ink


class Source(NamedTuple):
    ink: Ink
    target: Color | None
    """What it becomes. None removes it."""
    name: str | None = None
    spares: bool = False
    """Whether it was named in order to be left alone."""
    own_version: Color | None = None
    """The picture's own version of the name, if this source stands for that."""
    is_flat: bool = False
    """Whether the own version is drawn in flat colour."""
    label: str | None = None
    """The colour as it was written, to report it if it matches nothing."""


def to_color(values: Floats) -> Color:
    red, green, blue = values.tolist()
    return red, green, blue
