"""Picture files for cards: photos, pixel art and SVG."""

import math
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from pixeltools import Paint, PixeltoolsError, image_paint
from pixeltools.arrays import Pixels, is_opaque, pack_rgba, to_depth
from pixeltools.color import RGBA, ColorLike
from pixeltools.drawing import SvgPaint
from pixeltools.files import (
    Embedded,
    is_svg_reference,
    open_image,
    open_svg,
    to_srgb,
    without_fragment,
)
from pixeltools.messages import Message
from pixeltools.svg import SvgImage
from procedural.boxes import Box
from procedural.cards.sizes import DPI, MIN_PRINT_DPI, TOO_SMALL_TO_PRINT
from procedural.cards.trimming import square_corners

# Recolouring and face finding are slow to load, so they are imported only for a picture that needs them.

_PIXEL_ART_SIDE, _PIXEL_ART_COLORS = 256, 64
_SVG_PREVIEW_SIDE = 192  # pixels
SEARCHED_SIDE = 400  # pixels across that a photo needs for its heads to be found
_RECOLORED_SIDE = 2000  # pixels, at least

Recoloring = tuple[tuple[str | RGBA, RGBA], ...]


@dataclass(frozen=True, eq=False)
class Art:
    """A picture in memory."""

    source: Pixels | SvgImage

    @property
    def size(self) -> tuple[float, float]:
        if isinstance(self.source, SvgImage):
            return self.source.width, self.source.height
        return self.source.shape[1], self.source.shape[0]

    @cached_property
    def pixels(self) -> Pixels:
        """The pixels, or for an SVG a small rendering to judge it by."""
        return self.source.fitted(_SVG_PREVIEW_SIDE) if isinstance(self.source, SvgImage) else self.source

    @cached_property
    def is_crisp(self) -> bool:
        """Whether it is pixel art, which is scaled without smoothing."""
        if isinstance(self.source, SvgImage) or max(self.size) > _PIXEL_ART_SIDE:
            return False
        return len(np.unique(pack_rgba(to_depth(self.source, np.uint8)))) <= _PIXEL_ART_COLORS

    @cached_property
    def is_photo(self) -> bool:
        """Whether it can be cropped without losing its point. A cut-out, a sprite or a drawing cannot."""
        return not isinstance(self.source, SvgImage) and not self.is_crisp and is_opaque(self.source)

    @cached_property
    def heads(self) -> list[Box]:
        """The boxes around the heads in a photo, in shares of its sides."""
        from .face_finding.whole_heads import find_whole_heads

        return find_whole_heads(self.pixels) if self.is_photo else []

    @cached_property
    def _paint(self) -> Paint:
        if isinstance(self.source, SvgImage):
            return SvgPaint(self.source)
        return image_paint(self.source, smooth=not self.is_crisp)

    def paint_in(self, box: Box) -> Paint:
        """Return the picture as a paint, stretched over the box."""
        width, height = self.size
        return self._paint.scaled(box.width / width, box.height / height).moved(box.left, box.top)

    def recolored(self, mapping: list[tuple[ColorLike, ColorLike]], *, match: bool) -> "Art":
        from pixeltools import recolor
        from pixeltools.recoloring import make_recipe, recolor_markup

        if not isinstance(self.source, SvgImage):
            return Art(recolor(self.source, mapping=mapping, match=match))
        markup = recolor_markup(make_recipe(mapping=mapping, match=match), self.source.markup)
        return Art(replace(self.source, markup=markup))


class PictureInfo(NamedTuple):
    """What is known of a picture before it is decoded."""

    size: tuple[float, float]
    is_sharp_at_any_size: bool
    notes: tuple[str, ...] = ()


