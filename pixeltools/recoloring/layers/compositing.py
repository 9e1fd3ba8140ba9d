"""Running layers over a picture at full size, strip by strip. The pixels must be contiguous."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, starmap
from typing import NamedTuple

import numpy as np

from pixeltools.arrays.pixels import (
    Bytes,
    Floats,
    Indices,
    Pixels,
    Samples,
    full_scale,
    has_alpha,
    with_alpha,
)
from pixeltools.color import oklab
from pixeltools.matting.matte import Coverage, as_colors, concatenate, keep_where, samples_at
from pixeltools.runtime.parallel import in_threads

from .layer import RecolorLayer

_STRIP_PIXELS = 1_000_000
_CHUNK_PIXELS = 64_000  # Smaller would suit the cache, but threads would then queue for the interpreter.


class MaskedLayer(NamedTuple):
    """A layer, and the weights of the area that it may change."""

    layer: RecolorLayer
    weights: Bytes | None = None


class Outcome(NamedTuple):
    pixels: Pixels
    changed: int
    matched: frozenset[str] = frozenset()
    """The labels of the sources that chose any pixel."""


class _Change(NamedTuple):
    places: Indices
    before: Samples
    """Every channel, at the image's own depth."""
    delta: Floats
    """As the `paint` package describes."""


def composite(
    pixels: Pixels,
    layers: list[MaskedLayer],
    *,
    removes: bool,
    keep_lightness: bool,
    threads: int | None = None,
    in_place: bool = False,
) -> Outcome:
    """Paint the layers onto the picture. With `removes`, the result has alpha.

    With `in_place`, the result may be `pixels` itself, which halves the memory.
    """
    height, width, channels = pixels.shape
    shape = height, width, 4 if removes else channels
    in_place = in_place and shape == pixels.shape and pixels.flags.writeable
    result = pixels if in_place else np.empty(shape, pixels.dtype)

    def finish(change: _Change, weights: Bytes | None) -> _Change:
        places, before, delta = change
        if keep_lightness and len(delta) == 3:
            _restore_lightness(as_colors(before), delta)
        if weights is not None:
            delta *= weights.take(places) / np.float32(255)
        if removes and len(delta) == 3:
            delta = np.vstack([delta, np.zeros_like(delta[:1])])
        return _Change(places, before, delta)

    def work(strip: range) -> Outcome:
        own = slice(strip.start, strip.stop)
        after = np.empty_like(result[own]) if in_place else result[own]
        after[:] = with_alpha(pixels[own]) if removes else pixels[own]
        active = [(layer, weights) for layer, weights in layers if weights is None or weights[own].any()]
        matched: set[str] = set()

        def paint_layer(layer: RecolorLayer, weights: Bytes | None) -> Iterator[_Change]:
            for change in _paint_strip(pixels, layer, strip):
                if layer.label and (weights is None or weights.take(change.places).any()):
                    matched.add(layer.label)
                yield finish(change, weights)

        changes: Iterable[_Change] = chain.from_iterable(starmap(paint_layer, active))
        if len(active) > 1:
            changes = _merge_overlaps(list(changes), strip.start * width, len(strip) * width)
        changed = sum(_write(change, after, strip.start * width) for change in changes)
        return Outcome(after, changed, frozenset(matched))

    strips, changed, matched = _strips(pixels), 0, frozenset[str]()
    # A matte looks a little way into the next strip. So each is stored only once the one after it is done.
    outcomes = pairwise(chain(in_threads(work, strips, threads), [None]))
    for strip, (outcome, _) in zip(strips, outcomes, strict=True):
        assert outcome is not None
        changed, matched = changed + outcome.changed, matched | outcome.matched
        if in_place and outcome.changed:
            result[strip.start : strip.stop] = outcome.pixels
    return Outcome(result, changed, matched)


def render_mask(pixels: Pixels, layers: list[MaskedLayer], threads: int | None = None) -> Bytes:
    """Return how much of each pixel the layers choose."""

    def work(strip: range) -> Bytes:
        mattes = [layer.matte.coverage(pixels, strip.start, strip.stop) for layer, _ in layers]
        return sum_mattes(pixels, layers, mattes, strip)

    return np.concatenate(list(in_threads(work, _strips(pixels), threads))).reshape(pixels.shape[:2])


def sum_mattes(pixels: Pixels, layers: list[MaskedLayer], mattes: list[Coverage], strip: range) -> Bytes:
    """Sum the layers' mattes in these rows, as a flat array."""
    first, count = strip.start * pixels.shape[1], len(strip) * pixels.shape[1]
    total = np.zeros(count, np.uint8)
    for (_, weights), (solid, blends) in zip(layers, mattes, strict=True):
        own = np.zeros(count, np.uint8)
        own[solid - first] = 255 if weights is None else weights.take(solid)
        full = 255 if weights is None else weights.take(blends.places)
        own[blends.places - first] = np.rint(blends.share.clip(0, 1) * full)
        total += np.minimum(own, ~total)
    return total


