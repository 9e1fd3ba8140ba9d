"""Random crops, and the changes of light and dye that stand in for the photos that the data lacks."""

import colorsys
from functools import cache

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

Size = tuple[int, int]
LUMA = np.array([0.3, 0.55, 0.15], np.float32)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def crop_box(image: Image.Image, centre: np.ndarray, scale: float, size: Size) -> tuple[float, ...]:
    """The part of the image around `centre` that fills `size` at `scale`, or at the least scale that fits."""
    scale = max(scale, size[0] / image.width, size[1] / image.height) * 1.0001
    width, height = size[0] / scale, size[1] / scale
    left = float(np.clip(centre[0] - width / 2, 0, image.width - width))
    top = float(np.clip(centre[1] - height / 2, 0, image.height - height))
    return left, top, left + width, top + height


def cropped(image: Image.Image, box: tuple[float, ...], size: Size) -> np.ndarray:
    if image.mode == "L":
        return np.array(image.resize(size, Image.Resampling.NEAREST, box))
    shrinks = box[2] - box[0] > 1.3 * size[0]
    method = Image.Resampling.BOX if shrinks else Image.Resampling.BICUBIC
    return np.asarray(image.resize(size, method, box), np.float32)


def any_crop(rng: Generator, image: Image.Image, size: Size) -> np.ndarray:
    return cropped(
        image, crop_box(image, rng.random(2) * image.size, log_uniform(rng, 0.35, 1.5), size), size
    )


def softened(mask: np.ndarray, radius: float) -> np.ndarray:
    """`(H, W, 1)` coverage."""
    image = Image.fromarray(mask.astype(np.uint8) * 255).filter(ImageFilter.BoxBlur(radius))
    return np.asarray(image, np.float32)[..., None] / 255


def from_hsv(hue: float, saturation: float, value: float) -> np.ndarray:
    return np.array(colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value), np.float32) * 255


def any_color(rng: Generator) -> np.ndarray:
    saturation = rng.uniform(0, 0.08) if rng.random() < 0.25 else rng.uniform(0.15, 1)
    return from_hsv(rng.uniform(0, 360), saturation, rng.uniform(0.1, 1))


def warm_color(rng: Generator) -> np.ndarray:
    """Red, pink, rust or tan: what is mistaken for skin."""
    return from_hsv(rng.normal(-1, 15), rng.uniform(0.25, 0.97), rng.uniform(0.35, 1))


def dye(rng: Generator, view: np.ndarray, mask: np.ndarray, color: np.ndarray) -> None:
    """Give the masked part of the view another colour, with its own shading."""
    light = view @ LUMA + 12
    shade = (light / np.median(light[mask][::5])) ** rng.uniform(0.35, 0.9)
    sheen = np.maximum(shade - 1.15, 0) * rng.uniform(0, 70)
    dyed = np.minimum(shade[..., None] * color + sheen[..., None], 255)
    view += softened(mask, 0.6) * (dyed - view)


def turn_hues(view: np.ndarray, degrees: float) -> np.ndarray:
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = cosine * np.eye(3) + (1 - cosine) / 3 + sine * np.cross(np.eye(3), np.ones(3) / np.sqrt(3))
    return (view @ turn.astype(np.float32)).clip(0, 255)


@cache
def _grain() -> np.ndarray:
    return np.random.default_rng(0).standard_normal(2**20, np.float32)


def relit(rng: Generator, view: np.ndarray) -> np.ndarray:
    """Another camera's white balance, saturation, exposure, contrast and grain."""
    saturation = log_uniform(rng, 0.75, 1.4)
    matrix = saturation * np.eye(3) + (1 - saturation) * LUMA[:, None]
    matrix *= np.exp(rng.normal(0, 0.045, 3) + rng.normal(0, 0.14)) / 255
    view = 255 * (view @ matrix.astype(np.float32)).clip(1e-4, 1) ** np.float32(log_uniform(rng, 0.78, 1.3))
    if rng.random() < 0.5:
        start = rng.integers(len(_grain()) - view.size)
        view += _grain()[start : start + view.size].reshape(view.shape) * np.float32(rng.uniform(0, 3))
    return view.clip(0, 255)
