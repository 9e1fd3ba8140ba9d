"""Moving, scaling, rotating and mirroring."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from ..arrays import Array
from ..errors import PixeltoolsError

Points = TypeVar("Points", complex, Array)
Result = TypeVar("Result")
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_FARTHEST = 1e9
EVERYWHERE: Bounds = (-math.inf, -math.inf, math.inf, math.inf)
NOWHERE: Bounds = (math.inf, math.inf, -math.inf, -math.inf)


def check_numbers(**numbers: float) -> None:
    for name, value in numbers.items():
        if isinstance(value, str) or not hasattr(value, "__float__") or not abs(value) <= _FARTHEST:
            raise PixeltoolsError(f"{name} must be a finite number within ±{_FARTHEST:g}, not {value!r}.")


def check_sizes(**sizes: float) -> None:
    check_numbers(**sizes)
    for name, value in sizes.items():
        if value < 0:
            raise PixeltoolsError(f"{name} cannot be negative, and is {value}.")


def to_complex(point: Sequence[float], name: str = "a point") -> complex:
    if not hasattr(point, "__len__") or len(point) != 2:
        raise PixeltoolsError(f"{name} is two numbers, (x, y), not {point!r}.")
    check_numbers(x=point[0], y=point[1])
    return complex(point[0], point[1])


def direction(degrees: float) -> complex:
    """A unit step, clockwise on screen from the x axis. Quarter turns are exact."""
    return (1, 1j, -1, -1j)[int(degrees // 90) % 4] * cmath.rect(1, math.radians(degrees % 90))


class Affine(NamedTuple):
    """z → turn·z + flip·conj(z) + shift"""

    turn: complex = 1
    flip: complex = 0
    shift: complex = 0

    def __call__(self, points: Points) -> Points:
        moved = points * self.turn + self.shift
        return moved + points.conjugate() * self.flip if self.flip else moved

    def after(self, first: "Affine") -> "Affine":
        return Affine(
            self.turn * first.turn + self.flip * first.flip.conjugate(),
            self.turn * first.flip + self.flip * first.turn.conjugate(),
            self(first.shift),
        )

    def inverse(self) -> "Affine":
        determinant = abs(self.turn) ** 2 - abs(self.flip) ** 2
        linear = Affine(self.turn.conjugate() / determinant, -self.flip / determinant)
        return linear._replace(shift=-linear(self.shift))

    def about(self, centre: complex) -> "Affine":
        return self._replace(shift=centre - self(centre))

    @property
    def stretch(self) -> float:
        """The most that any length is multiplied by."""
        return abs(self.turn) + abs(self.flip)

    def bounds(self, box: Bounds) -> Bounds:
        left, top, right, bottom = box
        if left > right or top > bottom:
            return NOWHERE
        if not math.isfinite(right - left + bottom - top):
            return EVERYWHERE
        centre = self(complex(left + right, top + bottom) / 2)
        across, down = (
            (self.turn + self.flip) * (right - left) / 2,
            (self.turn - self.flip) * (bottom - top) / 2j,
        )
        x, y = abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)
        return centre.real - x, centre.imag - y, centre.real + x, centre.imag + y


class Transformable(ABC, Generic[Result]):
    """Each method returns a new object."""

    @abstractmethod
    def transformed(self, affine: Affine) -> Result: ...

    def moved(self, dx: float, dy: float) -> Result:
        check_numbers(dx=dx, dy=dy)
        return self.transformed(Affine(shift=complex(dx, dy)))

    def scaled(self, x: float, y: float | None = None, *, about: Sequence[float] = (0, 0)) -> Result:
        """By one factor, or by one across and another down."""
        y = x if y is None else y
        check_numbers(scale=x, y=y)
        if not min(abs(x), abs(y)) > 1e-7 * max(abs(x), abs(y), 1e-9):
            raise PixeltoolsError("a scale factor cannot be zero.")
        return self.transformed(Affine((x + y) / 2, (x - y) / 2).about(to_complex(about, "about")))

    def rotated(self, degrees: float, *, about: Sequence[float] = (0, 0)) -> Result:
        """Clockwise on screen."""
        check_numbers(degrees=degrees)
        return self.transformed(Affine(direction(degrees)).about(to_complex(about, "about")))

    def mirrored(self, *, x: float | None = None, y: float | None = None) -> Result:
        """In the upright line at `x`, the level line at `y`, or both. With neither, in x = 0."""
        across = -1 if x is not None or y is None else 1
        return self.scaled(across, 1 if y is None else -1, about=(x or 0, y or 0))
