"""Hands. Each but the fist has its wrist at the origin, points up, and has its thumb on the right."""

from functools import lru_cache

from pixeltools import Region, path, stroke
from procedural.cards.artwork.courts.inks import Inks
from procedural.cards.artwork.easel import Easel

_FINGER = 12
FIST_WRIST = 40 + 40j
"""From the middle of the fist."""


@lru_cache(maxsize=32)
def _silhouette(palm: str, fingers: str, contour: float) -> tuple[Region, Region]:
    """Return a hand's region with its contour, and without it."""
    body, digits = path(palm), path(fingers)
    return stroke(body, contour) | stroke(digits, _FINGER + contour), body | stroke(digits, _FINGER)


def _hand(easel: Easel, inks: Inks, palm: str, fingers: str, creases: str = "") -> None:
    """Draw a hand. The contour lies behind the skin, so it shows only around it and between the fingers."""
    outer, inner = _silhouette(palm, fingers, 1.7 * easel.weight)
    easel.fill(outer, inks.line)
    easel.fill(inner, inks.skin)
    if creases:
        easel.detail(path(creases))


def flat(easel: Easel, inks: Inks) -> None:
    """Draw a hand from the back, as it lies on the breast."""
    _hand(
        easel,
        inks,
        "M -17 12 C -17 -10 -26 -26 -27 -54 L 0 -62 L 27 -60 L 28 -40 L 37 -42 C 32 -24 18 -14 17 12 Z",
        "M -21 -50 Q -24 -68 -25 -84 M -7 -54 Q -8 -78 -8 -100 M 7 -56 Q 7 -80 6 -106 M 21 -54 Q 23 -76 22 -98"
        "M 18 -20 Q 36 -34 42 -60",
    )


def raised(easel: Easel, inks: Inks) -> None:
    """Draw an open hand, with its palm toward us."""
    _hand(
        easel,
        inks,
        "M -17 12 C -17 -8 -27 -22 -28 -50 L -4 -62 L 25 -60 L 28 -40 L 37 -40 C 32 -22 18 -12 17 12 Z",
        "M -22 -48 Q -29 -66 -33 -80 M -9 -54 Q -13 -78 -15 -98 M 5 -56 Q 5 -80 4 -105 M 19 -54 Q 23 -76 23 -98"
        "M 18 -18 Q 38 -30 46 -54",
        "M 18 -40 Q 4 -32 4 -14 M -18 -42 Q -4 -48 10 -48",
    )


def cupped(easel: Easel, inks: Inks) -> None:
    """Draw a hand under something that rests at (−28, −52), with the fingers to the left."""
    _hand(
        easel,
        inks,
        "M -19 12 C -20 0 -28 -8 -44 -20 L -50 -44 L 14 -46 C 24 -30 18 -10 17 12 Z",
        "M -34 -20 Q -62 -32 -76 -58 M -30 -36 Q -52 -42 -59 -64 M 12 -26 Q 18 -48 8 -68",
        "M 4 -40 Q 2 -26 -8 -18",
    )


def fist(easel: Easel, inks: Inks) -> None:
    """Draw a fist around an upright shaft at the origin, from the right. The fingers come round toward us."""
    _hand(
        easel,
        inks,
        "M 4 -30 C 30 -44 44 -22 44 2 L 58 28 L 30 54 C 24 42 14 38 0 35 Z",
        "M 20 -17 H -18 M 20 -2.4 H -21 M 20 12.2 H -19 M 20 26.8 H -13 M 30 -24 Q 18 -40 -4 -33",
    )
    tips = "M -18 -9.7 H 6 M -20 4.9 H 10 q 7 -1 6 -8 M -18 19.5 H 10 q 7 -1 6 -8 M -10 34.5 H 6 q 8 -1 7 -9"
    easel.detail(path(f"{tips} M -8 -25.4 Q 12 -28 19 -16"), weight=0.62)
    easel.detail(path("M 25 -6 Q 24 14 36 24"), weight=0.45)
