"""A colour to look for, and what becomes of it."""

from typing import NamedTuple

from pixeltools.arrays.pixels import Floats
from pixeltools.color.inks import Color, Ink


class Source(NamedTuple):
    ink: Ink
    target: Color | None
    """What it becomes. None removes it."""
    name: str | None = None
    default_ink: Ink | None = None
    """A name's ink at the default tolerance."""
    spares: bool = False
    """Whether it was named in order to be left alone."""
    own_version: Color | None = None
    """The picture's own version of the name, if this source stands for that."""
    is_flat: bool = False
    """Whether the own version is drawn in flat colour."""
    label: str | None = None
    """The colour as it was written, to report it if it matches nothing."""

    def at_default_tolerance(self) -> "Source":
        """Return the source by which an own version is sought, so that a name has one meaning at any tolerance."""
        return self._replace(ink=self.default_ink or self.ink)


def to_color(values: Floats) -> Color:
    red, green, blue = values.tolist()
    return red, green, blue
