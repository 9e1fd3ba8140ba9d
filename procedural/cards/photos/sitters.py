"""Sitter: one of the user's own people, as the art of a court or a joker receives them."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pixeltools import Paint
from procedural.boxes import Box

# In head coordinates: the origin is midway between the eyes, and y runs down.
CHIN = 88
OVAL = Box(-76, -84, 152, 188)
"""Around the oval that shows the photo."""
PAINTED = Box(-95, -105, 190, 220)
"""Where a sitter's paint is sure to be opaque."""


@dataclass(frozen=True)
class Sitter:
    name: str = ""
    """For the ribbon. Without one, there is no ribbon."""
    paint: Paint | None = None
    """The photo, in head coordinates. Without one, the drawn face stays."""
    skin: str | None = None
    """The photo's typical skin colour as hex, for the drawn neck and hands. None if it is unknown or grey."""


class Sitting(NamedTuple):
    """A sitter, with the files and the warnings that their card passes on to the deck."""

    sitter: Sitter
    sources: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()
