"""A jester's body, in a parti-coloured suit."""

from pixeltools import circle, path, stroke
from pixeltools.drawing import Shape
from pixeltools.geometry import Affine, direction
from procedural.art.ornaments import symmetric
from procedural.cards.artwork.courts.body import hands
from procedural.cards.artwork.courts.body.arms import MIRROR, Arm, at_each, draw_cuff, pointing
from procedural.cards.artwork.courts.contours import draw_cord, draw_striped
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel, Fill

from .skeleton import Limb

# Each bone's radius at its start, at its muscle and at its end.
_ARM, _LEG = ((36, 38, 27), (27, 33, 20)), ((46, 52, 28), (28, 42, 15))
_HALF_TRUNK = path("M 0 110 C 50 108 84 118 106 138 C 122 210 76 270 70 336 H 0 Z")
_SHOE = path(
    "M -17 -8 C -18 10 -30 26 -24 44 C 10 50 50 52 84 40 C 116 28 126 -6 104 -22"
    "C 108 0 92 16 68 16 C 44 16 22 8 17 -8 Z"
)
_SHOE_TRIM = symmetric("M 0 -20 L 22 -24 L 34 8 L 12 -2 L 0 16") + circle(100, -28, 11)
_GARTER = symmetric("M 0 -44 Q 18 -44 33 -40 L 32 -28 Q 18 -32 0 -32")
_HAND_SIZE = 0.9


def _bone(start: complex, end: complex, radii: tuple[float, float, float]) -> Shape:
    length, (first, muscle, last) = abs(end - start), radii
    side = f"C {muscle} {-0.3 * length} {last + 2} {-0.6 * length} {last} {-length}"
    outline = f"M 0 {first} A {first} {first} 0 0 0 {first} 0 {side} A {last} {last} 0 0 0 0 {-length - last}"
    return symmetric(outline).transformed(pointing(start, end, at=start))


def _limb(easel: Easel, limb: Limb, radii: tuple[tuple[float, float, float], ...], cloth: Fill) -> None:
    """Draw an arm or a leg. Its contour lies behind the cloth, so that none crosses the joint."""
    upper, lower = _bone(limb.root, limb.joint, radii[0]), _bone(limb.joint, limb.tip, radii[1])
    easel.line(upper + lower, weight=2)
    easel.fill(upper + lower, cloth)
    is_folded = ((limb.tip - limb.joint) / (limb.joint - limb.root)).real < 0
    if is_folded and not easel.small:
        easel.fill(stroke(lower, easel.weight) - circle(limb.joint.real, limb.joint.imag, 44), easel.ink)


def _ankle(leg: Limb) -> Affine:
    """Return the transform that puts a shoe on a leg, with its sole away from the shin."""
    toes = direction(leg.bend.end)
    is_mirrored = (toes / (leg.tip - leg.joint)).imag > 0
    return Affine(0, toes, leg.tip) if is_mirrored else Affine(toes, 0, leg.tip)


def draw_legs(easel: Easel, inks: Inks, legs: list[Limb], cloth: Fill) -> None:
    for leg, hose, leather in zip(legs, (inks.deep, cloth), (inks.main, inks.deep), strict=True):
        _limb(easel, leg, _LEG, hose)
        easel.shape(_SHOE.transformed(_ankle(leg)), leather)
    garters = at_each(_GARTER, [pointing(leg.joint, leg.tip, at=leg.joint) for leg in legs])
    easel.shape(garters + at_each(_SHOE_TRIM, map(_ankle, legs)), inks.gold, 0.85)


def draw_tunic(easel: Easel, inks: Inks, cloths: tuple[Fill, Fill]) -> None:
    """Draw the trunk, with a belt and a skirt of points."""
    point = symmetric("M 0 76 H 20 C 34 116 26 156 0 198")
    easel.shape(point.around(2, 36).moved(0, 262), inks.light)
    easel.shape(point.around(3, 72).moved(0, 262), inks.main)
    easel.shape(_HALF_TRUNK.mirrored(), cloths[0])
    easel.shape(_HALF_TRUNK, cloths[1])
    belt = symmetric("M 0 326 Q 40 326 73 314 L 76 338 Q 40 352 0 352")
    easel.shape(belt + circle(0, 206, 10).around(5, 72).moved(0, 262), inks.gold, 0.85)
    if not easel.small:
        easel.shape(circle(0, 339, 19), inks.light, 0.8)
        easel.fill(inks.pip(22).moved(0, 339), inks.unwashed)


def draw_sleeves(easel: Easel, inks: Inks, arms: list[Limb]) -> None:
    """Draw both arms, each with a slashed puff over the shoulder."""
    for arm, cloth in zip(arms, (inks.deep, inks.main), strict=True):
        _limb(easel, arm, _ARM, cloth)
    left, right = path("M -2 40 C -56 40 -62 -30 -34 -62"), path("M 2 40 C 56 40 62 -30 34 -62")
    places = [pointing(arm.root, arm.joint, at=arm.root) for arm in arms]
    slashes = at_each(left.toward(right, 3), places)
    draw_striped(easel, at_each(left.joined(right), places), inks.light, slashes, inks.main, 12)
    if not easel.small:
        draw_cord(easel, at_each(path("M -33 -62 Q 0 -70 33 -62"), places), 9, inks.gold)


def draw_hand(easel: Easel, inks: Inks, arm: Limb, cuff: str) -> None:
    """Draw a hand and its cuff. An open hand has its thumb toward the head."""
    hand = easel.blank()
    if arm.bend.grasp == "fist":
        hands.fist(hand, inks)
        easel.add(hand.transformed(arm.fist))
    else:
        (hands.raised if arm.bend.grasp == "open" else hands.flat)(hand, inks)
        fingers = direction(arm.bend.end)
        place = Affine(1j * fingers * _HAND_SIZE, 0, arm.tip)
        easel.add(hand.transformed(place.after(MIRROR) if fingers.real > 0 else place))
    draw_cuff(easel, inks, Arm(arm.root, arm.joint, arm.tip), cuff)
