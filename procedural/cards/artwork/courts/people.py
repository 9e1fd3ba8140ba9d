"""Person: all that makes one court card differ from another."""

from typing import NamedTuple

from .backdrops import Backdrop
from .body.heads import CourtHead
from .contours import Part
from .costume.cloth import Dyes
from .costume.robes import Robe
from .costume.sashes import Sash
from .poses import Pose


class Costume(NamedTuple):
    robe: Robe
    weaves: tuple[str, str, str]
    """Of the robe, of what shows under it, and of the sleeves."""
    dyes: Dyes
    cuff: str
    puffed: bool = False
    collar: Part | None = None
    """Around the neck."""
    standing_collar: Part | None = None
    """Behind the head."""


class Person(NamedTuple):
    head: CourtHead
    costume: Costume
    pose: Pose
    prop: Part
    token: Part
    """For a pose that offers something."""
    backdrop: Backdrop
    sash: Sash
