"""The keywords that `select` and the file functions pass on, typed for a checker and checked when they are called."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ...arrays import PointsLike
from ...color import ColorLike
from ...errors import suggestion
from .ramps import PaletteLike
from .recipe import ColorsLike, MappingLike, MaskLike


class Choosing(TypedDict, total=False):
    """The keywords that say what changes."""

    object: PointsLike | None
    except_: ColorsLike | None
    add: PointsLike | None
    invert: bool
    at: PointsLike | None
    outside: bool
    box: Sequence[int] | None
    mask: "MaskLike | None"
    tolerance: float | None
    exact: bool
    include_skin: bool


class RecipeOptions(Choosing, total=False):
    """The keywords of `make_recipe`."""

    mapping: MappingLike | None
    keep_lightness: bool
    match: bool
    palette: PaletteLike | None
    dither: bool


class FileOptions(RecipeOptions, total=False):
    """The keywords of `make_job`."""

    format: str | None
    quality: int | None
    optimize: bool
    strip: bool
    keep_location: bool
    background: ColorLike
    max_pixels: int


_FILE_KEYWORDS = FileOptions.__optional_keys__


def check_keywords(function: str, keywords: Iterable[str], known: frozenset[str] = _FILE_KEYWORDS) -> None:
    """Python's own error would name the inner function that the keyword reached."""
    for keyword in keywords:
        if keyword not in known:
            hint = suggestion(keyword, known)
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}.{hint}")
