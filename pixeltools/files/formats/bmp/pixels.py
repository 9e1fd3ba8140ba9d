"""The kinds of BMP that Pillow refuses or scrambles: any bit fields, and run lengths."""

from collections.abc import Sequence

import numpy as np

from pixeltools.arrays.pixels import Bytes, Indices
from pixeltools.errors import damaged

_END_OF_ROW, _END, _JUMP = 0, 1, 2


def decode_bit_fields(data: memoryview, width: int, height: int, bits: int, masks: Sequence[int]) -> Bytes:
    """Decode rows in their stored order. `masks` are red, green, blue and alpha."""
    row_bytes = (width * bits + 31) // 32 * 4
    if len(data) < row_bytes * height:
        raise damaged("it is cut short")
    padded = np.frombuffer(data[: row_bytes * height], f"<u{bits // 8}").reshape(height, -1)
    words = padded[:, :width]
    channels = [_extract_channel(words, mask & (2**bits - 1)) for mask in masks]
    # Many programs declare alpha and leave it at 0. Browsers show those opaque.
    return np.dstack(channels if channels[3].any() else channels[:3])


def _extract_channel(words: Indices, mask: int) -> Bytes:
    """Return the bits under the mask, stretched to 0 to 255."""
    lowest_bit = (mask & -mask).bit_length() - 1
    shift = max(lowest_bit, 0, mask.bit_length() - 16)  # The top 16 bits do, and keep the table small.
    top = mask >> shift
    if top & (top + 1):
        raise damaged("a channel's bits are not side by side")
    levels: Bytes = np.rint(np.linspace(0, 255 if top else 0, top + 1)).astype(np.uint8)
    return levels.take((words >> shift) & top)


def decode_run_lengths(data: memoryview, width: int, height: int, bits: int) -> Bytes:
    """Decode palette indices, with rows in their stored order. Pixels that are jumped over get index 0."""
    indices = np.zeros((height, width), np.uint8)
    values = np.frombuffer(data, np.uint8)
    if bits == 4:
        values = np.stack([values >> 4, values & 15], axis=1).ravel()
    per_byte = 8 // bits
    x = y = at = 0
    while y < height:
        if at + 2 > len(data):
            if y == height - 1 and x >= width:  # Only the end marker is missing.
                break
            raise damaged("it is cut short")
        count, code = data[at : at + 2]
        at += 2
        if count:
            for phase in range(per_byte):
                indices[y, x + phase : x + count : per_byte] = values[(at - 1) * per_byte + phase]
            x += count
        elif code == _END:
            break
        elif code == _END_OF_ROW:
            x, y = 0, y + 1
        else:
            length = 2 if code == _JUMP else -(-code // per_byte)
            if at + length > len(data):
                raise damaged("it is cut short")
            if code == _JUMP:
                x, y = x + data[at], y + data[at + 1]
            else:
                row = indices[y, x : x + code]
                row[:] = values[at * per_byte :][: len(row)]
                x += code
            at += length + length % 2
    return indices
