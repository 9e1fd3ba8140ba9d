"""Pixels in, pixels out: recolouring, drawing and image files."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names
from .errors import PixeltoolsError

__version__ = "0.1.0"
__all__ = ["PixeltoolsError", "load", "palette", "recolor", "recolor_file", "recolor_files", "save"]

if TYPE_CHECKING:
    from .files.reading import load
    from .files.writing import save
    from .main_colors import palette
    from .recoloring.batch import recolor_files
    from .recoloring.in_files import recolor_file
    from .recoloring.in_memory import recolor
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "files.reading": "load",
            "files.writing": "save",
            "main_colors": "palette",
            "recoloring.batch": "recolor_files",
            "recoloring.in_files": "recolor_file",
            "recoloring.in_memory": "recolor",
        },
    )


def __dir__() -> list[str]:
    return __all__
