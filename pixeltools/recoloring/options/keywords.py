"""The one list of recolouring's keywords. `recolor` and `recolor_file` describe them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias, TypedDict

from pixeltools.arrays.pixels import ImageLike, PointsLike
from pixeltools.color.parsing import ColorLike
from pixeltools.errors import suggestion

from .ramps import PaletteLike

MappingLike: TypeAlias = Mapping[str, ColorLike] | Iterable[tuple[ColorLike, ColorLike]]
MaskLike: TypeAlias = "ImageLike | str | os.PathLike[str]"
ColorsLike: TypeAlias = ColorLike | Iterable[ColorLike]


class SelectionOptions(TypedDict, total=False):
    """The keywords that say what changes."""

    object: PointsLike | None
    except_: ColorsLike | None
    add: PointsLike | None
    add_mask: "MaskLike | None"
    invert: bool
    at: PointsLike | None
    outside: bool
    box: Sequence[int] | None
    mask: "MaskLike | None"
    tolerance: float | None
    exact: bool
    include_skin: bool


class RecipeOptions(SelectionOptions, total=False):
    """The keywords that say what changes and what it becomes. Each is off, or None, unless it is given."""

    mapping: MappingLike | None
    keep_lightness: bool
    match: bool
    palette: PaletteLike | None
    dither: bool


class FileOptions(RecipeOptions, total=False):
    """The keywords of a recipe, and those that say how a file is read and written."""

    format: str | None
    quality: int | None
    optimize: bool
    strip: bool
    keep_location: bool
    background: ColorLike
    max_pixels: int


_FILE_KEYWORDS = FileOptions.__optional_keys__


def check_keywords(function: str, keywords: Iterable[str], known: frozenset[str] = _FILE_KEYWORDS) -> None:
    """Refuse an unknown keyword. Python's own error would name the inner function that it reached."""
    for keyword in keywords:
        if keyword not in known:
            hint = suggestion(keyword, known)
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}.{hint}")
