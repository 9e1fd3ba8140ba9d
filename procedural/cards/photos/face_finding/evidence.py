"""The features that tell a face from a knee, a window or a part of a larger face, and their weights."""

from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools.arrays import Array

from .heads import Head
from .skin import SKIN_DENSITY, SKIN_VIEW, predict_skin_and_hair

_DARK = 16  # Added before a logarithm, because the ratios of nearly black pixels are noise.
_USUAL_SKIN = np.array([205, 160, 135])
_FULL_CONTRAST, _FULL_WARMTH = 0.1, 0.12

# The head coordinates of each pixel of the square that the skin network is shown.
_STEPS = (np.arange(round(SKIN_VIEW.width * SKIN_DENSITY)) + 0.5) / SKIN_DENSITY
_X, _Y = np.meshgrid(_STEPS + SKIN_VIEW.left, _STEPS + SKIN_VIEW.top)
_MIDDLE = np.hypot(_X / 45, (_Y - 25) / 55) < 1
_FACE = np.hypot(_X / 56, (_Y - 22) / 62) < 1
_HALO = (np.hypot(_X / 100, (_Y - 10) / 120) > 1) & (np.hypot(_X / 135, (_Y - 10) / 150) < 1) & (_Y < 70)


class Evidence(NamedTuple):
    """The inputs of the logistic regression for one candidate, or its weights."""

    votes: float
    """The cascade's, as a logarithm."""
    size: float
    """Against the picture's, as a logarithm."""
    skin: float
    skin_around: float
    hair_around: float
    likeness: float
    """The correlation with dark eyes and a mouth, and a light nose and cheeks."""
    contrast: float
    warmth: float
    is_grey: float
    bias: float = 1

    def log_odds(self, weights: "Evidence") -> float:
        return float(np.dot(self, weights))


# A logistic regression. `python -m training.faces` scores these weights, and fits new ones.
WEIGHTS = Evidence(
    votes=1.7,
    size=0.8,
    skin=5.2,
    skin_around=-8,
    hair_around=1.2,
    likeness=7,
    contrast=6.2,
    warmth=3.4,
    is_grey=3.7,
    bias=1.9,
)


def gather_evidence(image: Image.Image, head: Head, votes: float) -> Evidence:
    """Measure a candidate's features. The image's mode is RGB, or L if it has no colour."""
    seen = head.cut_from(image, SKIN_VIEW, SKIN_DENSITY)
    colors = np.asarray(seen.convert("RGB"))
    middle = np.median(colors[_MIDDLE], axis=0)
    # The network then judges shapes, whatever the skin's tone, the exposure and the colour of the light.
    balanced = (colors * (_USUAL_SKIN / (middle + 1))).clip(0, 255).astype(np.uint8)
    skin, hair = predict_skin_and_hair(Image.fromarray(balanced))
    features = _band_pass(np.log(np.asarray(seen.convert("L"), float) + _DARK))
    contrast = float(features.std()) + 1e-9
    red, green, _ = middle + _DARK
    return Evidence(
        votes=np.log(votes),
        size=np.log(head.box.width / min(image.size)),
        skin=skin[_MIDDLE].mean(),
        skin_around=skin[_HALO].mean(),
        hair_around=np.sqrt(hair[_HALO].mean()),
        likeness=(features * _face_template()).mean() / contrast,
        contrast=np.log(min(contrast, _FULL_CONTRAST) + 0.005),
        warmth=np.clip(np.log(red / green) / _FULL_WARMTH, -0.4, 1),
        is_grey=image.mode == "L",
    )


def _band_pass(plane: Array) -> Array:
    """Keep the detail of about an eye's size, by a difference of Gaussians. Return the values within the face."""
    band: Array = (
        _blur_matrix(0.8) @ plane @ _blur_matrix(0.8).T - _blur_matrix(4) @ plane @ _blur_matrix(4).T
    )[_FACE]
    return band - float(band.mean())


@cache
def _blur_matrix(sigma: float) -> Array:
    """Return the matrix of a Gaussian blur along one axis."""
    places = np.arange(len(_X))
    kernel = np.exp(-(((places[:, None] - places) / sigma) ** 2) / 2)
    matrix: Array = kernel / kernel.sum(axis=1, keepdims=True)
    return matrix


@cache
def _face_template() -> Array:
    """Return the band-passed pattern of a typical face, with a standard deviation of 1."""

    def spots(x: float, y: float, width: float, height: float) -> Array:
        pair: Array = np.exp(-(((np.abs(_X) - x) / width) ** 2) - ((_Y - y) / height) ** 2)
        return pair

    eyes, mouth, nostrils = spots(29, -3, 17, 10), spots(0, 56, 24, 7), spots(0, 35, 14, 5)
    nose, cheeks = spots(0, 8, 9, 22), spots(32, 22, 16, 11)
    features = _band_pass(0.5 * (nose + cheeks) - eyes - 0.6 * mouth - 0.4 * nostrils)
    return features / float(features.std())
