"""A file is recoloured in its own memory, strip by strip, which must not show."""

import numpy as np
import pytest
from PIL import Image

import pixeltools


@pytest.mark.parametrize(("source", "target"), [("red", "blue"), ("black", "teal")])
def test_a_large_file_gives_what_its_array_gives(folder, source, target):
    colors = np.array([(255, 0, 0), (0, 0, 0), (255, 255, 255), (40, 200, 90)], np.uint8)
    blocks = colors[np.random.default_rng(0).integers(4, size=(90, 130))]
    # Soft edges everywhere, so that many cross from one strip into the next.
    art = np.asarray(Image.fromarray(blocks.repeat(30, 0).repeat(30, 1)).rotate(7).resize((1001, 703)))
    pixeltools.save(art, "in.png")
    assert pixeltools.recolor_file("in.png", "out.png", source, target).share > 0.15
    assert np.array_equal(pixeltools.load("out.png"), pixeltools.recolor(art, source, target))
