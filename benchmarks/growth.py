"""Ten times the text, or the points of a line, should cost ten times as much at most."""

from collections.abc import Iterator

from .measuring import Row, peak_megabytes, python, race

_START = """import sys, numpy as np
from pixeltools import Picture, stroke
from procedural import paragraph, text
count, random = int(sys.argv[1]), np.random.default_rng(0)
words = "".join(random.choice(list("etaoinshrdlu   "), count))
picture = Picture(750, 1050)
"""
_SCRIPTS = {
    "a paragraph of {:,} characters": (4800, "paragraph(words, 0, 0, 750, 1050, size=40).draw(picture)"),
    "a line of {:,} characters": (4800, "picture.fill(text(words, 0, 500, 40), 'black')"),
    "a scribble through {:,} points": (
        1000,
        "picture.fill(stroke(random.random((count, 2)) * 750, 3), 'black')",
    ),
}


def rows() -> Iterator[Row]:
    for name, (count, script) in _SCRIPTS.items():
        large, small = (python(f"{_START}{script}.render()", str(own)) for own in (10 * count, count))
        name = name.format(10 * count).capitalize()
        yield Row(f"{name}: time / a tenth", *race(large, small, rounds=1), "s", 11)
        yield Row(f"{name}: memory / a tenth", peak_megabytes(large), peak_megabytes(small), "MB", 11)
