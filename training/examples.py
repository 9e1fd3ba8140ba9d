"""Training examples: people close up, in rows and in crowds, and warm things that are not people."""

import io

import numpy as np
import torch
from numpy.random import Generator
from PIL import Image, ImageFilter

from . import drawn, views
from .photos import BACKGROUND, FIRST_THING, HAIR, SKIN, UNSURE, Photo
from .views import Size, View

_TOKEN_SPACING = 8  # pixels


class Examples(torch.utils.data.Dataset):
    """Each example depends only on the seed and its number."""

    def __init__(
        self, street: list[Photo], everyday: list[Photo], others: list[Photo], side: int, seed: int
    ) -> None:
        self._side, self._size = side, (side, side)
        self._street, self._everyday, self._seed = street, everyday, seed
        self._with_skin = [photo for photo in everyday if SKIN in photo.points]
        self._scenery = [photo for photo in everyday if not {SKIN, UNSURE} & set(photo.points)]
        self._cut_outs = [photo for photo in others if FIRST_THING in photo.points]
        self._scenes = [photo for photo in others if FIRST_THING not in photo.points]
        self._scenery += self._scenes[::2]
        rng = np.random.default_rng(seed)
        self._drawn = [drawn.scene(rng, self._scenery) for _ in range(400)]
        self._kinds = {
            self._one_person: 0.26,
            self._everyday_people: 0.14,
            self._mosaic: 0.11,
            self._crowd: 0.14,
            self._things: 0.22,
            self._still_life: 0.1,
            self._drawn_things: 0.03,
        }

    def __getitem__(self, number: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """`(side, side, 3)` pixels, their labels, and a token for every eighth."""
        rng = np.random.default_rng([self._seed, number])
        view = rng.choice(list(self._kinds), p=list(self._kinds.values()))(rng)
        middles = np.s_[_TOKEN_SPACING // 2 :: _TOKEN_SPACING]
        return _degraded(rng, view.pixels), view.labels, view.tokens[middles, middles].copy()

    def _one_person(self, rng: Generator) -> View:
        photo, is_close_up = _any(rng, self._street), rng.random() < 0.3
        scale = views.log_uniform(rng, *((1.2, 3) if is_close_up else (0.4, 1.2)))
        degrees = rng.normal(0, 30) if rng.random() < 0.2 else 0
        view = _person(rng, photo, scale, self._size, degrees)
        if rng.random() < 0.35:
            view.paste(self._backdrop(rng), 0, 0, view.labels == BACKGROUND)
        if rng.random() < 0.15:
            self._add_cut_out(rng, view, rng.uniform(0.15, 0.5))
        return view

    def _everyday_people(self, rng: Generator) -> View:
        return _person(rng, _any(rng, self._with_skin), views.log_uniform(rng, 0.45, 2.5), self._size)

    def _mosaic(self, rng: Generator) -> View:
        """Whole photos side by side, so small that a face has as few as six pixels across."""
        width = round(views.log_uniform(rng, 60, 200))
        height = width * 3 // 2
        view = View.unlabelled(np.zeros((*self._size, 3), np.float32))
        for top in range(0, self._side, height):
            for left in range(0, self._side, width):
                photo = _any(rng, self._street if rng.random() < 0.8 else self._everyday)
                size = (min(width, self._side - left), min(height, self._side - top))
                view.paste(_person(rng, photo, height / photo.image.height, size), left, top)
        return view

    def _crowd(self, rng: Generator) -> View:
        """People and things, cut out and laid over each other."""
        view, scale = self._backdrop(rng), views.log_uniform(rng, 0.11, 0.7)
        for _ in range(rng.integers(2, 3 + 1 / scale)):
            is_street = rng.random() < 0.7
            photo = _any(rng, self._street if is_street else self._everyday)
            own_scale = scale * rng.uniform(0.8, 1.25) * (1 if is_street else 1.6)
            width, height = (
                (np.array(photo.image.size) * own_scale * rng.uniform(0.5, 1, 2))
                .astype(int)
                .clip(8, self._side)
            )
            other = _person(rng, photo, own_scale, (int(width), int(height)))
            left, top = rng.integers(self._side - width + 1), rng.integers(self._side - height + 1)
            view.paste(other, left, top, other.labels != BACKGROUND)
        return view

    def _things(self, rng: Generator) -> View:
        share = rng.random()
        photo = _any(rng, self._street if share < 0.2 else self._scenes if share < 0.4 else self._everyday)
        view = views.any_crop(rng, photo, self._size)
        if rng.random() < 0.6 and not (view.labels == SKIN).any():
            view.pixels = views.turned_warm(rng, view.pixels)
        elif rng.random() < 0.5:
            _dye_things(rng, view, 1)
        return _quarter_turned(rng, view) if rng.random() < 0.4 else view

    def _still_life(self, rng: Generator) -> View:
        view, share = self._backdrop(rng), views.log_uniform(rng, 0.25, 1.2)
        for _ in range(rng.integers(1, 2 + 2 / share)):
            self._add_cut_out(rng, view, min(share * rng.uniform(0.7, 1.3), 1))
        return view

    def _add_cut_out(self, rng: Generator, view: View, share: float) -> None:
        """Lays a thing on the view, within a square of that share of its side."""
        photo, side = _any(rng, self._cut_outs), int(share * self._side)
        scale = side / max(photo.image.size) * (rng.uniform(1, 2.5) if share == 1 else 1)
        width, height = (int(np.clip(length * scale, 4, side)) for length in photo.image.size)
        thing = views.cropped(photo, _any(rng, photo.points[FIRST_THING]), scale, (width, height))
        if rng.random() < 0.6:
            thing.pixels = views.turned_warm(rng, thing.pixels)
        left, top = rng.integers(self._side - width + 1), rng.integers(self._side - height + 1)
        view.paste(thing, left, top, thing.labels == FIRST_THING)

    def _drawn_things(self, rng: Generator) -> View:
        return views.any_crop(rng, _any(rng, self._drawn), self._size)

    def _backdrop(self, rng: Generator) -> View:
        if rng.random() < 0.4:
            color = rng.uniform(235, 290) if rng.random() < 0.5 else views.warm_color(rng)
            return View.unlabelled(np.full((*self._size, 3), color, np.float32).clip(0, 255))
        view = views.any_crop(rng, _any(rng, self._scenery), self._size)
        if rng.random() < 0.5:
            view.pixels = views.turned_warm(rng, view.pixels)
        return view


def _any(rng: Generator, items: list):
    return items[rng.integers(len(items))]


def _person(rng: Generator, photo: Photo, scale: float, size: Size, degrees: float = 0) -> View:
    """A view that is mostly aimed at skin, with the skin, hair and clothes in other colours."""
    aim = SKIN if SKIN in photo.points and rng.random() < 0.75 else _any(rng, list(photo.points))
    points = photo.points[aim]
    if aim == SKIN and scale > 1.2 and rng.random() < 0.6:
        points = points[: len(points) // 3 + 1]  # The highest skin is the face.
    view = views.cropped(photo, _any(rng, points) + rng.normal(0, 30 / scale, 2), scale, size, degrees)
    if (skin := view.labels == SKIN).any():
        _vary_skin(rng, view.pixels, skin, scale)
    if rng.random() < 0.15 and (hair := view.labels == HAIR).any():
        auburn = views.from_hsv(rng.uniform(0, 22), rng.uniform(0.5, 0.85), rng.uniform(0.2, 0.6))
        views.dye(rng, view.pixels, hair, auburn)
    if rng.random() < 0.55:
        _dye_things(rng, view, scale)
    return view


def _dye_things(rng: Generator, view: View, scale: float) -> None:
    skin = view.labels == SKIN
    things = sorted(set(np.unique(view.labels[::4, ::4]).tolist()) - {BACKGROUND, HAIR, SKIN, UNSURE})
    for thing in rng.permutation(things)[:3]:
        mask, color = view.labels == thing, views.warm_color(rng)
        views.dye(rng, view.pixels, mask, color)
        if rng.random() < 0.3 and skin.any():  # Cloth throws its colour on the skin beside it.
            glow = views.softened(mask, 7 * scale + 1)[skin] * rng.uniform(0.3, 1.2)
            view.pixels[skin] *= 1 - glow.clip(0, 0.9) * (1 - color / color.max())


def _vary_skin(rng: Generator, pixels: np.ndarray, skin: np.ndarray, scale: float) -> None:
    """Darker and ruddier skin, and lipstick, all of which the data has little of."""
    coverage = views.softened(skin, 0.3 + scale)
    near = coverage[..., 0] > 0
    colors, coverage = pixels[near], coverage[near]
    if rng.random() < 0.4:
        red, green, blue = np.log(colors + 20).T
        redness = red - green - 0.6 * (green - blue)
        flush = (redness - np.percentile(redness[skin[near]], 90)).clip(0, 0.25)[:, None] * rng.uniform(2, 10)
        colors *= np.exp(-coverage * flush * np.float32([rng.uniform(0, 0.5), 1, rng.uniform(0.6, 0.95)]))
    if rng.random() < 0.25:  # Sunburn, or a flash.
        colors *= 1 - coverage * rng.uniform(0, 0.22) * np.float32([0, 1, rng.uniform(0.4, 1)])
    if rng.random() < 0.4:
        depth = rng.uniform(0.1, 1)
        darker = 255 * (colors.clip(1, 255) / 255) ** (1 + depth * rng.uniform(0.1, 0.7)) * (1 - 0.5 * depth)
        darker *= np.float32([1, 1 - depth * rng.uniform(0, 0.14), 1 - depth * 0.1])
        colors += coverage * (darker - colors)
    pixels[near] = colors


def _quarter_turned(rng: Generator, view: View) -> View:
    turns = rng.integers(1, 4)
    return View(*(np.rot90(one, turns).copy() for one in (view.pixels, view.labels, view.tokens)))


def _degraded(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    """8-bit pixels, now and then blurred, sharpened or compressed."""
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    if rng.random() < 0.2:
        image = image.filter(ImageFilter.BoxBlur(rng.uniform(0.2, 1)))
    elif rng.random() < 0.2:
        image = image.filter(ImageFilter.SHARPEN)
    if rng.random() < 0.2:
        image.save(file := io.BytesIO(), "JPEG", quality=int(rng.integers(50, 95)))
        image = Image.open(file)
    return np.array(image)
