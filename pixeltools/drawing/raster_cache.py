"""Caches for what is drawn again and again, as a frame is on every card."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pixeltools.arrays.pixels import Bytes, Floats, Indices, Mask

from .layers import Layer


class RecurringLayer(Layer):
    """A layer whose pixels may be cached: this very object is drawn many times, with the same colours."""

    has_been_drawn = False


class Stamp(NamedTuple):
    """A layer's cached pixels in one window."""

    layer: Layer
    """Holding it keeps its id from being given to another."""
    opaque: Mask
    cells: NDArray[np.uint64]
    """What the canvas holds where the layer is opaque: one for all, or one each."""
    flat: Indices
    """The other pixels that it touches, in the canvas."""
    colors: Floats
    shares: Floats


class Stencil(NamedTuple):
    """A region's cached coverage in one window, for any colour."""

    solid: Bytes
    """A bit for each pixel of the window: whether it is covered whole."""
    flat: Indices
    """The other pixels that it touches, in the canvas."""
    shares: Floats


_Cached = TypeVar("_Cached", Stamp, Stencil)


class RasterCache(Generic[_Cached]):
    """A thread-safe cache, limited in bytes and in items, that drops the least recently used."""

    def __init__(self, max_bytes: int, max_items: int) -> None:
        self._items: OrderedDict[Hashable, _Cached] = OrderedDict()
        self._free_bytes, self._max_items = max_bytes, max_items
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], _Cached]) -> _Cached:
        with self._lock:
            if item := self._items.get(key):
                self._items.move_to_end(key)
                return item
        item = make()
        with self._lock:
            if self._items.setdefault(key, item) is item:
                self._free_bytes -= _bytes_of(item)
            while self._free_bytes < 0 or len(self._items) > self._max_items:
                self._free_bytes += _bytes_of(self._items.popitem(last=False)[1])
        return item


def _bytes_of(item: Stamp | Stencil) -> int:
    return sum(part.nbytes for part in item if isinstance(part, np.ndarray))
