"""Random crops and dyes, which stand in for the photos that the data lacks."""

import colorsys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageFilter

from .photos import Photo

Size = tuple[int, int]
LUMA = np.array([0.3, 0.55, 0.15], np.float32)


@dataclass
class View:
    pixels: np.ndarray
    """`(H, W, 3)` float32, from 0 to 255."""
    labels: np.ndarray
    tokens: np.ndarray
    """Each pixel's row in the teacher's table, or 0."""

    @classmethod
    def unlabelled(cls, pixels: np.ndarray) -> "View":
        return cls(pixels, np.zeros(pixels.shape[:2], np.uint8), np.zeros(pixels.shape[:2], np.int32))

    @property
    def size(self) -> Size:
        return self.labels.shape[1], self.labels.shape[0]

    def paste(self, other: "View", left: int, top: int, mask: np.ndarray | None = None) -> None:
        """Lays the other view on this one, or only its masked part. It must fit."""
        area = np.s_[top : top + other.size[1], left : left + other.size[0]]
        coverage = 1 if mask is None else softened(mask, 0.3)
        self.pixels[area] += coverage * (other.pixels - self.pixels[area])
        np.copyto(self.labels[area], other.labels, where=True if mask is None else mask)
        np.copyto(self.tokens[area], other.tokens, where=True if mask is None else mask)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def cropped(photo: Photo, centre: np.ndarray, scale: float, size: Size, degrees: float = 0) -> View:
    """The part around `centre` that fills `size` at `scale`, or at the least scale that fits."""
    whole = np.array(photo.image.size)
    span = np.array(size) / (max(scale, *(size / whole)) * 1.001)
    corner = np.clip(centre - span / 2, 0, whole - span)

    def part(image: Image.Image, method: Image.Resampling) -> np.ndarray:
        box = np.array([corner, corner + span]) * image.size / whole
        return np.array(
            image.resize(size, method, tuple(box.ravel())).rotate(degrees, Image.Resampling.NEAREST)
        )

    image = photo.quarter_size if span[0] > 4 * size[0] else photo.image
    method = Image.Resampling.BOX if span[0] > 1.3 * size[0] else Image.Resampling.BICUBIC
    labels = part(photo.labels, Image.Resampling.NEAREST)
    tokens = (
        part(photo.tokens, Image.Resampling.NEAREST) if photo.tokens else np.zeros(labels.shape, np.int32)
    )
    return View(part(image, method).astype(np.float32), labels, tokens)


def any_crop(rng: Generator, photo: Photo, size: Size) -> View:
    return cropped(photo, rng.random(2) * photo.image.size, log_uniform(rng, 0.35, 2.5), size)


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
    return from_hsv(rng.normal(0, 15), rng.uniform(0.25, 0.97), rng.uniform(0.3, 1))


def dye(rng: Generator, pixels: np.ndarray, mask: np.ndarray, color: np.ndarray) -> None:
    """Gives the masked pixels another colour, with their own shading."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    area = np.s_[max(rows[0] - 1, 0) : rows[-1] + 2, max(columns[0] - 1, 0) : columns[-1] + 2]
    pixels, mask = pixels[area], mask[area]
    light = pixels @ LUMA + 12
    shade = (light / np.median(light[mask][::5])) ** rng.uniform(0.35, 0.9)
    sheen = np.maximum(shade - 1.15, 0) * rng.uniform(0, 70)
    dyed = np.minimum(shade[..., None] * color + sheen[..., None], 255)
    pixels += softened(mask, 0.5) * (dyed - pixels)


def turned_warm(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    """The pixels with their main hue turned to about that of red or of skin."""
    sparse = pixels[::8, ::8].reshape(-1, 3)
    red, green, blue = np.ptp(sparse, axis=1) @ sparse
    angle = np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue) - np.radians(rng.normal(7, 13))
    cosine, sine = np.cos(angle), np.sin(angle)
    turn = cosine * np.eye(3) + (1 - cosine) / 3 + sine * np.cross(np.eye(3), np.ones(3) / np.sqrt(3))
    boost = log_uniform(rng, 1, 2.2)
    turn = turn @ (boost * np.eye(3) + (1 - boost) * LUMA[:, None])
    return (pixels @ turn.astype(np.float32)).clip(0, 255)