def blend(before: Pixels, after: Pixels, weights: Bytes) -> Pixels:
    """Mix `after` into `before` by weights from 0 to 255."""
    before = with_alpha(before) if has_alpha(after) else before
    mixed = before + (after.astype(np.float32) - before) * (weights[..., None] / np.float32(255))
    if has_alpha(after):  # An erased pixel has no colour to mix in.
        is_erased = after[..., 3:] == 0
        is_partly_erased = is_erased & (mixed[..., 3:] >= (0.5 if before.dtype.kind == "u" else 1e-6))
        np.copyto(mixed[..., :3], before[..., :3], where=is_partly_erased)
        np.copyto(mixed, 0, where=is_erased & (before[..., 3:] > 0) & ~is_partly_erased)
    return (mixed if before.dtype.kind == "f" else np.rint(mixed)).astype(before.dtype)


def _strips(pixels: Pixels) -> list[range]:
    """Cut the rows into strips. Large ones waste little on margins, and an even number keeps two cores busy."""
    height, width = pixels.shape[:2]
    pairs = -(-height * width // (2 * _STRIP_PIXELS))
    rows = height if height * width < _STRIP_PIXELS // 4 else max(-(-height // (2 * pairs)), 64)
    return [range(top, min(top + rows, height)) for top in range(0, height, rows)]


def _paint_strip(pixels: Pixels, layer: RecolorLayer, strip: range) -> Iterator[_Change]:
    solid, blends = layer.matte.coverage(pixels, strip.start, strip.stop)
    for start in range(0, len(solid), _CHUNK_PIXELS):
        places = solid[start : start + _CHUNK_PIXELS]
        before = samples_at(pixels, places, pixels.shape[2])
        yield _Change(places, before, layer.paint.change(as_colors(before)))
    for start in range(0, len(blends.places), _CHUNK_PIXELS):
        part = blends.part(start, start + _CHUNK_PIXELS)
        before = samples_at(pixels, part.places, pixels.shape[2])
        yield _Change(part.places, before, layer.paint.change_of_blends(as_colors(before), part))


def _restore_lightness(colors: Floats, delta: Floats) -> None:
    moved = (np.abs(delta).max(axis=0) > 0.01).nonzero()[0]
    old = colors[:, moved]
    delta[:, moved] = oklab.with_lightness_of((old + delta[:, moved]).clip(0, 255), old) - old


def _write(change: _Change, result: Pixels, first_place: int) -> int:
    """Store the new samples, and count the pixels that differ."""
    before, after = change.before, _apply_delta(change.before, change.delta)
    samples, starts = result.reshape(-1), (change.places - first_place) * result.shape[2]
    for channel, values in enumerate(after):
        samples[channel:][starts] = values
    changed = (after[:3] != before[:3]).any(axis=0)
    if len(after) == 4:
        changed |= after[3] != (before[3] if len(before) == 4 else full_scale(before.dtype))
    return int(np.count_nonzero(changed))


def _apply_delta(before: Samples, delta: Floats) -> Samples:
    """Return the new samples, `(3, N)`, or `(4, N)` when alpha changes."""
    white = full_scale(before.dtype)
    if white != 255:
        delta[np.abs(delta) < 1e-4] = 0  # Rounding noise, which a float image would keep.
        delta[:3] *= white / 255
    after: Floats = delta[:3] + before[:3]
    if len(delta) == 4:
        left = (1 + delta[3]).clip(0, 1)
        after = np.where(left > 0.002, after / np.maximum(left, 0.002), before[:3])
        after = np.vstack([after, left * (before[3] if len(before) == 4 else white)])
    after.clip(0, white, out=after)
    if white != 1:
        np.rint(after, out=after)
    if len(delta) == 4:  # What is erased must not live on under alpha 0.
        after[:3, (after[3] == 0) & (delta[3] < 0)] = 0
    return after.astype(before.dtype)


def _merge_overlaps(changes: list[_Change], first_place: int, count: int) -> list[_Change]:
    """Add up the changes to the same pixel, so that one between two changed colours takes its share of each."""
    seen, is_shared = np.zeros(count, bool), np.zeros(count, bool)
    for change in changes:
        places = change.places - first_place
        is_shared[places[seen.take(places)]] = True
        seen[places] = True
    apart, shared = [], []
    for change in changes:
        overlaps = is_shared.take(change.places - first_place)
        if overlaps.any():
            shared.append(keep_where(change, overlaps))
        apart.append(keep_where(change, ~overlaps) if overlaps.any() else change)
    if not shared:
        return apart
    places, before, deltas = concatenate(shared)
    distinct, first, slots = np.unique(places, return_index=True, return_inverse=True)
    delta = np.stack([np.bincount(slots, row) for row in deltas]).astype(np.float32)
    return [*apart, _Change(distinct, before.take(first, axis=1), delta)]
