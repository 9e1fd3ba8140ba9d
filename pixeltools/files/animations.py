"""Writing a program's own frames as an animation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from pixeltools.arrays.pixels import to_depth
from pixeltools.errors import PixeltoolsError, counted, series

from .document import Document, Frame, SaveOptions
from .format_table import GIF, WRITABLE, Format
from .limits import check_frames
from .paths import PathLike
from .writing import write_document

_LONGEST_DURATION = 600_000  # milliseconds, which every format can hold
_SHORTEST_IN_GIF = 20
_MOST_PLAYS = 65535


def not_animated_error(name: str) -> PixeltoolsError:
    """Make the error for a format that has no animations."""
    choices = series((f".{kind.extensions[0]}" for kind in WRITABLE if kind.holds.animations), "or")
    return PixeltoolsError(f"{name} cannot hold an animation. Use {choices}, or save one frame.")


def write_animation(
    frames: Sequence[Frame],
    path: PathLike,
    kind: Format,
    options: SaveOptions,
    duration: float | Sequence[float],
    loop: bool | int,
) -> list[str]:
    """Write the frames, and return the warnings. `duration` and `loop` are as `save` takes them."""
    _check_sizes(frames)
    durations, plays = _durations(duration, len(frames)), _play_count(loop)
    # A file has one depth and one profile for all its frames.
    depth = np.result_type(*{frame.pixels.dtype for frame in frames})
    if len({frame.metadata.icc for frame in frames}) > 1:
        options = replace(options, strip=True)
    timed = [
        frame._replace(pixels=to_depth(frame.pixels, depth), delay=(round(1000 * milliseconds), 1_000_000))
        for frame, milliseconds in zip(frames, durations, strict=True)
    ]
    notes = write_document(Document(lambda: iter(timed), len(timed), plays), path, kind, options)
    if kind == GIF and min(durations) < _SHORTEST_IN_GIF:
        notes.append(f"browsers slow a GIF's frames of under {_SHORTEST_IN_GIF} ms down. Use .webp or .png.")
    return notes


def _check_sizes(frames: Sequence[Frame]) -> None:
    if not frames:
        raise PixeltoolsError("the list of frames is empty. Give at least one.")
    check_frames(len(frames))
    sizes = [f"{frame.pixels.shape[1]}×{frame.pixels.shape[0]}" for frame in frames]
    for number, size in enumerate(sizes):
        if size != sizes[0]:
            raise PixeltoolsError(f"frame {number} is {size}, and frame 0 is {sizes[0]}. Give all one size.")


def _durations(duration: Any, count: int) -> list[float]:
    durations = list(duration) if isinstance(duration, Iterable) else [duration] * count
    if len(durations) != count:
        raise PixeltoolsError(
            f"there is a list of {counted(len(durations), 'duration')} for {counted(count, 'frame')}. "
            "Give one number, or one for each frame."
        )
    for one in durations:
        if not (isinstance(one, Real) and 1 <= float(one) <= _LONGEST_DURATION):
            raise PixeltoolsError(
                f"a frame's duration is in milliseconds, from 1 to {_LONGEST_DURATION:,}, not {one!r}."
            )
    return list(map(float, durations))


def _play_count(loop: bool | int) -> int:
    if isinstance(loop, bool | np.bool_):
        return 0 if loop else 1
    if loop not in range(_MOST_PLAYS + 1):
        raise PixeltoolsError(
            f"loop is True, False, or how often to play, up to {_MOST_PLAYS}, not {loop!r}."
        )
    return int(loop)
