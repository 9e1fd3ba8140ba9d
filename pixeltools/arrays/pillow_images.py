"""Results as Pillow images, for callers who gave one."""

import numpy as np
from PIL import Image

from .pixels import Pixels, is_grey, is_opaque, to_depth


def image_like(pixels: Pixels, original: Image.Image) -> Image.Image:
    """Convert `pixels` to a Pillow image with the original's metadata. It stays grey if it was and can be."""
    stays_grey = original.mode.startswith(("1", "L", "I;16")) and original.mode != "LAB" and is_grey(pixels)
    if stays_grey and pixels.dtype == np.uint16 and is_opaque(pixels):
        image = Image.fromarray(pixels[..., 0])
    else:
        image = Image.fromarray(to_depth(pixels, np.uint8))
        if stays_grey:
            image = image.convert("LA" if image.mode == "RGBA" else "L")
    outdated = {"transparency", "background"}
    base_changed = Image.getmodebase(image.mode) != Image.getmodebase(original.mode.replace("P", "RGB"))
    if base_changed or original.mode in ("CMYK", "LAB"):
        outdated.add("icc_profile")
    image.info = {key: value for key, value in original.info.items() if key not in outdated}
    return image
