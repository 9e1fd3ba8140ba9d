"""What regions and paints share as frozen values: how they pickle, and how deep they may nest."""

import sys
from dataclasses import fields
from typing import Any

from pixeltools.errors import PixeltoolsError

MOST_LEVELS = 1000
_PRINTED_LEVELS = 12
_CALLS_A_LEVEL = 40  # Pickling a picture within a picture takes the most, and regions nest within that.
_USUAL_CALLS = 1000


class Value:
    """The base of a frozen dataclass."""

    levels = 0
    """How many combinations, or pictures within pictures, lie one inside another here."""

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        # Through the constructor, so that what was only remembered for speed is left behind.
        return type(self), tuple(getattr(self, field.name) for field in fields(self))  # type: ignore[arg-type]

    def _set_levels(self, levels: int) -> None:
        if levels > MOST_LEVELS:
            raise PixeltoolsError(
                f"regions and pictures nest at most {MOST_LEVELS:,} deep. "
                "Join many regions with one union(), and draw many layers on one picture."
            )
        object.__setattr__(self, "levels", levels)
        # Drawing, comparing and pickling all recurse, and Python's own limit would stop them far sooner.
        if levels > _PRINTED_LEVELS and sys.getrecursionlimit() < _USUAL_CALLS + _CALLS_A_LEVEL * levels:
            sys.setrecursionlimit(_USUAL_CALLS + _CALLS_A_LEVEL * levels)

    def _printed(self, parts: tuple[object, ...]) -> str:
        return repr(parts) if self.levels <= _PRINTED_LEVELS else f"<{len(parts)}, {self.levels} levels deep>"
