"""What regions and paints share as frozen values: how they pickle, and how deep they may nest."""

import sys
from dataclasses import fields
from typing import Any

from pixeltools.errors import PixeltoolsError

MAX_LEVELS = 1000
_PRINTED_LEVELS = 12
_CALLS_PER_LEVEL = 40  # Pickling a picture within a picture takes the most, and regions nest within that.
_DEFAULT_RECURSION_LIMIT = 1000


class DrawingValue:
    """The base of regions and paints, which are frozen dataclasses."""

    nesting = 0
    """How many combinations, or pictures within pictures, lie one inside another here."""

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # Through the constructor, so that what was only remembered for speed is left behind.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]

    def _set_nesting(self, nesting: int) -> None:
        if nesting > MAX_LEVELS:
            raise PixeltoolsError(
                f"regions and pictures nest at most {MAX_LEVELS:,} deep. "
                "Join many regions with one union(), and draw many layers on one picture."
            )
        object.__setattr__(self, "nesting", nesting)
        # Drawing, comparing and pickling all recurse, and Python's own limit would stop them far sooner.
        needed = _DEFAULT_RECURSION_LIMIT + _CALLS_PER_LEVEL * nesting
        if nesting > _PRINTED_LEVELS and sys.getrecursionlimit() < needed:
            sys.setrecursionlimit(needed)

    def _repr_parts(self, parts: tuple[object, ...]) -> str:
        if self.nesting > _PRINTED_LEVELS:
            return f"<{len(parts)}, {self.nesting} levels deep>"
        return repr(parts)
