"""Moving, scaling, rotating and mirroring."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from pixeltools.errors import PixeltoolsError

Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]
_Moved = TypeVar("_Moved", complex, Points)
Result = TypeVar("Result", covariant=True)
Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom."""

FARTHEST = 1e9
EVERYWHERE: Bounds = (-math.inf, -math.inf, math.inf, math.inf)
NOWHERE: Bounds = (math.inf, math.inf, -math.inf, -math.inf)


def intersect_bounds(*boxes: Bounds) -> Bounds:
    """Intersect boxes. The result is `NOWHERE` if they do not meet."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top, right, bottom = max(lefts), max(tops), min(rights), min(bottoms)
    return (left, top, right, bottom) if left <= right and top <= bottom else NOWHERE


def expand_bounds(box: Bounds, margin: float) -> Bounds:
    left, top, right, bottom = box
    return left - margin, top - margin, right + margin, bottom + margin


def is_empty(box: Bounds) -> bool:
    left, top, right, bottom = box
    return not (left < right and top < bottom)


def longer_side(box: Bounds) -> float:
    left, top, right, bottom = box
    return max(right - left, bottom - top)


def check_numbers(**numbers: float) -> None:
    """Refuse any argument that is not a finite number. The keyword names it in the message."""
    for name, value in numbers.items():
        if isinstance(value, str) or not hasattr(value, "__float__") or not abs(value) <= FARTHEST:
            raise PixeltoolsError(f"{name} must be a finite number within ±{FARTHEST:g}, not {value!r}.")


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
    """Return the unit vector at an angle, clockwise on screen from the x axis. Quarter turns are exact."""
    return (1, 1j, -1, -1j)[int(degrees // 90) % 4] * cmath.rect(1, math.radians(degrees % 90))


class Affine(NamedTuple):
    """An affine transform of complex points: z → turn·z + flip·conj(z) + shift."""

    turn: complex = 1
    flip: complex = 0
    shift: complex = 0

    def __call__(self, points: _Moved) -> _Moved:
        moved = points * self.turn + self.shift
        return moved + points.conjugate() * self.flip if self.flip else moved

    def after(self, first: "Affine") -> "Affine":
        """Compose: return the transform that applies `first`, and then this one."""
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
        """Return this turn or scaling, which must have no shift, with `centre` as its fixed point."""
        return self._replace(shift=centre - self(centre))

    @property
    def stretch(self) -> float:
        """The most that any length is multiplied by."""
        return abs(self.turn) + abs(self.flip)

    @property
    def mirrors(self) -> bool:
        return abs(self.flip) > abs(self.turn)

    @property
    def keeps_angles(self) -> bool:
        return not (self.turn and self.flip)

    @property
    def matrix(self) -> tuple[float, ...]:
        """The six numbers that SVG and PDF take."""
        across, down = self.turn + self.flip, 1j * (self.turn - self.flip)
        return across.real, across.imag, down.real, down.imag, self.shift.real, self.shift.imag

    @staticmethod
    def of_matrix(a: float, b: float, c: float, d: float, x: float, y: float) -> "Affine":
        return Affine(complex(a + d, b - c) / 2, complex(a - d, b + c) / 2, complex(x, y))

    @staticmethod
    def onto(box: Bounds) -> "Affine":
        """Map the unit square onto a box."""
        left, top, right, bottom = box
        return Affine.of_matrix(right - left, 0, 0, bottom - top, left, top)

    def bounds(self, box: Bounds) -> Bounds:
        """Return the bounds of a box after the transform."""
        left, top, right, bottom = box
        if left > right or top > bottom:
            return NOWHERE
        if not math.isfinite(right - left + bottom - top):
            return EVERYWHERE
        turn, flip, shift = self
        centre = complex(left + right, top + bottom) / 2
        centre = centre * turn + shift + centre.conjugate() * flip
        across, down = (turn + flip) * (right - left) / 2, (turn - flip) * (bottom - top) / 2j
        x, y = abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag)
        return centre.real - x, centre.imag - y, centre.real + x, centre.imag + y


class _Transforms(Protocol[Result]):
    def transformed(self, affine: Affine) -> Result: ...


class Transformable(ABC):
    """Something that can be placed. Each method returns a new object, of the kind that `transformed` gives."""

    @abstractmethod
    def transformed(self, affine: Affine) -> object: ...

    def moved(self: _Transforms[Result], dx: float, dy: float) -> Result:
        """Return a copy in another place.

        Args:
            dx, dy: How far to the right, and down.

        >>> from pixeltools import circle
        >>> circle(0, 0, 1).moved(5, 0).contains(5, 0)
        True
        """
        check_numbers(dx=dx, dy=dy)
        return self.transformed(Affine(shift=complex(dx, dy)))

    def scaled(
        self: _Transforms[Result], x: float, y: float | None = None, *, about: Sequence[float] = (0, 0)
    ) -> Result:
        """Return a copy of another size.

        Args:
            x: The factor, or with `y`, the factor across.
            y: The factor down.
            about: The point that stays where it is.

        >>> from pixeltools import circle
        >>> circle(0, 0, 1).scaled(3, 2).bounds
        (-3.0, -2.0, 3.0, 2.0)
        """
        y = x if y is None else y
        check_numbers(scale=x, y=y)
        if not min(abs(x), abs(y)) > 1e-7 * max(abs(x), abs(y), 1e-9):
            raise PixeltoolsError("a scale factor cannot be zero.")
        return self.transformed(Affine((x + y) / 2, (x - y) / 2).about(to_complex(about, "about")))

    def rotated(self: _Transforms[Result], degrees: float, *, about: Sequence[float] = (0, 0)) -> Result:
        """Return a turned copy.

        Args:
            degrees: Clockwise on screen.
            about: The point that stays where it is.

        >>> from pixeltools import circle
        >>> circle(5, 0, 1).rotated(90).contains(0, 5)
        True
        """
        check_numbers(degrees=degrees)
        return self.transformed(Affine(direction(degrees)).about(to_complex(about, "about")))

    def mirrored(self: _Transforms[Result], *, x: float | None = None, y: float | None = None) -> Result:
        """Return a mirror image. Without arguments, the mirror is the line x = 0.

        Args:
            x: Where an upright mirror stands.
            y: Where a level one lies.

        >>> from pixeltools import circle
        >>> circle(2, 0, 1).mirrored(x=5).contains(8, 0)
        True
        """
        across = -1 if x is not None or y is None else 1
        down = 1 if y is None else -1
        mirror = Affine((across + down) / 2, (across - down) / 2)
        return self.transformed(mirror.about(to_complex((x or 0, y or 0))))
