"""The SVG reader. `markup` parses a file, and `cascade` resolves its styles for drawing and recolouring alike."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
