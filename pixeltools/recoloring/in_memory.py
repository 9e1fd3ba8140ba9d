"""`recolor`, for arrays and Pillow images."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from ..arrays import Pixels, PointsLike, as_pixels
from ..color import ColorLike
from .engine import Recolorer
from .ramps import PaletteLike
from .recipe import DEFAULT_SOURCE, ColorsLike, MappingLike, MaskLike, make_recipe

if TYPE_CHECKING:
    from PIL import Image

Kind = TypeVar("Kind", Pixels, "Image.Image")


def recolor(
    image: Kind,
    source: ColorLike = DEFAULT_SOURCE,
    target: ColorLike = "blue",
    *,
    mapping: MappingLike | None = None,
    tolerance: float | None = None,
    exact: bool = False,
    keep_lightness: bool = False,
    mask: "MaskLike | None" = None,
    box: Sequence[int] | None = None,
    at: PointsLike | None = None,
    threads: int | None = None,
    match: bool = False,
    object: PointsLike | None = None,
    except_: ColorsLike | None = None,
    include_skin: bool = False,
    palette: PaletteLike | None = None,
    dither: bool = False,
    outside: bool = False,
) -> Kind:
    """A copy of `image` with `source` turned into `target`, shading and soft edges included.

    Args:
        image: An RGB or RGBA array (uint8, uint16, or float in 0..1), or a Pillow image (its current frame).
        source: A colour, "@X,Y" for the one at that point, or "any" for all within `mask` or `box`.
            "transparent" lays the picture on `target`. A palette file's name swaps its entries for `target`'s.
        target: A colour, "@X,Y", or "transparent", which adds alpha if there is none.
        mapping: Several sources and their targets, applied at once, in place of `source` and `target`.
        tolerance: 0 to 100, 30 by default. With `exact` it is Oklab distance × 100, 0 by default.
        exact: Replace matching pixels by the flat target, and touch no edges.
        keep_lightness: Keep each pixel's perceived lightness.
        mask: An image, 2-D array or file. White changes, black stays, grey changes in part.
        box: Change only `(x, y, width, height)`.
        at: Change only the connected object under `(x, y)`, or under each of several points.
        threads: How many to use; the result is the same for any number.
        match: Make the typical colour of what is selected the target itself, with its shading kept.
        object: Change the thing under `(x, y)`, or under each of several points, whatever its colour.
            It needs no `source`, and implies `match`.
        except_: A colour to spare, or "@X,Y" for the thing under that point, or a list of those.
        include_skin: Let skin and hair change like anything else.
        palette: A palette file or a list of colours, to move every colour onto, in place of `source` and `target`.
        dither: Mix the palette's colours in a fine pattern.
        outside: Change `source` only where it is connected to the border.

    Returns:
        A new array of the same type for an array, or a new Pillow image for a Pillow image.

    >>> recolor(np.array([[[255, 0, 0], [128, 0, 0]]], np.uint8)).tolist()
    [[[0, 0, 255], [0, 0, 128]]]
    """
    recipe = make_recipe(
        source,
        target,
        mapping=mapping,
        tolerance=tolerance,
        exact=exact,
        keep_lightness=keep_lightness,
        mask=mask,
        box=box,
        at=at,
        match=match,
        object=object,
        except_=except_,
        include_skin=include_skin,
        palette=palette,
        dither=dither,
        outside=outside,
    )
    pixels = as_pixels(image)
    if isinstance(image, np.ndarray):
        return Recolorer(recipe, pixels).apply(pixels, threads=threads).pixels

    from ..files.profiles import srgb_converter
    from ..pillow_images import image_like

    recolorer = Recolorer(recipe, pixels, srgb_converter(image.info.get("icc_profile")))
    return image_like(recolorer.apply(pixels, threads=threads).pixels, image)
