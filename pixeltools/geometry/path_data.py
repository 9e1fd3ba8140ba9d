"""SVG path data, read into cubic curves."""

import cmath
import math
import re
from functools import lru_cache

import numpy as np

from pixeltools.errors import PixeltoolsError

from .affine import FARTHEST, direction
from .curves import Curves

_NUMBER = r"[\s,]*([+-]?(?>\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?+)"
_FLAG = r"[\s,]*([01])"
_FORMS = {
    "M": "xy",
    "L": "xy",
    "H": "x",
    "V": "y",
    "C": "xyxyxy",
    "S": "xyxy",
    "Q": "xyxy",
    "T": "xy",
    "A": "xyaffxy",
    "Z": "",
}
_ARGUMENTS = {
    letter: re.compile("".join(_FLAG if kind == "f" else _NUMBER for kind in form))
    for letter, form in _FORMS.items()
}
_LETTER = re.compile(r"[\s,]*([A-Za-z])?")
_MIRRORS = {"S": ("C", "S"), "T": ("Q", "T")}  # The commands whose control point a smooth curve mirrors.
_WIDEST_ARC = 0.8  # radians, for one cubic curve

Cubic = tuple[complex, complex, complex, complex]


class Pen:
    """Collects curves. Fonts and path data both draw with it."""

    def __init__(self) -> None:
        self.at = self._start = 0j
        self._curves: list[Cubic] = []
        self._ends: list[int] = [0]
        self._closed: list[bool] = []

    def move(self, point: complex) -> None:
        self._finish(False)
        self.at = self._start = point

    def cubic(self, first: complex, second: complex, end: complex) -> None:
        self._curves.append((self.at, first, second, end))
        self.at = end

    def line(self, end: complex) -> None:
        third = (end - self.at) / 3
        self.cubic(self.at + third, end - third, end)

    def quadratic(self, control: complex, end: complex) -> None:
        self.cubic((self.at + 2 * control) / 3, (end + 2 * control) / 3, end)

    def arc(self, radii: complex, degrees: float, large: bool, clockwise: bool, end: complex) -> None:
        """Draw an elliptical arc as SVG's A command does, in cubic curves."""
        if end == self.at or not radii.real * radii.imag:
            self.line(end)
            return
        tilt, across, down = direction(degrees), abs(radii.real), abs(radii.imag)
        # Work where the ellipse is a unit circle and the chord's middle is the origin.
        chord = (end - self.at) / 2 / tilt
        half = complex(chord.real / across, chord.imag / down)
        growth = max(abs(half), 1)
        half, across, down = half / growth, across * growth, down * growth
        centre = 1j * half / abs(half) * math.sqrt(max(1 - abs(half) ** 2, 0))
        sweep = 2 * math.asin(min(abs(half), 1))
        if large:
            centre, sweep = -centre, 2 * math.pi - sweep
        if not clockwise:
            centre, sweep = -centre, -sweep
        middle = (self.at + end) / 2

        def placed(point: complex) -> complex:
            point += centre
            return middle + tilt * complex(point.real * across, point.imag * down)

        pieces = math.ceil(abs(sweep) / _WIDEST_ARC)
        handle, spoke = 4j / 3 * math.tan(sweep / pieces / 4), -half - centre
        for piece in range(1, pieces + 1):
            last, spoke = spoke, spoke * cmath.rect(1, sweep / pieces)
            reached = end if piece == pieces else placed(spoke)
            self.cubic(placed(last * (1 + handle)), placed(spoke * (1 - handle)), reached)

    def close(self) -> None:
        if len(self._curves) == self._ends[-1]:
            self.line(self.at)  # A closed point strokes as a dot.
        self._finish(True)
        self.at = self._start

    def _finish(self, closed: bool) -> None:
        if len(self._curves) > self._ends[-1]:
            self.line(self.at)
            self._ends.append(len(self._curves))
            self._closed.append(closed)

    def curves(self) -> Curves:
        self._finish(False)
        return Curves(
            np.array(self._curves, complex).reshape(-1, 4),
            np.diff(self._ends).astype(np.intp),
            np.array(self._closed, bool),
        )


@lru_cache(maxsize=512)
def parse_path(data: str) -> Curves:
    pen, at, command, previous, control = Pen(), 0, "", "", 0j
    data = data.rstrip()
    while at < len(data) or not command:
        written = _LETTER.match(data, at)
        assert written
        if written[1] and written[1].upper() not in _FORMS:
            raise _malformed(data, written.start(1), f"{written[1]!r} is not a command")
        if not command and written[1] not in ("M", "m"):
            raise _malformed(data, at, "it must start with M")
        if not written[1] and command in "Zz":
            raise _malformed(data, at, "a command must follow Z")
        command = written[1] or {"M": "L", "m": "l"}.get(command, command)
        letter = command.upper()
        if not (found := _ARGUMENTS[letter].match(data, written.end())):
            raise _malformed(data, at, f"{command} needs {len(_FORMS[letter])} numbers")
        values = [float(text) for text in found.groups()]
        if values and max(map(abs, values)) > FARTHEST:
            raise _malformed(data, at, "a number is too large")
        mirrored = 2 * pen.at - control if previous in _MIRRORS.get(letter, ()) else pen.at
        control = _draw(pen, letter, values, pen.at if command.islower() else 0j, mirrored)
        at, previous = found.end(), letter
    return pen.curves()


def _draw(pen: Pen, letter: str, values: list[float], origin: complex, mirrored: complex) -> complex:
    """Draw one command. Return its last control point, which a smooth curve after it mirrors."""
    points = [origin + complex(x, y) for x, y in zip(values[::2], values[1::2], strict=False)]
    if letter in "ST":
        points.insert(0, mirrored)
    match letter:
        case "M":
            pen.move(*points)
        case "L":
            pen.line(*points)
        case "H":
            pen.line(complex(origin.real + values[0], pen.at.imag))
        case "V":
            pen.line(complex(pen.at.real, origin.imag + values[0]))
        case "C" | "S":
            pen.cubic(*points)
        case "Q" | "T":
            pen.quadratic(*points)
        case "A":
            across, down, degrees, large, clockwise, x, y = values
            pen.arc(complex(across, down), degrees, bool(large), bool(clockwise), origin + complex(x, y))
        case "Z":
            pen.close()
    return points[-2] if letter in "CSQT" else pen.at


def _malformed(data: str, at: int, cause: str) -> PixeltoolsError:
    return PixeltoolsError(
        f"the path data is malformed at character {at + 1} ({data[at : at + 16].strip()!r}): {cause}."
    )
