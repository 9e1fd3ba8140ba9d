"""Telling the second half of a double click from a click that was meant."""

import math
import time
from collections.abc import Hashable

_SECONDS, _PIXELS = 0.5, 8  # what desktops take for a double click


class DoubleClickFilter:
    """Keeps the second half of a double click from pressing what has appeared under the pointer since the first."""

    def __init__(self) -> None:
        self._point, self._time = (math.inf, math.inf), -math.inf
        self._target: Hashable = None
        self._awaits_frame = False

    def should_ignore(self, point: tuple[float, float], target: Hashable) -> bool:
        """Note a click, and return whether it is the second of a double click and has met another target."""
        is_soon = self._awaits_frame or time.monotonic() - self._time < _SECONDS
        if is_soon and math.dist(point, self._point) <= _PIXELS and target != self._target:
            return True
        self._point, self._target, self._awaits_frame = point, target, True
        return False

    def frame_shown(self) -> None:
        """Start the clock, since a second click waits in the queue while a slow screen is made."""
        if self._awaits_frame:
            self._time, self._awaits_frame = time.monotonic(), False
