"""The card art looks as it did. reference_pictures.py says how to accept a change."""

import numpy as np
import pytest
from PIL import Image

from procedural.cards.artwork.courts.body import faces
from tests.procedural.cards.reference_pictures import FOLDER, PICTURES, drawn

ROUNDING = 12  # levels, for another processor's or library's arithmetic
MAX_PIXELS = 4


def differing_pixels(pixels, name):
    reference = np.asarray(Image.open(FOLDER / f"{name}.png"), int)
    assert pixels.shape == reference.shape
    return np.count_nonzero(np.abs(pixels - reference).max(axis=2) > ROUNDING)


@pytest.mark.parametrize("name", PICTURES)
def test_the_art_matches_its_reference(name, tmp_path):
    pixels = drawn(name)
    Image.fromarray(pixels).save(tmp_path / "drawn.png", compress_level=1)
    assert differing_pixels(pixels, name) <= MAX_PIXELS, f"Compare {tmp_path / 'drawn.png'} with {name}.png"


def test_a_missing_eye_in_profile_is_noticed(monkeypatch):
    monkeypatch.setattr(faces, "_eye_in_profile", lambda *_: None)
    assert differing_pixels(drawn("courts"), "courts") > 2 * MAX_PIXELS
