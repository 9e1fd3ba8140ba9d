"""zlib's interface, from isal where that has a wheel, which is everywhere but Windows on Arm."""

import zlib
from typing import TYPE_CHECKING

__all__ = ["fastest"]

if TYPE_CHECKING:
    fastest = zlib
else:
    try:
        from isal import isal_zlib as fastest
    except ImportError:
        fastest = zlib
