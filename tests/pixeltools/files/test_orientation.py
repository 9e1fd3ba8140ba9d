import numpy as np
import pytest
from PIL import Image, ImageOps

from pixeltools.files.metadata.orientation import apply_orientation, contiguous_in_place


def shown_by_pillow(stored, orientation):
    image = Image.fromarray(stored)
    image.getexif()[274] = orientation
    return np.asarray(ImageOps.exif_transpose(image))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("shape", [(1, 1, 3), (1, 40, 3), (40, 1, 4), (9, 9, 3), (67, 301, 3), (150, 43, 4)])
def test_a_picture_is_turned_upright_in_its_own_memory(orientation, shape):
    stored = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    expected = shown_by_pillow(stored.copy(), orientation)
    result = contiguous_in_place(apply_orientation(stored, orientation), orientation)
    assert np.array_equal(result, expected)
    assert result.flags.c_contiguous and np.shares_memory(result, stored)


def test_pixels_that_are_read_only_are_copied():
    stored = np.random.default_rng(0).integers(0, 256, (5, 7, 3), np.uint8)
    stored.flags.writeable = False
    assert np.array_equal(contiguous_in_place(apply_orientation(stored, 6), 6), shown_by_pillow(stored, 6))
