"""Scenes drawn by code: smooth, warm things that are not people."""

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter

from . import views
from .photos import Photo

_SIZE = (384, 384)


def scene(rng: Generator, scenery: list[Photo]) -> Photo:
    """A few shapes, flat or shaded, on a plain or a photographed backdrop."""

    def color() -> np.ndarray:
        return views.warm_color(rng) if rng.random() < 0.6 else views.any_color(rng)

    is_plain, is_flat_art = rng.random() < 0.4, rng.random() < 0.2
    if is_plain:
        paper = color() if rng.random() < 0.5 else np.full(3, rng.uniform(225, 255), np.float32)
        picture = paper * (np.ones((*_SIZE, 1)) if is_flat_art else _waves(rng, 3, 0.06))
    else:
        picture = views.any_crop(rng, scenery[rng.integers(len(scenery))], _SIZE).pixels
    for _ in range(rng.integers(2, 7)):
        outline = _outline(rng)
        paint = color() if is_flat_art else _surface(rng, outline, color(), scenery)
        coverage = np.asarray(outline, np.float32)[..., None] / 255
        if not is_flat_art:
            shadow = np.roll(_blurred(outline, rng.uniform(2, 10)), rng.integers(-3, 12, 2), (0, 1))
            picture = picture * (1 - rng.uniform(0, 0.6) * shadow)
        picture = picture + coverage * (paint - picture)
    return Photo("drawn", Image.fromarray(picture.clip(0, 255).astype(np.uint8)), Image.new("L", _SIZE))


def _outline(rng: Generator) -> Image.Image:
    """A blob, box or polygon, sometimes with a handle or windows."""
    mask = Image.new("L", (2 * _SIZE[0], 2 * _SIZE[1]))
    pen = ImageDraw.Draw(mask)
    centre, radius = rng.uniform(0.15, 0.85, 2) * mask.size, views.log_uniform(rng, 50, 300)
    half = radius * rng.uniform(0.35, 1.1, 2)
    kind = rng.integers(3)
    if kind == 0:
        pen.rounded_rectangle(
            [*(centre - half), *(centre + half)], half.min() * rng.uniform(0, 0.7), fill=255
        )
    else:
        angles = np.linspace(0, 2 * np.pi, 80 if kind == 1 else rng.integers(4, 9)) + rng.uniform(0, 6)
        reach = 1 + sum(rng.normal(0, 0.25 / k) * np.cos(k * angles + rng.uniform(0, 6)) for k in range(2, 6))
        corners = centre + half * (reach * [np.cos(angles), np.sin(angles)]).T
        pen.polygon(corners.ravel().tolist(), fill=255)
    if rng.random() < 0.35:
        handle = centre + half * (rng.choice([-1, 1]), 0)
        pen.ellipse([*(handle - radius / 2.5), *(handle + radius / 2.5)], outline=255, width=int(radius / 8))
    for _ in range(rng.integers(1, 4) if rng.random() < 0.3 else 0):
        corner = centre + half * rng.uniform(-0.7, 0.4, 2)
        pen.rounded_rectangle([*corner, *(corner + half * rng.uniform(0.2, 0.5, 2))], radius / 20, fill=0)
    return mask.reduce(2).rotate(rng.normal(0, 8), Image.Resampling.BILINEAR)


def _surface(rng: Generator, outline: Image.Image, color: np.ndarray, scenery: list[Photo]) -> np.ndarray:
    """Paint on a rounded body, with highlights and faint reflections."""
    roundness = rng.uniform(3, 25)
    height = _blurred(outline, roundness)[..., 0]
    slope = np.tensordot(rng.normal(0, 0.6, 2), np.gradient(height), 1)[..., None] * roundness
    shade = (1 + slope) * (1 - rng.uniform(0, 0.8) * (1 - height[..., None])) * _waves(rng, 6, 0.14)
    reflection = views.any_crop(rng, scenery[rng.integers(len(scenery))], _SIZE).pixels / 255
    texture = 1 + rng.uniform(0, 0.6) * (reflection.mean(axis=2, keepdims=True) - 0.5)
    gleam = (_waves(rng, int(rng.integers(5, 16)), 0.5) - rng.uniform(1.5, 2.6)).clip(0, 0.9)
    gleam = gleam + rng.uniform(0, 0.2) * reflection**2
    return np.minimum(color * shade.clip(0.1) * texture, 255) * (1 - gleam) + 255 * gleam


def _blurred(mask: Image.Image, radius: float) -> np.ndarray:
    return np.asarray(mask.filter(ImageFilter.GaussianBlur(radius)), np.float32)[..., None] / 255


def _waves(rng: Generator, count: int, depth: float) -> np.ndarray:
    """`(H, W, 1)` smooth noise around 1."""
    coarse = Image.fromarray(rng.normal(1, depth, (count, count)).astype(np.float32))
    return np.asarray(coarse.resize(_SIZE, Image.Resampling.BICUBIC))[..., None]
