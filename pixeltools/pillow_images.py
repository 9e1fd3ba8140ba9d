"""Pillow images to arrays and back."""

import numpy as np
from PIL import Image

from .arrays import Array, from_samples, is_grey, is_opaque, to_depth
from .errors import PixeltoolsError


def pixels_of(image: object) -> Array:
    if not isinstance(image, Image.Image):
        raise PixeltoolsError(
            f"expected a numpy array or a Pillow image, not {type(image).__name__}. Read a file with load()."
        )
    if image.mode.startswith("I;16"):
        return from_samples(np.asarray(image).astype(np.uint16))
    if image.mode in ("I", "F"):
        raise PixeltoolsError(f"Pillow's mode {image.mode} has no fixed white. Convert it to L or I;16.")
    if image.mode == "La":  # Pillow converts it to nothing else.
        image = image.convert("LA")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def image_like(pixels: Array, original: Image.Image) -> Image.Image:
    """`pixels` as a Pillow image with the original's metadata, still grey if it was and can be."""
    stays_grey = original.mode.startswith(("1", "L", "I;16")) and original.mode != "LAB" and is_grey(pixels)
    if stays_grey and pixels.dtype == np.uint16 and is_opaque(pixels):
        image = Image.fromarray(pixels[..., 0])
    else:
        image = Image.fromarray(to_depth(pixels, np.uint8))
        if stays_grey:
            image = image.convert("LA" if image.mode == "RGBA" else "L")
    outdated = {"transparency", "background"}
    if Image.getmodebase(image.mode) != Image.getmodebase(original.mode.replace("P", "RGB")) or (
        original.mode in ("CMYK", "LAB")
    ):
        outdated.add("icc_profile")
    image.info = {key: value for key, value in original.info.items() if key not in outdated}
    return image
