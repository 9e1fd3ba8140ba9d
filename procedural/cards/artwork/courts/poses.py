"""Poses. The hand on our right holds a prop; the other one rests, greets, or holds a token."""

from typing import Literal, NamedTuple

from pixeltools.geometry import Affine, direction
from procedural.cards.artwork.easel import Easel

from .body import hands
from .body.arms import MIRROR, Arm, Sleeve, draw_cuff, draw_forearm, pointing
from .brush import Part
from .inks import Inks
from .props import tokens

_PROP_SIZE = 0.92


class Pose(NamedTuple):
    elbow: complex
    grip: complex
    tilt: float
    """Of the prop, in degrees."""
    free_elbow: complex
    free_wrist: complex
    gesture: Literal["resting", "greeting", "offering"]
    shoulder: complex = 162 + 180j

    @property
    def fist(self) -> Affine:
        """It closes from the side that the arm is on."""
        place = Affine(direction(self.tilt), 0, self.grip)
        return place.after(MIRROR) if place.inverse()(self.elbow).real < 0 else place

    @property
    def arms(self) -> tuple[Arm, Arm]:
        return (
            Arm(self.shoulder, self.elbow, self.fist(hands.FIST_WRIST)),
            Arm(-self.shoulder.conjugate(), self.free_elbow, self.free_wrist),
        )


_UPRIGHT = (212 + 292j, 306 + 150j, 0)
_SHOULDERED = (238 + 290j, 112 + 214j, 31)
_ON_THE_HEART = (-232 + 286j, -126 + 258j)
OATH = Pose(*_UPRIGHT, *_ON_THE_HEART, "resting")
GUARD = Pose(*_SHOULDERED, *_ON_THE_HEART, "resting")
GREETING = Pose(*_UPRIGHT, -212 + 292j, -280 + 204j, "greeting")
SALUTE = Pose(*_SHOULDERED, -212 + 292j, -280 + 204j, "greeting")
OFFERING = Pose(*_SHOULDERED, -208 + 292j, -278 + 214j, "offering")
ENTHRONED = Pose(*_UPRIGHT, -208 + 292j, -278 + 214j, "offering")
PLAYING = Pose(206 + 296j, 258 + 140j, 72, -232 + 286j, -128 + 256j, "resting")
JUGGLING = Pose(186 + 330j, 92 + 214j, 35, -182 + 318j, -244 + 208j, "greeting", shoulder=132 + 180j)
BRANDISHING = Pose(250 + 110j, 226 - 28j, 5, -204 + 306j, -104 + 290j, "resting", shoulder=124 + 168j)


def kept_close(pose: Pose) -> Pose:
    """With both hands before the body, to leave room for a jumbo index."""
    if pose == PLAYING:
        return pose._replace(elbow=236 + 292j, grip=188 + 126j, tilt=66)
    return GUARD._replace(tilt=19)


def upright(pose: Pose) -> Pose:
    """With the prop held straight, beside the body."""
    return pose._replace(elbow=OATH.elbow, grip=OATH.grip, tilt=OATH.tilt)


def draw_hands(
    easel: Easel, inks: Inks, pose: Pose, sleeve: Sleeve, prop: Part, token: Part = tokens.sign
) -> None:
    """With the forearms, and what they hold."""
    holding, free = pose.arms
    held, fist = easel.blank(), easel.blank()
    prop(held, inks)
    hands.fist(fist, inks)
    draw_forearm(easel, holding, sleeve)
    easel.add(held.scaled(_PROP_SIZE).transformed(Affine(direction(pose.tilt), 0, pose.grip)))
    easel.add(fist.transformed(pose.fist))
    draw_cuff(easel, inks, holding, sleeve)

    draw_forearm(easel, free, sleeve)
    easel.add(_free_hand(easel.blank(), inks, pose, token))
    draw_cuff(easel, inks, free, sleeve)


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
