"""Where the faces in a photo are."""

import numpy as np
from PIL import Image

from pixeltools.arrays import Pixels

from ..boxes import Box

_VIEW_SIDE = 640  # pixels


def find_faces(pixels: Pixels) -> list[Box]:
    """Brow to chin, in RGB or RGBA uint8 pixels. The likeliest main face is first."""
    from skimage.data import lbp_frontal_face_cascade_filename
    from skimage.feature import Cascade

    view = Image.fromarray(np.ascontiguousarray(pixels[..., :3])).convert("L")
    view.thumbnail((_VIEW_SIDE, _VIEW_SIDE))
    if min(view.size) <= 24:
        return []
    scale = pixels.shape[1] / view.width
    found = Cascade(lbp_frontal_face_cascade_filename()).detect_multi_scale(
        np.asarray(view), 1.15, 1, (24, 24), (min(view.size),) * 2
    )
    boxes = [Box(*(scale * one[key] for key in ("c", "r", "width", "height"))) for one in found]
    return sorted(boxes, key=lambda box: -box.width)
