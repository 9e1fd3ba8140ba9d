"""A head: hair, face, beard and headgear, put together for one view."""

from typing import NamedTuple

from pixeltools import Paint, ellipse, rect
from pixeltools.geometry import Affine, direction
from procedural.cards.artwork.courts.contours import Part, draw_cord
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

from .arms import MIRROR
from .beards import Beard, draw_beard, draw_beard_in_profile
from .faces import THREE_QUARTER_SHIFT, Features, View, draw_face, draw_neck
from .hair import Hair
from .turning import turned

_FACE_RADIUS, _HAT_RADIUS = 66, 96
_PIVOT = 60j
_PORTRAIT = ellipse(0, 10, 74, 92)
_PORTRAIT_ZOOM, _PORTRAIT_DROP = 1.12, 24  # A photo needs more room than a drawing, and has no neck to show.


class CourtHead(NamedTuple):
    face: Features
    hair_color: str
    hair: Hair
    headgear: Part
    view: View = "front"
    looks_left: bool = False
    beard: Beard | None = None


class HeadLayers(NamedTuple):
    nape: Easel
    """Behind the neck."""
    neck: Easel
    falling: Easel
    """Over the shoulders, and behind the face."""
    face: Easel


def head_layers(easel: Easel, inks: Inks, head: CourtHead, makeup: Part | None = None) -> HeadLayers:
    """Draw a head in its view, as separate layers between which the robe and the collar go."""
    nape, neck, behind, over, beard, headgear, face = (easel.blank() for _ in range(7))
    draw_neck(neck, inks, head.view)
    head.headgear(headgear, inks)
    if head.view == "profile":
        head.hair.profile(behind, over, inks)
        if head.beard:
            draw_beard_in_profile(beard, inks, head.beard)
        headgear = turned(headgear, 24, _HAT_RADIUS).rotated(-7).moved(-3, -2)
    else:
        head.hair.front(behind, over, inks)
        if head.hair.nape:
            nape.shape(rect(-66, 0, 132, head.hair.nape), inks.hair)
        if head.beard:
            draw_beard(beard, inks, head.beard)
    if head.view == "three-quarter":
        nape, behind = nape.moved(-7, 0), behind.moved(-7, 0)
        over = turned(over, THREE_QUARTER_SHIFT - 2, _FACE_RADIUS).moved(-2, 0)
        beard = turned(beard, THREE_QUARTER_SHIFT + 4, _FACE_RADIUS).scaled(0.94, 1)
        headgear = turned(headgear, 16, _HAT_RADIUS).rotated(-2).moved(-1, 0)

    draw_face(face, inks, head.face, head.view)
    if makeup:
        makeup(face, inks)
    for layer in (beard, over, headgear):
        face.add(layer)
    facing = MIRROR if head.looks_left else Affine()
    tilted = facing.after(Affine(direction(head.face.expression.tilt)).about(_PIVOT))
    return HeadLayers(
        nape.transformed(tilted),
        neck.transformed(facing),
        behind.transformed(tilted),
        face.transformed(tilted),
    )


def portrait_layers(easel: Easel, inks: Inks, head: CourtHead, photo: Paint) -> HeadLayers:
    """Draw a head with a photo in a golden oval, in place of the face and hair."""
    neck, face = easel.blank(), easel.blank()
    draw_neck(neck, inks, "front")
    face.fill(_PORTRAIT, photo)
    draw_cord(face, _PORTRAIT, 5, inks.gold, 0.6)
    crown = easel.blank()
    head.headgear(crown, inks)
    face.add(crown.scaled(-1 if head.looks_left else 1, 1).moved(0, -2))
    return HeadLayers(
        easel.blank(), neck, easel.blank(), face.scaled(_PORTRAIT_ZOOM).moved(0, _PORTRAIT_DROP)
    )
