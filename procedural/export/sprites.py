"""Sprite sheets, and scenes built from them."""

import os

import numpy as np
from numpy.typing import ArrayLike

from pixeltools import PixeltoolsError, load
from pixeltools.arrays import Bytes, ImageLike, as_pixels, to_depth, with_alpha
from pixeltools.color import ColorLike, parse_color
from pixeltools.drawing import composite_over
from pixeltools.files import MAX_PIXELS


class SpriteSheet:
    """Equal sprites in a grid. Ids start at 1 and run row by row.

    Args:
        file: An image file, an array or a Pillow image.
        sprite_width, sprite_height: In pixels.
        gap: The pixels between two sprites.

    >>> len(SpriteSheet(np.zeros((8, 17, 3), np.uint8), 8, 8))
    2
    """

    def __init__(
        self, file: "str | os.PathLike[str] | ImageLike", sprite_width: int, sprite_height: int, gap: int = 1
    ) -> None:
        is_whole = all(length % 1 == 0 for length in (sprite_width, sprite_height, gap))
        if not is_whole or min(sprite_width, sprite_height) < 1 or gap < 0:
            raise PixeltoolsError("a sprite's width and height are whole numbers from 1, and the gap from 0.")
        self.sprite_width, self.sprite_height = int(sprite_width), int(sprite_height)
        given = load(file) if isinstance(file, str | os.PathLike) else as_pixels(file)
        pixels = with_alpha(to_depth(given, np.uint8))
        self._sprites = _slice_sheet(pixels, self.sprite_width, self.sprite_height, int(gap))

    def __len__(self) -> int:
        return len(self._sprites)

    def sprite(self, id: int) -> Bytes:
        """One sprite.

        Args:
            id: From 1.

        Returns:
            Its RGBA pixels.
        """
        return self._tile(id)

    def scene(
        self,
        background_ids: ArrayLike,
        foreground_ids: ArrayLike | None = None,
        *,
        zoom: int = 1,
        color: ColorLike = "white",
    ) -> Bytes:
        """Lay out sprites.

        Args:
            background_ids: Rows of ids.
            foreground_ids: As many again, to lie over them.
            zoom: Enlarges each pixel so many times.
            color: Lies under everything.

        Returns:
            RGBA pixels.

        >>> SpriteSheet(np.zeros((8, 17, 3), np.uint8), 8, 8).scene([[1, 2, 1]], zoom=2).shape
        (16, 48, 4)
        """
        layers = [self._tile(background_ids)]
        if foreground_ids is not None:
            layers.append(self._tile(foreground_ids))
        if layers[0].shape != layers[-1].shape:
            raise PixeltoolsError("the background and foreground ids must have the same rows and columns.")
        if zoom < 1 or zoom % 1 or zoom**2 * layers[0].size / 4 > MAX_PIXELS:
            raise PixeltoolsError(
                f"zoom must be a whole number from 1 that gives at most {MAX_PIXELS:,} pixels."
            )
        colors = np.array(parse_color(color), np.float32)[:, None, None]
        for layer in layers:
            colors = composite_over(layer.transpose(2, 0, 1).astype(np.float32), colors)
        scene: Bytes = np.rint(colors).astype(np.uint8).transpose(1, 2, 0)
        return scene.repeat(int(zoom), 0).repeat(int(zoom), 1)

    def cell_at(self, x: float, y: float, *, zoom: int = 1) -> tuple[int, int]:
        """Which sprite of a scene is under a point.

        Args:
            x, y: In the scene's pixels.
            zoom: As it was for `scene`.

        Returns:
            The row and column, from 0.
        """
        if not (x >= 0 and y >= 0 and zoom >= 1):
            raise PixeltoolsError(f"the point {x},{y} is outside a scene at zoom {zoom}.")
        return int(y // (self.sprite_height * zoom)), int(x // (self.sprite_width * zoom))

    def _tile(self, ids: ArrayLike) -> Bytes:
        try:
            matrix = np.atleast_2d(np.asarray(ids, float))
        except (TypeError, ValueError):
            matrix = np.zeros(0)
        if matrix.ndim != 2 or not matrix.size:
            raise PixeltoolsError("sprite ids must be rows of numbers, all of one length.")
        if len(wrong := matrix[~np.isin(matrix, np.arange(1, len(self) + 1))]):
            raise PixeltoolsError(
                f"there is no sprite {wrong[0]:g}. This sheet's ids run from 1 to {len(self)}."
            )
        tiles: Bytes = self._sprites[matrix.astype(np.intp) - 1].swapaxes(1, 2)
        return tiles.reshape(len(matrix) * self.sprite_height, -1, 4)


def _slice_sheet(sheet: Bytes, width: int, height: int, gap: int) -> Bytes:
    """Cut a sheet into its sprites, row by row: (sprites, height, width, 4)."""
    sheet_height, sheet_width = sheet.shape[:2]
    down, across = height + gap, width + gap
    rows, spare_rows = divmod(sheet_height + gap, down)
    columns, spare_columns = divmod(sheet_width + gap, across)
    if not rows or not columns or max(spare_rows, spare_columns) > gap:  # Some sheets end with a gap.
        raise PixeltoolsError(
            f"a {sheet_width}×{sheet_height} sheet does not divide into {width}×{height} sprites "
            f"with a gap of {gap}. Check the size and the gap."
        )
    padded = np.pad(sheet, ((0, gap), (0, gap), (0, 0)))[: rows * down, : columns * across]
    cells = padded.reshape(rows, down, columns, across, 4).swapaxes(1, 2)
    return cells[:, :, :height, :width].reshape(-1, height, width, 4)
