"""A jester's joints. A pose gives only angles, so limbs start at the shoulder or hip and keep their length."""

from typing import Literal, NamedTuple

from pixeltools.geometry import Affine, direction
from procedural.cards.artwork.courts.body.arms import MIRROR
from procedural.cards.artwork.courts.body.hands import FIST_WRIST

# On the trunk, whose origin is between the eyes.
_SHOULDER, _HIP, _PELVIS = 92 + 168j, 42 + 384j, 380j
_ARM_BONES, _LEG_BONES = (146, 132), (196, 186)

Grasp = Literal["fist", "open", "flat"]


class Bend(NamedTuple):
    """Where a limb's two bones point, in degrees clockwise from the right."""

    upper: float
    lower: float
    end: float
    """The same for the fingers, the toes, or the stick in a fist."""
    grasp: Grasp = "open"


class Limb(NamedTuple):
    root: complex
    joint: complex
    tip: complex
    bend: Bend

    @property
    def fist(self) -> Affine:
        """The transform that places a fist, which closes from the side that the arm is on."""
        turn = Affine(direction(self.bend.end + 90))
        if turn.inverse()(self.joint - self.tip).real < 0:
            turn = turn.after(MIRROR)
        return Affine(shift=self.tip - turn(FIST_WRIST)).after(turn)

    @property
    def grip(self) -> Affine:
        """The transform that puts an upright stick in the fist."""
        return Affine(direction(self.bend.end + 90), 0, self.fist(0j))


class Stance(NamedTuple):
    """Each pair is our left, then our right."""

    pelvis: complex
    lean: float
    arm_bends: tuple[Bend, Bend]
    leg_bends: tuple[Bend, ...] = ()

    @property
    def trunk(self) -> Affine:
        turn = direction(self.lean)
        return Affine(turn, 0, self.pelvis - turn * _PELVIS)

    @property
    def arms(self) -> list[Limb]:
        return self._limbs(_SHOULDER, _ARM_BONES, self.arm_bends)

    @property
    def legs(self) -> list[Limb]:
        return self._limbs(_HIP, _LEG_BONES, self.leg_bends)

    def _limbs(self, right: complex, bones: tuple[float, float], bends: tuple[Bend, ...]) -> list[Limb]:
        limbs = []
        for place, bend in zip((-right.conjugate(), right), bends, strict=False):
            root = self.trunk(place)
            joint = root + bones[0] * direction(bend.upper)
            limbs.append(Limb(root, joint, joint + bones[1] * direction(bend.lower), bend))
        return limbs
