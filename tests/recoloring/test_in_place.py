"""A file is recoloured in its own memory, strip by strip, which must not show."""

import numpy as np
import pytest
from skimage import data

import pixeltools


@pytest.mark.parametrize("options", [{}, {"source": "black", "target": "teal"}, {"target": "orange"}])
def test_a_large_file_gives_what_its_array_gives(folder, options):
    photo = np.tile(data.astronaut()[100:200], (4, 32, 1))  # so wide that its strips are low
    photo[::37, :, 1:] = 0  # hairlines, whose edges reach across the strips' own
    pixeltools.save(photo, "in.bmp")
    before = photo.copy()
    pixeltools.recolor_file("in.bmp", "out.bmp", **options)
    assert np.array_equal(pixeltools.load("out.bmp"), pixeltools.recolor(photo, **options))
    assert np.array_equal(photo, before)
