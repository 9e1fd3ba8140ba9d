"""Whether a JPEG's picture data is all there. A decoder would pad it with grey, in silence."""

import imagecodecs
import numpy as np

from .segments import END_MARKER, SCAN, walk_segments

_COEFFICIENTS = range(64)


def trim_partial_end(data: bytes) -> bytes:
    """Remove half an end marker, or the space that a download had reserved when it stopped."""
    return data.rstrip(b"\0") if data.endswith(bytes(8)) else data.removesuffix(b"\xff")


def is_complete(data: bytes, channels: int, progressive: bool) -> bool:
    """Whether data with no end marker has every scan, and the same pixels whatever bytes follow it."""
    scans = [body for kind, body, _ in walk_segments(data) if kind == SCAN]
    if len(_finished_coefficients(scans, progressive)) < channels * len(_COEFFICIENTS):
        return False
    first, second = (
        imagecodecs.jpeg8_decode(data + _filler(byte) + END_MARKER) for byte in (b"\x00", b"\xb6")
    )
    return np.array_equal(first, second)


def _finished_coefficients(scans: list[bytes], progressive: bool) -> set[tuple[int, int]]:
    """Find each channel and coefficient whose last bit one of the scans holds."""
    finished = set()
    for scan in scans:
        # A scan's header: a count, two bytes for each channel, and three for what it holds of them.
        channels = scan[1:-3:2]
        first, last, bits = scan[-3:] if progressive else (0, 63, 0)
        bits_to_come = bits & 0x0F
        if not bits_to_come:
            finished |= {(channel, at) for channel in channels for at in _COEFFICIENTS[first : last + 1]}
    return finished


def _filler(byte: bytes) -> bytes:
    """Make arbitrary picture data, with every restart marker for a decoder that is waiting for one."""
    return byte * 64 + b"".join(bytes([0xFF, 0xD0 + number]) + byte * 64 for number in range(8))
