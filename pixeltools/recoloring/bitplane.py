"""Yes-or-no planes held as one long integer, so that growing one by a pixel is a few shifts."""

import numpy as np

from ..arrays import Array


class Bitplanes:
    """Operations on planes of one shape. Rows wrap around, so callers leave blank columns at the sides."""

    def __init__(self, height: int, width: int) -> None:
        self._width = width
        self._size = height * width
        self.everything = (1 << self._size) - 1

    def pack(self, mask: Array) -> int:
        return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")

    def unpack(self, bits: int) -> Array:
        """A flat bool array."""
        packed = (bits & self.everything).to_bytes((self._size + 7) // 8, "little")
        return np.unpackbits(np.frombuffer(packed, np.uint8), count=self._size, bitorder="little").view(bool)

    def indices(self, bits: int) -> Array:
        return self.unpack(bits).nonzero()[0]

    def dilate(self, bits: int, radius: int = 1) -> int:
        for _ in range(radius):
            bits |= bits << 1 | bits >> 1
            bits |= bits << self._width | bits >> self._width
        return bits

    def grow(self, bits: int, through: int, steps: int) -> int:
        """Spread for `steps` pixels, but only along `through`."""
        for _ in range(steps):
            grown = bits | self.dilate(bits) & through
            if grown == bits:
                break
            bits = grown
        return bits
