"""Letters and figures as a child learns to write them: one even line, a plain a and g, an I with bars."""

from pixeltools import Region, path, stroke, union
from procedural.cards.artwork.easel import Design
from procedural.cards.artwork.labels import CAP_HEIGHT
from procedural.typography.families import SHIPPED_FONTS, FontNames, font_names
from procedural.typography.shaping import shape_line

# The baseline is at 0, and the pen is this far from it at the top of a capital and of an x, and at the foot of a p.
CAPITAL, WAIST, TAIL = -100, -56, 40
PEN = 14
GAP = 12

_BOWL_LEFT = "M 52 -28 A 26 28 0 0 0 0 -28 A 26 28 0 0 0 52 -28"
_BIG_O = "M 0 -50 A 46 50 0 0 1 92 -50 A 46 50 0 0 1 0 -50"
_BIG_P = "M 0 0 V -100 H 28 A 28 28 0 0 1 28 -44 H 0"
_STROKES = {
    "A": "M 0 0 L 39 -100 L 78 0 M 13 -31 H 65",
    "B": "M 0 0 V -100 H 28 A 23 23 0 0 1 28 -54 H 0 H 33 A 27 27 0 0 1 33 0 Z",
    "C": "M 80 -86 A 47 50 0 1 0 80 -14",
    "D": "M 0 0 V -100 H 24 A 48 50 0 0 1 24 0 Z",
    "E": "M 56 -100 H 0 V 0 H 56 M 0 -52 H 48",
    "F": "M 56 -100 H 0 V 0 M 0 -52 H 48",
    "G": "M 79 -87 A 47 50 0 1 0 93 -44 H 56",
    "H": "M 0 0 V -100 M 68 0 V -100 M 0 -52 H 68",
    "I": "M 0 -100 H 48 M 24 -100 V 0 M 0 0 H 48",
    "J": "M 22 -100 H 52 V -27 A 26 27 0 0 1 0 -25",
    "K": "M 0 0 V -100 M 60 -100 L 2 -42 M 20 -59 L 64 0",
    "L": "M 0 -100 V 0 H 56",
    "M": "M 0 0 V -100 L 44 -32 L 88 -100 V 0",
    "N": "M 0 0 V -100 L 70 0 V -100",
    "O": _BIG_O,
    "P": _BIG_P,
    "Q": f"{_BIG_O} M 56 -32 L 92 3",
    "R": f"{_BIG_P} M 26 -44 L 60 0",
    "S": "M 58 -88 C 44 -107 3 -104 3 -75 C 3 -46 62 -58 62 -26 C 62 5 14 7 0 -14",
    "T": "M 0 -100 H 76 M 38 -100 V 0",
    "U": "M 0 -100 V -35 A 35 35 0 0 0 70 -35 V -100",
    "V": "M 0 -100 L 39 0 L 78 -100",
    "W": "M 0 -100 L 27 0 L 56 -84 L 85 0 L 112 -100",
    "X": "M 0 -100 L 70 0 M 70 -100 L 0 0",
    "Y": "M 0 -100 L 36 -46 L 72 -100 M 36 -46 V 0",
    "Z": "M 2 -100 H 68 L 0 0 H 70",
    "a": f"{_BOWL_LEFT} M 52 -56 V 0",
    "b": f"{_BOWL_LEFT} M 0 -100 V 0",
    "c": "M 47 -48 A 28 28 0 1 0 47 -8",
    "d": f"{_BOWL_LEFT} M 52 -100 V 0",
    "e": "M 1 -29 H 53 C 53 -65 0 -65 0 -28 C 0 2 34 6 48 -7",
    "f": "M 44 -97 C 30 -104 15 -98 15 -78 V 0 M 0 -56 H 38",
    "g": f"{_BOWL_LEFT} M 52 -56 V 14 C 52 44 16 45 4 31",
    "h": "M 0 -100 V 0 M 0 -30 C 0 -63 48 -66 48 -32 V 0",
    "i": "M 0 -56 V 0 M -1 -84 a 1 1 0 0 1 2 0 a 1 1 0 0 1 -2 0",
    "j": "M 26 -56 V 20 C 26 40 10 43 0 38 M 25 -84 a 1 1 0 0 1 2 0 a 1 1 0 0 1 -2 0",
    "k": "M 0 -100 V 0 M 40 -56 L 2 -22 M 16 -33 L 44 0",
    "l": "M 0 -100 V -20 C 0 -2 12 2 23 -2",
    "m": "M 0 -56 V 0 M 0 -32 C 0 -63 40 -65 40 -34 V 0 M 40 -32 C 40 -63 80 -65 80 -34 V 0",
    "n": "M 0 -56 V 0 M 0 -30 C 0 -63 48 -66 48 -32 V 0",
    "o": "M 0 -28 A 28 28 0 0 1 56 -28 A 28 28 0 0 1 0 -28",
    "p": f"{_BOWL_LEFT} M 0 -56 V 40",
    "q": f"{_BOWL_LEFT} M 52 -56 V 26 C 52 42 64 43 72 35",
    "r": "M 0 -56 V 0 M 0 -28 C 2 -54 22 -61 36 -53",
    "s": "M 39 -50 C 28 -60 2 -58 2 -42 C 2 -25 41 -32 41 -14 C 41 3 11 4 0 -7",
    "t": "M 15 -84 V -20 C 15 -1 29 2 40 -3 M 0 -56 H 38",
    "u": "M 48 0 V -56 M 48 -26 C 48 7 0 10 0 -24 V -56",
    "v": "M 0 -56 L 25 0 L 50 -56",
    "w": "M 0 -56 L 20 0 L 41 -50 L 62 0 L 82 -56",
    "x": "M 0 -56 L 48 0 M 48 -56 L 0 0",
    "y": "M 0 -56 L 27 0 M 52 -56 L 10 40",
    "z": "M 1 -56 H 45 L 0 0 H 46",
    "0": "M 0 -50 C 0 -117 60 -117 60 -50 C 60 17 0 17 0 -50",
    "1": "M 0 -82 L 24 -100 V 0",
    "2": "M 2 -80 C 8 -108 56 -106 56 -74 C 56 -52 24 -30 0 0 H 58",
    "3": "M 3 -88 C 16 -107 53 -103 53 -77 C 53 -60 38 -54 24 -54 C 42 -54 57 -46 57 -28 C 57 5 12 7 0 -14",
    "4": "M 48 0 V -100 L 0 -28 H 64",
    "5": "M 52 -100 H 9 L 5 -56 C 26 -70 58 -60 58 -32 C 58 4 14 7 0 -12",
    "6": "M 48 -97 C 18 -108 0 -78 0 -34 C 0 11 58 11 58 -31 C 58 -70 6 -72 0 -34",
    "7": "M 0 -100 H 58 L 18 0",
    "8": "M 29 -55 A 24 22.5 0 0 1 29 -100 A 24 22.5 0 0 1 29 -55 A 29 27.5 0 0 1 29 0 A 29 27.5 0 0 1 29 -55",
    "9": "M 10 -3 C 40 8 58 -22 58 -66 C 58 -111 0 -111 0 -69 C 0 -30 52 -28 58 -66",
    "-": "M 0 -28 H 22",
    "+": "M 0 -48 H 44 M 22 -70 V -26",
}


def own_font(design: Design) -> FontNames | None:
    """Return the user's font, or None. A theme's shipped fonts are for grown-ups, and are passed over."""
    font = design.theme.title_font
    return None if font_names(font)[0] in SHIPPED_FONTS else font


def without_ligatures(word: str) -> str:
    """Keep each f apart from the next letter, as a child looks for the dot on the i of fish."""
    return word.replace("f", "f\u200c")


def handwritten(characters: str, design: Design) -> Region:
    """Return characters as a region, centred on x = 0, with the pen on the baseline."""
    ink: Region
    if font := own_font(design):
        shaped = shape_line(without_ligatures(characters), font)
        ink = shaped.region().scaled((PEN - CAPITAL) / CAP_HEIGHT).moved(0, PEN / 2)
    else:
        signs, x = [], 0.0
        for character in characters:
            line = path(_STROKES[character])
            signs.append(stroke(line.moved(x, 0), PEN))
            x = signs[-1].bounds[2] + GAP + PEN / 2
        ink = union(signs)
    left, _, right, _ = ink.bounds
    return ink.moved(-(left + right) / 2, 0)
