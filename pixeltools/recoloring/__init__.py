"""Changing one colour into another.

`engine` runs the stages, which docs/method.md describes.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
