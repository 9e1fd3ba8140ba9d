"""Asking a picture for colours, painting dots, and drawing small on a large canvas."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from pixeltools import Picture, circle, polygon, rect
from pixeltools.drawing.canvas import SLABS, Canvas
from pixeltools.geometry.affine import Affine
from procedural import paint_dots

from .measuring import Row, race


def house() -> Picture:
    picture = Picture(800, 600, (135, 206, 235)).fill(rect(0, 450, 800, 150), (46, 139, 87))
    picture.fill(circle(650, 120, 70), (255, 215, 0)).fill(rect(200, 300, 240, 180), (205, 92, 92))
    picture.fill(polygon([(180, 300), (320, 160), (460, 300)]), (90, 50, 30))
    return picture.fill(circle(320, 370, 30), (255, 255, 255))


def house_by_if_chain(x: float, y: float) -> tuple[int, int, int, int]:
    if (x - 320) ** 2 + (y - 370) ** 2 <= 900:
        return 255, 255, 255, 255
    if 160 + abs(x - 320) <= y < 300:
        return 90, 50, 30, 255
    if 200 <= x < 440 and 300 <= y < 480:
        return 205, 92, 92, 255
    if (x - 650) ** 2 + (y - 120) ** 2 <= 4900:
        return 255, 215, 0, 255
    if y >= 450:
        return 46, 139, 87, 255
    return 135, 206, 235, 255


def dots_with_pillow(points: list[list[float]], colors: list[tuple[int, ...]]) -> Image.Image:
    image = Image.new("RGB", (3200, 2400), "white")
    pen = ImageDraw.Draw(image)
    for (x, y), color in zip(points, colors, strict=True):
        pen.ellipse((4 * x - 60, 4 * y - 60, 4 * x + 60, 4 * y + 60), color)
    return image.reduce(4)


def rows() -> Iterator[Row]:
    picture = house()
    array = np.random.default_rng(0).random((2, 1_000_000)) * [[800], [600]]
    xs, ys = array.tolist()
    colors = list(map(house_by_if_chain, xs, ys))
    assert np.array_equal(picture.get_color(*array), colors)
    times = race(lambda: picture.get_color(*array), lambda: list(map(house_by_if_chain, xs, ys)))
    yield Row("get_color, a million points: time / an if-chain", *times, "s", 0.2)

    points = array.T[:100_000].tolist()
    times = race(
        lambda: paint_dots(picture, count=100_000),
        lambda: dots_with_pillow(points, colors[:100_000]),
        rounds=3,
    )
    yield Row("100,000 dots: time / Pillow at 4×", *times, "s", 1)

    layers = Picture(100, 100).fill(circle(50, 50, 20), "red")._layers * 500
    large, small = (Canvas(side, side, (255, 255, 255, 255)) for side in (5000, 100))
    times = race(lambda: large.draw(layers, Affine(), SLABS), lambda: small.draw(layers, Affine(), SLABS))
    yield Row("500 small shapes: time on 25 MP / on 0.01 MP", *times, "s", 1.2)
