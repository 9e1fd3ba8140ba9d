"""Pictures to check a result by."""

import io
import math
import unicodedata
from collections.abc import Sequence
from importlib.resources import files

import numpy as np

from pixeltools.arrays.pixels import Bytes, Pixels, expand_grey, has_alpha, to_depth, with_alpha
from pixeltools.files.metadata.profiles import to_srgb
from pixeltools.files.paths import PathLike
from pixeltools.files.reading import open_image

_CELL, _MAX_COLUMNS, _MAX_SHEET_PIXELS = 320, 8, 40_000_000
_PAPER, _INK = "#ececec", "#222222"
_LABEL_FONT = files("pixeltools.assets") / "fonts" / "NotoSans-Regular.ttf"


def side_by_side(before: Pixels, selection: Bytes, after: Pixels) -> Pixels:
    panels = [to_depth(before, np.uint8), expand_grey(selection), to_depth(after, np.uint8)]
    return np.hstack([with_alpha(panel) for panel in panels] if has_alpha(after) else panels)


def contact_sheet(rows: Sequence[Sequence[tuple[str, PathLike]]]) -> Pixels:
    """Lay out small copies of files, each over its label."""
    from PIL import Image, ImageDraw, ImageFont  # Slow to import, and `side_by_side` does without.

    columns = min(max(map(len, rows)), _MAX_COLUMNS)
    lines = [row[start : start + columns] for row in rows for start in range(0, len(row), columns)]
    side = int(min(_CELL, math.sqrt(_MAX_SHEET_PIXELS / (columns * len(lines)))))
    gap = max(side // 16, 1)
    font = ImageFont.truetype(io.BytesIO(_LABEL_FONT.read_bytes()), max(gap, 8))
    across, down = side + gap, side + 3 * gap
    sheet = Image.new("RGB", (columns * across + gap, len(lines) * down + gap), _PAPER)
    pen = ImageDraw.Draw(sheet)
    for row, line in enumerate(lines):
        for column, (name, path) in enumerate(line):
            label = "".join(one if one.isprintable() else " " for one in unicodedata.normalize("NFC", name))
            frame = open_image(path).first()  # `load` would repeat the batch's warnings.
            picture = Image.fromarray(
                with_alpha(to_depth(to_srgb(frame.pixels, frame.metadata.icc), np.uint8))
            )
            zoom = max(1, side // max(picture.size))  # Sprites grow by whole pixels.
            picture = picture.resize((picture.width * zoom, picture.height * zoom), Image.Resampling.NEAREST)
            picture.thumbnail((side, side))
            left, top = gap + column * across, gap + row * down
            sheet.paste(picture, (left + (side - picture.width) // 2, top + side - picture.height), picture)
            while len(label) > 2 and pen.textlength(label, font) > side:
                label = f"…{label[2:]}"
            pen.text((left + side / 2, top + side + gap / 2), label, _INK, font, anchor="ma")
    return np.asarray(sheet)
