"""The four suits' pips, each about 100 high and centred on the origin."""

from procedural.art.ornaments import symmetric

PIPS = {
    "hearts": symmetric("M 0 -25 C 4 -39 13 -48 25 -48 C 39 -48 47 -37 47 -23 C 47 4 15 20 0 50"),
    "diamonds": symmetric("M 0 -54 Q 17 -24 41 0 Q 17 24 0 54"),
    "spades": symmetric(
        "M 0 -52 C 13 -27 45 -13 45 11 C 45 24 36 32 25 32 C 15 32 7 26 3.5 18 C 4.5 33 9 44 18 50 H 0"
    ),
    "clubs": symmetric(
        "M 0 -51 C 13 -51 22.5 -41 22.5 -29 C 22.5 -22 19.5 -17 14 -11.5 C 18 -13.5 22 -14.5 26 -14.5"
        "C 39 -14.5 48 -4 48 8.5 C 48 22 38 32 25.5 32 C 15 32 7 26 3.5 17 C 4.5 33 9 44 18 50 H 0"
    ),
}
