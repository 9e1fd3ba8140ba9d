"""Poses. The hand on our right holds a prop; the other one rests, greets, or holds a token."""

from typing import Literal, NamedTuple

from pixeltools.geometry import Affine, direction
from procedural.cards.artwork.easel import Easel

from .body import hands
from .body.arms import MIRROR, Arm, Sleeve, draw_cuff, draw_forearm, pointing
from .contours import Part
from .inks import Inks
from .props import jacks

_PROP_SIZE, _SHOULDER = 0.92, 134 + 180j


class Pose(NamedTuple):
    elbow: complex
    grip: complex
    tilt: float
    """Of the prop, in degrees."""
    free_elbow: complex
    free_wrist: complex
    gesture: Literal["resting", "greeting", "offering"]

    @property
    def fist(self) -> Affine:
        """The transform that places the fist, which closes from the side that the arm is on."""
        place = Affine(direction(self.tilt), 0, self.grip)
        return place.after(MIRROR) if place.inverse()(self.elbow).real < 0 else place

    @property
    def arms(self) -> tuple[Arm, Arm]:
        return (
            Arm(_SHOULDER, self.elbow, self.fist(hands.FIST_WRIST)),
            Arm(-_SHOULDER.conjugate(), self.free_elbow, self.free_wrist),
        )


_UPRIGHT = (218 + 322j, 312 + 136j, 0)
_SHOULDERED = (244 + 314j, 98 + 226j, 31)
_ON_THE_HEART = (-244 + 296j, -104 + 262j)
_RAISED, _HELD_OUT = (-222 + 314j, -294 + 178j), (-194 + 316j, -298 + 206j)
OATH = Pose(*_UPRIGHT, *_ON_THE_HEART, "resting")
GUARD = Pose(*_SHOULDERED, *_ON_THE_HEART, "resting")
GREETING = Pose(*_UPRIGHT, *_RAISED, "greeting")
SALUTE = Pose(*_SHOULDERED, *_RAISED, "greeting")
OFFERING = Pose(*_SHOULDERED, *_HELD_OUT, "offering")
ENTHRONED = Pose(*_UPRIGHT, *_HELD_OUT, "offering")
PLAYING = Pose(214 + 318j, 252 + 134j, 68, -246 + 292j, -104 + 270j, "resting")


def kept_close(pose: Pose, prop: Part) -> Pose:
    """Return a pose with both hands before the body, which leaves room for a jumbo index."""
    close = GUARD._replace(elbow=230 + 318j, free_elbow=-222 + 308j, free_wrist=-92 + 262j, tilt=23)
    if prop is jacks.bow:  # Held lower, it would cross the sash.
        return close._replace(elbow=240 + 316j, grip=186 + 134j, tilt=6)
    return close._replace(grip=186 + 130j, tilt=64) if pose == PLAYING else close


def upright(pose: Pose) -> Pose:
    """Return the pose with its prop held straight, beside the body."""
    return pose._replace(elbow=OATH.elbow, grip=OATH.grip, tilt=OATH.tilt)


def draw_hands(easel: Easel, inks: Inks, pose: Pose, sleeve: Sleeve, prop: Part, token: Part) -> None:
    """Draw both forearms and hands, and what they hold."""
    holding, free = pose.arms
    held, fist = easel.blank(), easel.blank()
    prop(held, inks)
    hands.fist(fist, inks)
    draw_forearm(easel, holding, sleeve)
    easel.add(held.scaled(_PROP_SIZE).transformed(Affine(direction(pose.tilt), 0, pose.grip)))
    easel.add(fist.transformed(pose.fist))
    draw_cuff(easel, inks, holding, sleeve.cuff)

    draw_forearm(easel, free, sleeve)
    easel.add(_free_hand(easel.blank(), inks, pose, token))
    draw_cuff(easel, inks, free, sleeve.cuff)


def _free_hand(hand: Easel, inks: Inks, pose: Pose, token: Part) -> Easel:
    along = pointing(pose.free_elbow, pose.free_wrist, at=pose.free_wrist)
    if pose.gesture == "resting":
        hands.flat(hand, inks)
        return hand.mirrored().rotated(-12).transformed(along)
    if pose.gesture == "greeting":
        hands.raised(hand, inks)
        return hand.rotated(24).transformed(along)
    offered = hand.blank()
    token(offered, inks)
    hand.add(offered.moved(-26, -42))
    hands.cupped(hand, inks)
    return hand.moved(pose.free_wrist.real - 2, pose.free_wrist.imag)
