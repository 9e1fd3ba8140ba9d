"""Repeatable randomness."""

import zlib
from numbers import Integral

import numpy as np

from pixeltools import PixeltoolsError


def check_seed(seed: int) -> None:
    if not isinstance(seed, Integral):
        raise PixeltoolsError(f"a seed is a whole number, not {seed!r}.")


def random_source(seed: int, purpose: str = "") -> np.random.Generator:
    """Return a generator for one purpose of a seed, so that drawing more for one does not change another."""
    check_seed(seed)
    return np.random.default_rng([abs(int(seed)), int(seed < 0), zlib.crc32(purpose.encode())])
