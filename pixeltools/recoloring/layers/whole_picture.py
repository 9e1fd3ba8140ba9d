"""Changes that select nothing: moving onto a palette, and laying the picture on a colour."""

import numpy as np

from pixeltools.arrays.pixels import Pixels, flatten_alpha, has_alpha, with_alpha
from pixeltools.color.inks import Color, Conversion
from pixeltools.color.palette_matching import map_to_palette
from pixeltools.errors import PixeltoolsError
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.select.scope import allowed_area

from .compositing import Outcome, blend


def change_whole_picture(
    recipe: Recipe, pixels: Pixels, backdrop: Color | None, from_srgb: Conversion | None
) -> Outcome:
    """Move the picture onto the recipe's palette, or else lay it on `backdrop`."""
    if recipe.palette:
        entries = np.rint([from_srgb(entry) if from_srgb else entry for entry in recipe.palette]).astype(int)
        after = map_to_palette(pixels, entries.tolist(), recipe.dither)
    elif backdrop is not None:
        after = flatten_alpha(pixels, [round(channel) for channel in backdrop]).copy()
    else:
        raise PixeltoolsError("the point for --to is transparent too. Pick a visible one.")
    if (weights := allowed_area(recipe, pixels)) is not None:
        after = blend(pixels, with_alpha(after) if has_alpha(pixels) else after, weights)
    return Outcome(after, int(np.count_nonzero((with_alpha(after) != with_alpha(pixels)).any(axis=2))))
