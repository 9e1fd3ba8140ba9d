"""Drawing: a Picture is a list of regions, each filled with a paint."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
