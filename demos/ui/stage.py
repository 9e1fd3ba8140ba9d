"""Drawing a frame as a single batch of sprites, whose pixels the toolkit renders at device size.

A screen describes all of its frame each time, in device pixels from the top left. Pictures are cached by key.
"""

import math
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from itertools import count

import arcade
import numpy as np
from arcade.texture_atlas import DefaultTextureAtlas
from PIL import Image
from pyglet.math import Mat4

from pixeltools import Picture, Region, rect
from pixeltools.arrays import Bytes
from pixeltools.color import parse_color
from pixeltools.drawing import Layer, as_paint
from pixeltools.geometry import Affine
from procedural import Card
from procedural.boxes import Box
from procedural.cards.pieces import CORNER
from procedural.cards.render_size import RenderSize
from procedural.typography.characters import clusters
from procedural.typography.lines import ALIGNMENTS
from procedural.typography.paragraphs import fit_text
from procedural.typography.shaping import replace_missing_characters, shape_line

from .style import CREAM, render_felt

_MAX_CACHED_PIXELS = 6_000_000
_MIN_LABEL_SCALE = 0.62  # of a label's size, before it is cut
_texture_numbers = count()


class Stage:
    """The surface that screens draw on, between `begin` and `finish`."""

    def __init__(self, window: arcade.Window) -> None:
        self._window = window
        self.width = self.height = self._cached_pixels = self._used = 0
        self._textures: dict[Hashable, arcade.Texture] = {}
        self._atlas = DefaultTextureAtlas((2048, 1024), border=1, capacity=1)
        self._sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(atlas=self._atlas)

    @property
    def unit(self) -> float:
        """Device pixels to a layout unit. Layouts are designed for 1280×800, and shrink slower than the window."""
        scale = min(self.width / 1280, self.height / 800)
        return scale if scale >= 1 else scale**0.7

    def _reset(self) -> None:
        """Forget all pictures, and give their room in the atlas back."""
        self._truncate_sprites(0)
        self._textures.clear()
        self._cached_pixels = self._used = 0
        self._atlas.rebuild()
        self._window.ctx.gc()

    def _truncate_sprites(self, count: int) -> None:
        while len(self._sprites) > count:
            self._sprites.pop()

    def sync_size(self) -> None:
        """Follow the window's size."""
        size = tuple(max(side, 1) for side in self._window.get_framebuffer_size())
        if size != (self.width, self.height):
            self.width, self.height = size
            context = self._window.ctx
            pixels = render_felt(self.width, self.height)[::-1]
            cloth = context.texture((self.width, self.height), data=pixels.tobytes())
            self._felt = context.framebuffer(color_attachments=[cloth])
            self._reset()

    def begin(self) -> None:
        self.sync_size()
        if self._cached_pixels > max(_MAX_CACHED_PIXELS, 3 * self.width * self.height):
            self._reset()
        self._used = 0

    def finish(self) -> None:
        self._truncate_sprites(self._used)
        context = self._window.ctx
        context.screen.use(force=True)
        # Copying is several times cheaper than drawing a textured quad, where OpenGL runs in software.
        context.copy_framebuffer(self._felt, context.screen, depth=False)
        context.screen.use(force=True)
        self._window.viewport = (0, 0, *self._window.get_size())
        self._window.projection = Mat4.orthogonal_projection(0, self.width, 0, self.height, -100, 100)
        self._sprites.draw(pixelated=True)

    def image(
        self,
        key: Hashable,
        render: Callable[[], Bytes],
        x: float,
        y: float,
        *,
        color: str = "white",
        opacity: float = 1,
        stretch: tuple[float, float] = (1, 1),
    ) -> None:
        """Draw RGBA pixels centred on a point, tinted by `color`. `render` is called only for a new `key`."""
        if (texture := self._textures.get(key)) is None:
            pixels = render()
            texture = self._textures[key] = arcade.Texture(
                Image.fromarray(pixels).copy(),
                hash=f"stage-{next(_texture_numbers)}",
                hit_box_algorithm=arcade.hitbox.algo_bounding_box,
            )
            self._cached_pixels += pixels.shape[0] * pixels.shape[1]
        if self._used == len(self._sprites):
            self._sprites.append(arcade.Sprite(texture))
        sprite = self._sprites[self._used]
        self._used += 1
        width, height = max(round(texture.width * stretch[0]), 1), max(round(texture.height * stretch[1]), 1)
        sprite.texture = texture
        sprite.size = width, height
        # Corners on whole pixels keep it sharp.
        sprite.position = round(x - width / 2) + width / 2, self.height - round(y - height / 2) - height / 2
        sprite.color = (*_rgb(color), round(255 * opacity))

    def update_image(self, key: Hashable, pixels: Bytes) -> None:
        """Replace a cached image's pixels by others of the same size."""
        if (texture := self._textures.get(key)) and self._atlas.has_texture(texture):
            texture.image.frombytes(pixels.tobytes())
            self._atlas.update_texture_image(texture)

    def mark(
        self,
        key: Hashable,
        box: Box,
        region: Callable[[int, int], Region],
        color: str,
        opacity: float = 1,
        *,
        squeeze: float = 1,
    ) -> None:
        """Fill a region in one colour. `region` makes it for the box's width and height."""
        width, height = max(round(box.width), 1), max(round(box.height), 1)

        def render() -> Bytes:
            pixels = Picture(width, height, "transparent").fill(region(width, height), "white").render()
            pixels[..., :3] = 255
            return pixels

        self.image(
            (key, width, height), render, *box.centre, color=color, opacity=opacity, stretch=(squeeze, 1)
        )

    def panel(self, box: Box, color: str, radius: float = 0, opacity: float = 1) -> None:
        if radius:
            self.mark(
                ("panel", round(radius)), box, lambda w, h: rect(0, 0, w, h, round(radius)), color, opacity
            )
        else:
            pixel = partial(np.full, (1, 1, 4), 255, np.uint8)
            self.image("solid", pixel, *box.centre, color=color, opacity=opacity, stretch=box[2:])

    def ring(self, box: Box, color: str, radius: float, weight: float, opacity: float = 1) -> None:
        """Draw a rounded outline just inside the box."""

        def region(w: int, h: int) -> Region:
            inside = max(w - 2 * weight, 0), max(h - 2 * weight, 0)
            return rect(0, 0, w, h, radius) - rect(weight, weight, *inside, max(radius - weight, 0))

        self.mark(("ring", round(radius), round(weight)), box, region, color, opacity)

    def glow(self, box: Box, color: str, reach: float, opacity: float = 1) -> None:
        """Draw light that fades out within `reach` of the box."""
        width, height, reach = round(box.width), round(box.height), max(round(reach), 1)

        def render() -> Bytes:
            across, down = (
                np.maximum(
                    np.abs(np.arange(side + 2 * reach) + 0.5 - side / 2 - reach) - side / 2 + reach / 2, 0
                )
                for side in (width, height)
            )
            nearness = np.clip(1.5 - np.hypot(across, down[:, None]) / reach, 0, 1)
            pixels = np.full((*nearness.shape, 4), 255, np.uint8)
            pixels[..., 3] = 255 * nearness**2
            return pixels

        self.image(("glow", width, height, reach), render, *box.centre, color=color, opacity=opacity)

    def label(
        self,
        text: str,
        box: Box,
        size: float,
        color: str = CREAM,
        *,
        align: str = "center",
        font: str = "sans-bold",
        keeps_end: bool = False,
    ) -> float:
        """Draw one line of text, shrunk and then cut to fit the box's width. Return its width."""
        text = _replace_missing_glyphs(text, font)
        text = _ellipsize(text, font, box.width / (size * _MIN_LABEL_SCALE), keeps_end)
        line = shape_line(text, font, in_color=True)
        if not line.width or box.width < 2:
            return 0
        size = max(math.floor(min(size, box.width / line.width)), 1)
        width = line.width * size
        left = box.left + ALIGNMENTS[align] * (box.width - width)
        place = Box(left - size / 4, box.centre[1] - size * 0.8, width + size / 2, size * 1.6)

        def layers(_: Box) -> list[Layer]:
            to_pixels = Affine(size, 0, complex(size / 4, round(size * 1.16)))
            own = Layer(line.region(), as_paint(color)), *line.pictures
            return [layer.transformed(to_pixels) for layer in own]

        self._text(("label", text, font, size, color), place, layers)
        return width

    def paragraph(self, text: str, box: Box, size: float, color: str = CREAM, font: str = "sans") -> None:
        """Draw text, wrapped and shrunk to fit the box."""
        if text and min(box[2:]) > 4:
            text = _replace_missing_glyphs(text, font)
            key = "paragraph", text, font, size, color
            self._text(key, box, lambda area: fit_text(text, area, size, font).layers(color))

    def _text(self, key: Hashable, box: Box, layers: Callable[[Box], list[Layer]]) -> None:
        """Draw text in its own colours, not as a tinted mark, which would spoil emoji."""
        area = Box(0, 0, max(round(box.width), 1), max(round(box.height), 1))
        self.image(
            (key, area), lambda: Picture(*area[2:], "transparent").extend(layers(area)).render(), *box.centre
        )

    def card(
        self,
        card: Card,
        box: Box,
        *,
        at: tuple[float, float] | None = None,
        squeeze: float = 1,
        scale: float = 1,
    ) -> None:
        """Draw a card the size of the box, with its shadow, centred there or `at` another point."""
        width, height = max(round(box.width), 8), max(round(box.height), 8)

        def render() -> Bytes:
            drop = max(1, round(width / 45))
            pixels = card.render_at(RenderSize(width, height, width / card.size.width, 0))
            picture = Picture(width + 2 * drop, height + 2 * drop, "transparent")
            picture.fill(rect(1.5 * drop, 2 * drop, width, height, CORNER * width), "#00000055")
            canvas = Image.fromarray(picture.render())
            canvas.alpha_composite(Image.fromarray(pixels).copy(), (drop, drop))
            return np.asarray(canvas)

        self.image((card, width, height), render, *(at or box.centre), stretch=(squeeze * scale, scale))


@cache
def _rgb(color: str) -> tuple[int, int, int]:
    return parse_color(color)[:3]


@lru_cache(maxsize=1024)
def _ellipsize(text: str, font: str, ems: float, keeps_end: bool) -> str:
    """Shorten text to `ems`. `keeps_end` drops its middle, for names that differ only at the end."""
    letters = clusters(text)
    for kept in range(len(letters) - 2, 0, -1):
        if shape_line(text, font, in_color=True).width <= ems:
            break
        end = kept // 2 if keeps_end else 0
        text = "".join([*letters[: kept - end], "…", *letters[len(letters) - end :]])
    return text


@lru_cache(maxsize=1024)
def _replace_missing_glyphs(text: str, font: str) -> str:
    """Put stand-ins for characters that no font has, so that a name cannot stop the game."""
    return text if text.isascii() else replace_missing_characters(text, font)
