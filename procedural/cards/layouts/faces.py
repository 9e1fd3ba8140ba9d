"""One side of one card, as frozen values. Lengths are dots from the trim's top left."""

from typing import NamedTuple

from pixeltools import Shadow
from pixeltools.color import RGBA
from procedural.boxes import Box
from procedural.cards.artwork.easel import Design
from procedural.cards.photos.loading import PictureFile
from procedural.cards.photos.placing import MIDDLE
from procedural.cards.sizes import infer_bleed
from procedural.typography.marks import Span
from procedural.typography.paragraphs import ParagraphStyle


class GradientFill(NamedTuple):
    colors: tuple[RGBA, ...]
    angle: float | None
    """The way that it runs, or None from the centre outward."""


class PatternFill(NamedTuple):
    name: str
    size: float
    ink: RGBA
    paper: RGBA
    weight: float | None
    angle: float


Fill = RGBA | GradientFill | PatternFill


class Outline(NamedTuple):
    color: RGBA
    width: float


class SlotText(NamedTuple):
    spans: tuple[Span, ...]
    icons: tuple[tuple[str, PictureFile], ...]
    style: ParagraphStyle
    outline: Outline | None


class Slot(NamedTuple):
    """One box of a face and all that is drawn in it, with its cells filled in."""

    name: str
    box: Box
    inner: Box
    """Within the padding."""
    shape: str = "rect"
    radius: float = 0
    fill: Fill | None = None
    stroke: Outline | None = None
    dashes: tuple[float, ...] = ()
    """Of the stroke: the lengths of a dash, a gap, and so on."""
    shadow: Shadow | None = None
    color: RGBA = (0, 0, 0, 255)
    words: SlotText | None = None
    image: PictureFile | None = None
    fit: str = ""
    focus: tuple[float, float] | None = None
    zoom: float = 1
    repeat: int | None = None
    align: str = "center"
    valign: str = "middle"
    emblem: str = ""
    monogram: str = ""
    rotate: float = 0
    opacity: float = 1
    is_whole_piece: bool = False
    """Whether its shape is the piece's cut, so that it runs into the bleed."""


class CardFace(NamedTuple):
    """A side's slots, from the bottom up. Equal faces give equal pictures."""

    design: Design
    slots: tuple[Slot, ...]
    small_slots: tuple[Slot, ...] | None = None
    """For a rendering that is too small for detail, if that makes a difference."""
    cut: str = ""


def picture_face(
    design: Design, picture: PictureFile, bleed: float | None = None, *, is_turned: bool = False
) -> CardFace:
    """Make a face of one picture, which includes `bleed` dots of bleed, or by default what its shape suggests."""
    margin = infer_bleed(picture.read_info().size, design.size) if bleed is None else bleed
    box = Box(0, 0, *design.size).inset(-margin)
    image = picture._replace(is_card=True, is_turned=is_turned)
    return CardFace(design, (Slot("picture", box, box, image=image, fit="cover", focus=MIDDLE),))
