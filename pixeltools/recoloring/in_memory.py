"""`recolor` and `select`, for arrays and Pillow images."""

from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, Unpack

import numpy as np

from pixeltools.arrays.pixels import Bytes, ImageLike, Pixels, as_pixels
from pixeltools.color.parsing import ColorLike
from pixeltools.errors import PixeltoolsError

from .engine import Recolorer
from .options.keywords import RecipeOptions, SelectionOptions, check_keywords
from .options.recipe import DEFAULT_SOURCE, Recipe, make_recipe

if TYPE_CHECKING:
    from PIL import Image

Kind = TypeVar("Kind", Pixels, "Image.Image")


def recolor(
    image: Kind,
    source: ColorLike | None = DEFAULT_SOURCE,
    target: ColorLike = "blue",
    *,
    threads: int | None = None,
    **options: Unpack[RecipeOptions],
) -> Kind:
    """Return a copy of `image` with `source` turned into `target`, shading and soft edges included.

    Args:
        image: An RGB or RGBA array (uint8, uint16, or float in 0..1), or a Pillow image (its current frame).
        source: A colour, "@X,Y" for the one at that point, or "any" for all of an `object`, `mask` or `box`.
            "transparent" lays the picture on `target`. A palette file's name swaps its entries for `target`'s.
        target: A colour, "@X,Y", or "transparent", which adds alpha if there is none.
        threads: How many to use; the result is the same for any number.
        **options: These, which are off unless they are given:
            mapping: Several sources and their targets, applied at once, in place of `source` and `target`.
            tolerance: How different a colour may be from `source`, and still count, from 0 to 100. It is 30 by default,
                or 0 with `exact`, where its unit is Oklab distance × 100.
            exact: Replace matching pixels by the flat target, and touch no edges.
            keep_lightness: Keep each pixel's perceived lightness.
            mask: An image, 2-D array or file. White changes, black stays, grey changes in part.
            box: Change only `(x, y, width, height)`.
            at: Change only the connected object under `(x, y)`, or under each of several points.
            match: Make the typical colour of what is selected the target itself, with its shading kept.
            object: Change the main material of the thing under `(x, y)` or in `(x, y, width, height)`, whatever its
                colour. Several of these refine one selection. It needs no `source`, and implies `match`.
            except_: A colour to spare, or "@X,Y" for the thing under that point, or a list of those.
            include_skin: Let skin and hair change like anything else.
            palette: A palette file or a list of colours, to move every colour onto, in place of `source` and `target`.
            dither: Mix the palette's colours in a fine pattern.
            outside: Change `source` only where it is connected to the border.
            add: Also change the patch under `(x, y)`, or under each of several points, which `source` missed.
            add_mask: A mask, as for `mask`, of an area that changes too.
            invert: Change everything but what the other keywords choose.

    Returns:
        A new array of the same type for an array, or a new Pillow image for a Pillow image.

    >>> recolor(np.array([[[255, 0, 0], [128, 0, 0]]], np.uint8)).tolist()
    [[[0, 0, 255], [0, 0, 128]]]
    """
    check_keywords("recolor", options, RecipeOptions.__optional_keys__)
    recipe, pixels = make_recipe(source, target, **options), as_pixels(image)
    result = _recolorer(recipe, image, pixels).apply(pixels, threads=threads).pixels
    if isinstance(image, np.ndarray):
        return result

    from pixeltools.arrays.pillow_images import image_like  # Arrays need not wait for Pillow.

    return image_like(result, image)


def select(
    image: ImageLike,
    source: ColorLike | None = None,
    *,
    threads: int | None = None,
    **options: Unpack[SelectionOptions],
) -> Bytes:
    """Return how much of each pixel `recolor` would change, as `(H, W)` uint8 from 0 to 255.

    Args:
        image: As for `recolor`. A photo is encoded once, so further calls with other points are quick.
        source: A colour, or "any". Without it, the selection is the main material of `object`, or else red.
        threads: How many to use; the result is the same for any number.
        **options: The keywords of `recolor` that choose: `object`, `except_`, `add`, `add_mask`, `invert`, `at`,
            `outside`, `box`, `mask`, `tolerance`, `exact` and `include_skin`.

    >>> select(np.array([[[255, 0, 0], [0, 128, 0]]], np.uint8), "green").tolist()
    [[0, 255]]
    """
    check_keywords("select", options, SelectionOptions.__optional_keys__)
    recipe, pixels = make_recipe(source, **options), as_pixels(image)
    if recipe.selects_nothing:
        raise PixeltoolsError("'transparent' selects no colour. Use the picture's alpha channel.")
    return _recolorer(replace(recipe, needs_coverage=True), image, pixels).select(pixels, threads)


def _recolorer(recipe: Recipe, image: ImageLike, pixels: Pixels) -> Recolorer:
    if isinstance(image, np.ndarray):
        return Recolorer(recipe, pixels)

    from pixeltools.files.metadata.profiles import srgb_converter  # Slow to import.

    return Recolorer(recipe, pixels, srgb_converter(image.info.get("icc_profile")))
