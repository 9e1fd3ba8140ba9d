"""Dot paintings: dots fall at random, each in the picture's colour at its centre, until the picture appears."""

import math
from collections.abc import Iterator

import numpy as np

from pixeltools import Picture, PixeltoolsError, rect
from pixeltools.arrays import Bytes, Floats, ImageLike
from pixeltools.color import ColorLike, parse_color
from procedural.seeds import random_source

from .canvas import Dots, draw_dots

_MAX_DOTS = 10_000_000
_LAYERS_OF_PAINT = 8  # Leaves about one pixel in 3,000 bare.
_SHRINKING = 0.72
_FINEST_SHARE = 1 / 190  # of the picture's mean side
_VISIBLE_ERROR = 13.0


def paint_dots(
    subject: "Picture | ImageLike",
    *,
    count: int | None = None,
    size: float = 30,
    seed: int = 0,
    refine: bool = False,
    background: ColorLike = "white",
) -> Bytes:
    """Paint a picture in dots that fall at random.

    Args:
        subject: A `Picture` or an image.
        count: How many dots, up to 10 million, and by default enough to cover it. With `refine`, the most to use.
        size: Their width in pixels.
        seed: Chooses where they fall.
        refine: Ever smaller dots follow where detail is still missing.
        background: Shows where no dot fell.

    Returns:
        RGBA pixels.

    >>> paint_dots(Picture(40, 30, "red")).shape
    (30, 40, 4)
    """
    picture = as_picture(subject, background if refine else None)
    pixels = blank_canvas(picture, background)
    for dots in plan_dots(picture, count, size, seed, refine):
        draw_dots(pixels, dots)
    return pixels


def as_picture(subject: "Picture | ImageLike", backdrop: ColorLike | None = None) -> Picture:
    """Return the subject as a picture. Refining needs a `backdrop`, since a clear dot cannot trim a larger one."""
    picture = subject if isinstance(subject, Picture) else Picture.from_image(subject)
    if backdrop is None:
        return picture
    size = picture.width, picture.height
    return Picture(*size, backdrop).fill(rect(0, 0, *size), picture)


def blank_canvas(picture: Picture, background: ColorLike) -> Bytes:
    shape = math.ceil(picture.height), math.ceil(picture.width), 4
    return np.full(shape, parse_color(background), np.uint8)


def plan_dots(picture: Picture, count: int | None, size: float, seed: int, refine: bool) -> list[Dots]:
    """Choose the places and colours of all dots, in rounds of one size each."""
    if not 1 <= size <= 10_000:
        raise PixeltoolsError(f"a dot's size must be from 1 to 10,000 pixels, not {size}.")
    if count is not None and count not in range(_MAX_DOTS + 1):
        raise PixeltoolsError(
            f"the number of dots must be a whole number from 0 to {_MAX_DOTS:,}, not {count}."
        )
    random = random_source(seed, "dots")
    if refine:
        return _plan_refined(picture, size, random, _MAX_DOTS if count is None else int(count))
    enough = math.ceil(_LAYERS_OF_PAINT * picture.width * picture.height / (math.pi * size**2 / 4))
    return [scatter(picture, min(max(enough, 50), _MAX_DOTS) if count is None else int(count), size, random)]


def scatter(picture: Picture, count: int, size: float, random: np.random.Generator) -> Dots:
    """Place dots at random, each in the picture's colour at its centre."""
    x, y = (random.random((count, 2)) * (picture.width, picture.height)).T
    return Dots(x, y, picture.get_color(x, y), size)


def animate(pixels: Bytes, rounds: list[Dots], count: int) -> Iterator[Bytes]:
    """Draw the dots and yield `count` frames, slowly at first, when each dot can still be told from the others."""
    total = sum(len(dots.x) for dots in rounds)
    drawn = 0
    for moment in np.linspace(0, 1, count + 1)[1:]:
        goal, start = math.ceil(total * moment**3), 0
        for dots in rounds:
            draw_dots(pixels, dots.select(slice(max(drawn - start, 0), max(goal - start, 0))))
            start += len(dots.x)
        drawn = goal
        yield pixels.copy()


def _plan_refined(picture: Picture, size: float, random: np.random.Generator, budget: int) -> list[Dots]:
    """Try ever smaller dots on a jittered grid, and keep those that bring the painting nearer the picture."""
    finest = min(max(3, math.sqrt(picture.width * picture.height) * _FINEST_SHARE), size)
    scale = min(1, 3 / finest)  # Judging needs only a few pixels to the finest dot.
    goal = picture.render(scale)
    painting = np.zeros_like(goal)
    rounds: list[Dots] = []
    while budget and size >= finest:
        x, y = _jittered_grid(picture, size * (0.62 if rounds else 0.5), random)
        candidates = Dots(x, y, picture.get_color(x, y), size)
        if rounds:
            gain = _error_reduction(goal, painting, candidates, scale)
            best = np.argsort(-gain, kind="stable")[: min(budget, np.count_nonzero(gain > _VISIBLE_ERROR))]
            candidates = candidates.select(np.sort(best))
        rounds.append(candidates.select(slice(budget)))
        x, y, colors, _ = rounds[-1]
        x, y = np.minimum(x * scale, goal.shape[1] - 0.5), np.minimum(y * scale, goal.shape[0] - 0.5)
        draw_dots(painting, Dots(x, y, colors, size * scale))
        budget -= len(x)
        size *= _SHRINKING
    return rounds


def _jittered_grid(picture: Picture, spacing: float, random: np.random.Generator) -> tuple[Floats, Floats]:
    columns, rows = math.ceil(picture.width / spacing), math.ceil(picture.height / spacing)
    row, column = np.divmod(random.permutation(columns * rows), columns)
    jitter = random.uniform(0.15, 0.85, (2, columns * rows))
    return (column + jitter[0]) * picture.width / columns, (row + jitter[1]) * picture.height / rows


def _error_reduction(goal: Bytes, painting: Bytes, dots: Dots, scale: float) -> Floats:
    """Estimate how much each dot would lessen the difference, from a spiral of points inside it."""
    turns = np.arange(20)
    gain = np.zeros(len(dots.x))
    for offset in dots.size / 2 * np.sqrt((turns + 0.5) / len(turns)) * np.exp(2.4j * turns):
        row = ((dots.y + offset.imag) * scale).astype(np.intp).clip(0, goal.shape[0] - 1)
        column = ((dots.x + offset.real) * scale).astype(np.intp).clip(0, goal.shape[1] - 1)
        wanted = goal[row, column].astype(np.float32)
        error_now = np.linalg.norm(painting[row, column] - wanted, axis=1)
        gain += error_now - np.linalg.norm(dots.colors - wanted, axis=1)
    return gain / len(turns)