class PictureFile(NamedTuple):
    """A picture on disk or in a workbook, as it was at one time. It is read where the card is drawn."""

    source: Path | Embedded
    changed: int = 0
    recolor: Recoloring = ()
    is_card: bool = False
    """Whether it is a finished card, whose round corners are to be filled in."""
    is_turned: bool = False

    @staticmethod
    def of(source: Path | Embedded) -> "PictureFile":
        if isinstance(source, Embedded):
            return PictureFile(source)
        return PictureFile(source, os.stat(without_fragment(source)).st_mtime_ns)

    @property
    def name(self) -> str:
        return self.source.name

    def read_info(self) -> PictureInfo:
        """Read the picture's size and kind, or raise if the file is damaged."""
        try:
            return _read_info(self.source, self.changed)
        except PixeltoolsError as error:
            folder = f"{self.source.parent}{os.sep}" if isinstance(self.source, Path) else ""
            raise PixeltoolsError(Message(str(error).removeprefix(folder), error)) from None

    def problem(self) -> str:
        """Return why the picture cannot be read, or nothing if it can."""
        try:
            self.read_info()
        except PixeltoolsError as error:
            return str(error)
        return ""

    def art(self, width: float, height: float) -> Art:
        """Load the picture, with no more pixels than it takes to cover that size."""
        own_width, own_height = self.read_info().size[:: -1 if self.is_turned else 1]
        if self.read_info().is_sharp_at_any_size:
            factor = 1
        elif self.recolor:  # At one size, since what is selected depends a little on that.
            factor = int(max(own_width, own_height) / _RECOLORED_SIDE)
        else:
            factor = int(min(own_width / width, own_height / height))
        return _load_art(self, max(factor, 1))

    def check_recoloring(self) -> None:
        from pixeltools.recoloring import make_recipe

        if self.recolor:
            make_recipe(mapping=list(self.recolor), match=True)

    def warnings(self, width: float, height: float, *, is_whole: bool = False) -> Iterator[str]:
        """Yield the file's notes, and warn if it prints blurred in a box of so many dots, covered or shown whole."""
        info = self.read_info()
        yield from (f"{self.name}: {note}" for note in info.notes)
        sharpness = DPI * (max if is_whole else min)(info.size[0] / width, info.size[1] / height)
        if sharpness < MIN_PRINT_DPI and not info.is_sharp_at_any_size:
            yield f"{self.name} {TOO_SMALL_TO_PRINT} (about {sharpness:.0f} dpi). Use a larger one."


@lru_cache(maxsize=20_000)
def _read_info(source: Path | Embedded, changed: int) -> PictureInfo:
    if isinstance(source, Path) and is_svg_reference(source):
        drawing = open_svg(source)
        return PictureInfo((drawing.width, drawing.height), True, drawing.notes)
    document = open_image(source)
    width, height = document.size or document.first().pixels.shape[1::-1]
    is_pixel_art = max(width, height) <= _PIXEL_ART_SIDE and Art(document.first().pixels).is_crisp
    return PictureInfo((width, height), is_pixel_art)


@lru_cache(maxsize=12)
def _load_art(file: PictureFile, factor: int) -> Art:
    """Load a picture `factor` times smaller. It shrinks before its colours are converted."""
    if file.recolor:
        return _load_art(file._replace(recolor=()), factor).recolored(list(file.recolor), match=True)
    if isinstance(file.source, Path) and is_svg_reference(file.source):
        drawing = open_svg(file.source)
        return Art(drawing.turned() if file.is_turned else drawing)
    document = open_image(file.source)
    frame = document.reduced(factor) if document.reduced else document.first()
    pixels = to_depth(frame.pixels, np.uint8)
    if (rest := math.floor(factor * max(pixels.shape[:2]) / max(file.read_info().size))) > 1:
        pixels = np.asarray(Image.fromarray(np.ascontiguousarray(pixels)).reduce(rest))
    pixels = to_srgb(pixels, frame.metadata.icc)
    if file.is_card:
        square_corners(pixels := pixels.copy())
    return Art(np.rot90(pixels) if file.is_turned else pixels)
