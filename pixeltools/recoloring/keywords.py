"""The keywords that the file functions pass on, typed for a checker and checked when they are called."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from ..arrays import PointsLike
from ..color import ColorLike
from ..errors import suggestion
from .ramps import PaletteLike
from .recipe import ColorsLike, MappingLike, MaskLike


class RecipeOptions(TypedDict, total=False):
    """The keywords of `make_recipe`."""

    mapping: MappingLike | None
    tolerance: float | None
    exact: bool
    keep_lightness: bool
    mask: "MaskLike | None"
    box: Sequence[int] | None
    at: PointsLike | None
    match: bool
    object: PointsLike | None
    except_: ColorsLike | None
    include_skin: bool
    palette: PaletteLike | None
    dither: bool
    outside: bool


class FileOptions(RecipeOptions, total=False):
    """The keywords of `make_job`."""

    format: str | None
    quality: int | None
    optimize: bool
    strip: bool
    keep_location: bool
    background: ColorLike
    max_pixels: int


def check_keywords(function: str, keywords: Iterable[str]) -> None:
    """Python's own error would name the inner function that the keyword reached."""
    known = FileOptions.__optional_keys__
    for keyword in keywords:
        if keyword not in known:
            hint = suggestion(keyword, known)
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}.{hint}")
