"""Expressions: what the eyes, brows and mouth do together, and how the head is held."""

from typing import NamedTuple

# The right eye and brow, around the pupil. An eye is its upper and lower lid, and a shut one has no lower.
EYES = {
    "open": ("M -15 3 C -10 -12 9 -13 16 1", "M -15 3 C -7 9 8 9 16 1"),
    "wide": ("M -15 2 C -12 -17 12 -17 16 1", "M -15 2 C -9 12 10 12 16 1"),
    "almond": ("M -15 4 C -8 -10 8 -12 18 -3", "M -15 4 C -5 8 10 7 18 -3"),
    "hooded": ("M -15 1 C -8 -5 8 -6 17 -1", "M -15 1 C -7 9 8 9 17 -1"),
    "keen": ("M -15 4 C -6 -5 6 -10 17 -4", "M -15 4 C -5 8 11 8 17 -4"),
    "merry": ("M -15 4 C -10 -13 10 -14 16 3", "M -15 4 C -6 3 7 2 16 3"),
    "laughing": ("M -14 4 C -7 -8 8 -8 16 3", ""),
    "downcast": ("M -15 0 C -7 9 8 9 17 -1", ""),
}
BROWS = {
    "arched": "M -17 -19 C -6 -30 12 -31 23 -17 C 11 -26 -5 -25 -17 -15 Z",
    "level": "M -18 -21 C -4 -25 12 -25 22 -17 C 10 -19 -4 -18 -18 -14 Z",
    "stern": "M -20 -14 C -6 -21 10 -32 25 -21 C 10 -22 -4 -14 -20 -7 Z",
    "raised": "M -17 -25 C -8 -39 14 -38 23 -21 C 12 -32 -5 -32 -17 -20 Z",
    "cocked": "M -17 -19 C -8 -26 2 -36 11 -37 L 24 -23 L 10 -31 C 2 -29 -8 -20 -17 -14 Z",
    "pleading": "M -18 -27 C -6 -28 10 -26 23 -15 C 8 -21 -6 -22 -19 -22 Z",
}


class Mouth(NamedTuple):
    half_width: float
    rise: tuple[float, float]
    """Of the left and the right corner."""
    gap: float = 0
    """Between the lips."""


class Expression(NamedTuple):
    eyes: tuple[str, str]
    """On our left and our right. A profile shows the right one, as it does of the brows."""
    brows: tuple[str, str]
    mouth: Mouth
    gaze: complex
    tilt: float
    """Of the head, in degrees."""


SERENE = Expression(("almond", "almond"), ("arched", "arched"), Mouth(19, (5, 5)), -2, 4)
STERN = Expression(("keen", "keen"), ("stern", "stern"), Mouth(18, (-3, -3)), 4, 2)
PROUD = Expression(("hooded", "hooded"), ("raised", "raised"), Mouth(15, (0, 2)), -4 + 2j, -6)
MERRY = Expression(("merry", "merry"), ("raised", "raised"), Mouth(24, (9, 9), 11), -1 - 1j, -5)
SLY = Expression(("hooded", "hooded"), ("level", "cocked"), Mouth(20, (0, 10)), -6 + 1j, 5)
COY = Expression(("almond", "almond"), ("arched", "raised"), Mouth(16, (7, 4)), -6, 7)
WISTFUL = Expression(("open", "open"), ("pleading", "pleading"), Mouth(19, (7, 7)), 4 - 3j, -6)
KINDLY = Expression(("merry", "merry"), ("arched", "arched"), Mouth(22, (8, 8), 6), 0, 5)
BOLD = Expression(("open", "open"), ("stern", "cocked"), Mouth(22, (3, 9), 7), 5, -3)
DEMURE = Expression(("downcast", "downcast"), ("arched", "arched"), Mouth(17, (6, 6)), 0, 7)
SINGING = Expression(("downcast", "downcast"), ("pleading", "pleading"), Mouth(12, (2, 2), 15), 0, -7)
WINKING = Expression(("laughing", "open"), ("level", "raised"), Mouth(24, (11, 6), 9), -2, 6)
LAUGHING = Expression(("laughing", "laughing"), ("raised", "raised"), Mouth(27, (11, 11), 18), 0, -7)
GLEEFUL = Expression(("wide", "wide"), ("raised", "raised"), Mouth(27, (11, 11), 16), 3 - 4j, -5)
IMPISH = Expression(("keen", "open"), ("stern", "cocked"), Mouth(28, (9, 14), 10), -5, 7)
