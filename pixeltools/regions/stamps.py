"""Layers that are drawn again and again, as a frame is on every card, kept as their pixels."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices, Mask
from .layers import Layer

_MOST_BYTES, _MOST_LAYERS = 96_000_000, 400


class Recurring(Layer):
    """This very object may be drawn many times, and its paint gives the same colours each time."""

    has_been_drawn = False


class Stamp(NamedTuple):
    """A layer in one window."""

    opaque: Mask
    cells: NDArray[np.uint64]
    """What the canvas holds where the layer is opaque: one for all, or one each."""
    flat: Indices
    """The other pixels that it touches, in the canvas."""
    colors: Floats
    shares: Floats

    @property
    def size(self) -> int:
        return sum(part.nbytes for part in self)


class Stamps:
    """One is made when a layer comes for the second time. Those that have not been used for longest go."""

    def __init__(self) -> None:
        # Holding the layer keeps its id from being given to another.
        self._kept: OrderedDict[Hashable, tuple[Layer, Stamp]] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, layer: Recurring, place: Hashable, make: Callable[[], Stamp]) -> Stamp | None:
        if not layer.has_been_drawn:
            layer.has_been_drawn = True
            return None
        key = id(layer), place
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key][1]
        stamp = make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = layer, stamp
                self._size += stamp.size
            while self._size > _MOST_BYTES or len(self._kept) > _MOST_LAYERS:
                _, (_, oldest) = self._kept.popitem(last=False)
                self._size -= oldest.size
        return stamp
