"""Yes-or-no planes packed 64 pixels to a word, so that growing one by a pixel is a few shifts."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pixeltools.arrays.pixels import Bytes, Mask

Bits: TypeAlias = NDArray[np.uint64]
"""A flat mask, packed."""

WORD = 64
_ONE, _LAST = np.uint64(1), np.uint64(WORD - 1)


class Bitplanes:
    """Operations on flat planes whose width is a multiple of `WORD`.

    Rows wrap around, so callers leave blank columns at the sides. Planes combine with `&`, `|` and `~`.
    """

    def __init__(self, width: int) -> None:
        self._row = width // WORD

    @staticmethod
    def pack(mask: Mask | Bytes) -> Bits:
        return np.packbits(mask, bitorder="little").view("<u8")

    @staticmethod
    def unpack(bits: Bits) -> Mask:
        return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)

    def dilate(self, bits: Bits, radius: int = 1) -> Bits:
        for _ in range(radius):
            wide = bits << _ONE
            wide |= bits
            wide |= bits >> _ONE
            wide[1:] |= bits[:-1] >> _LAST
            wide[:-1] |= bits[1:] << _LAST
            bits = wide.copy()
            bits[self._row :] |= wide[: -self._row]
            bits[: -self._row] |= wide[self._row :]
        return bits

    def in_three_rows(self, bits: Bits) -> Bits:
        """Keep the bits whose neighbours above and below are set too."""
        result = bits.copy()
        result[self._row :] &= bits[: -self._row]
        result[: -self._row] &= bits[self._row :]
        return result

    def grow(self, bits: Bits, through: Bits, steps: int) -> Bits:
        """Dilate by `steps` pixels, but only along `through`."""
        through = through | bits
        for _ in range(steps):
            before, bits = bits, self.dilate(bits) & through
            if (before == bits).all():
                break
        return bits
