"""How large a box and each of its flaps must be. Lengths are mm."""

from typing import NamedTuple

from procedural.cards.sizes import MM, Size

BOARD = 0.3
"""The thickness of the card that the box is made of: about 250 g/m²."""
_SLACK = 1.5  # across and down, so that the cards slide
_STACK_SLACK, _STACK_SWELL = 1.0, 1.02  # Used cards no longer lie quite flat.
_MIN_DEPTH = 7.0  # A narrower side cannot be folded and glued by hand.


class CartonInterior(NamedTuple):
    """The space that is clear for the cards."""

    width: float
    height: float
    depth: float


def interior_for(card: Size, count: int, thickness: float) -> CartonInterior:
    depth = max(count * thickness * _STACK_SWELL + _STACK_SLACK, _MIN_DEPTH)
    return CartonInterior(card.width / MM + _SLACK, card.height / MM + _SLACK, depth)


class Carton(NamedTuple):
    """A box's size from fold to fold, and the sizes of its flaps."""

    width: float
    height: float
    depth: float

    @staticmethod
    def around(interior: CartonInterior) -> "Carton":
        """Size a box for an interior. Half of each wall lies within its folds, and so does all that lines it."""
        walls, glue_tabs, dust_flaps, tucks = BOARD, 2 * BOARD, 2 * BOARD, 2 * BOARD
        width, height, depth = interior
        return Carton(width + walls + glue_tabs, height + walls + dust_flaps, depth + walls + tucks)

    @property
    def lid(self) -> float:
        """The lid's length from its hinge to the tuck's fold, which lies inside the far wall."""
        return self.depth - BOARD

    @property
    def tuck(self) -> float:
        return min(max(self.height / 6, 10), 18)

    @property
    def slit(self) -> float:
        return min(self.width / 8, 6)

    @property
    def dust_flap(self) -> float:
        """A dust flap's length, short enough that two never meet."""
        return min(max(0.7 * self.depth, 10), 25, 0.45 * self.width)

    @property
    def glue_tab(self) -> float:
        """The glue tab's width. It lies against a side, and stops short of the next fold."""
        return min(self.depth - 1, 12)

    @property
    def notch(self) -> float:
        """The thumb notch's depth. The tuck reaches well past it."""
        return min(0.42 * self.tuck, self.width / 8)
