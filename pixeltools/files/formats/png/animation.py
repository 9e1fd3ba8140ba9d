"""APNG: frames as stored, and composed into whole pictures."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import Pixels, full_scale, with_alpha
from pixeltools.errors import damaged

from .chunks import PngHeader

_CLEAR, _RESTORE = 1, 2
FRAME_CONTROL = struct.Struct(">IIIIHHBB")


class StoredFrame(NamedTuple):
    width: int
    height: int
    x: int
    y: int
    delay: int
    delay_unit: int
    disposal: int
    blends: int
    parts: list[memoryview]


def parse_frames(header: PngHeader, chunks: list[tuple[bytes, memoryview]], count: int) -> list[StoredFrame]:
    frames: list[StoredFrame] = []
    expected = 0
    for kind, body in chunks:
        if kind in (b"fcTL", b"fdAT"):
            if int.from_bytes(body[:4]) != expected:
                raise damaged("its animation's chunks are out of order")
            expected += 1
        if kind == b"fcTL":
            frame = StoredFrame._make((*FRAME_CONTROL.unpack(body[4:]), []))
            fits_across = 0 < frame.width <= header.width - frame.x
            fits_down = 0 < frame.height <= header.height - frame.y
            if not (fits_across and fits_down):
                raise damaged("a frame lies outside the picture")
            frames.append(frame)
        elif kind in (b"IDAT", b"fdAT") and frames:
            frames[-1].parts.append(body[4:] if kind == b"fdAT" else body)
    if not frames or len(frames) != count:
        raise damaged(f"it should have {count} frames, and has {len(frames)}")
    return frames


def composite_frames(
    header: PngHeader, frames: list[StoredFrame], decode: Callable[[StoredFrame], Pixels]
) -> Iterator[Pixels]:
    """Yield the RGBA pixels of each frame as it is shown."""
    canvas = np.zeros((header.height, header.width, 4), np.uint16 if header.bits == 16 else np.uint8)
    for frame in frames:
        patch = with_alpha(decode(frame))
        area = canvas[frame.y : frame.y + frame.height, frame.x : frame.x + frame.width]
        earlier = area.copy()
        area[:] = _over(patch, area) if frame.blends else patch
        yield canvas.copy()
        if frame.disposal in (_CLEAR, _RESTORE):
            area[:] = earlier if frame.disposal == _RESTORE else 0


def _over(front: Pixels, back: Pixels) -> Pixels:
    white = full_scale(front.dtype)
    result = np.where(front[..., 3:] > 0, front, back)
    partial = (front[..., 3] > 0) & (front[..., 3] < white)
    upper, lower = front[partial].astype(np.float64), back[partial].astype(np.float64)
    through = lower[:, 3:] * (1 - upper[:, 3:] / white)
    alpha = upper[:, 3:] + through
    colors = (upper[:, :3] * upper[:, 3:] + lower[:, :3] * through) / alpha
    result[partial] = np.rint(np.hstack([colors, alpha]))
    return result


def changed_area(pixels: Pixels, previous: Pixels | None) -> tuple[slice, slice]:
    """Find the rows and columns that a frame must store. An unchanged frame still stores one pixel."""
    if previous is None:
        return slice(0, pixels.shape[0]), slice(0, pixels.shape[1])
    different = (pixels != previous).any(axis=2)
    rows, columns = (np.flatnonzero(different.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
