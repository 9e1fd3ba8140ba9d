"""Points, affine transforms and Bézier curves. A point is a complex number, x + yj."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
