"""Finding a palette for pixels."""

import numpy as np

from pixeltools.arrays.pixels import (
    Bytes,
    Pixels,
    has_alpha,
    pack_rgba,
    sampling_step,
    unpack_rgba,
    with_alpha,
)

from .document import Frame, IndexedPixels

_SAMPLE_PIXELS = 40_000  # Enough to choose a palette from.


def exact_palette(pixels: Pixels) -> IndexedPixels | None:
    """Find a palette that loses nothing, if 256 entries are enough."""
    codes = pack_rgba(pixels)
    colors = np.unique(codes)
    if len(colors) > 256:
        return None
    return IndexedPixels(np.searchsorted(colors, codes).astype(np.uint8), unpack_rgba(colors))


def with_entries(palette: IndexedPixels, entries: Bytes) -> IndexedPixels:
    """Give a palette new colours. Erased entries share one index, or the picture would live on in the indices."""
    erased = np.flatnonzero((entries[:, 3] == 0) & (palette.entries[:, 3] > 0))
    if len(erased) < 2:
        return IndexedPixels(palette.indices, entries)
    new_indices = np.arange(len(entries), dtype=np.uint8)
    new_indices[erased] = erased[0]
    return IndexedPixels(new_indices[palette.indices], entries)


def extended_palette(palette: IndexedPixels, before: Pixels, after: Pixels) -> IndexedPixels | None:
    """Add entries for the changed pixels, if they fit. Unchanged pixels keep their indices."""
    codes = pack_rgba(after)
    changed = codes != pack_rgba(before)
    known = pack_rgba(palette.entries)
    added = np.setdiff1d(codes[changed], known)
    if len(known) + len(added) > 256:
        return None
    entries = np.concatenate([known, added])
    order = np.argsort(entries, kind="stable")
    indices = palette.indices.copy()
    indices[changed] = order[np.searchsorted(entries[order], codes[changed])]
    return IndexedPixels(indices, unpack_rgba(entries))


def reduce_colors(frame: Frame, lost: list[str]) -> Frame:
    """Give the frame a palette that GIF can store: one transparent entry at most, and the others opaque."""
    if frame.palette:
        alpha = frame.palette.entries[:, 3]
        if np.count_nonzero(alpha < 255) <= 1 and alpha.min() in (0, 255):
            return frame
    pixels = frame.pixels
    if has_alpha(pixels):
        visible = pixels[..., 3:] >= 128
        if (pixels[..., 3:] != 255 * visible).any():
            lost.append("partial transparency")
        pixels = with_alpha(pixels[..., :3]) * visible
    palette = exact_palette(pixels)
    if palette is None:
        lost.append("colours past 256")
        palette = _quantize(pixels)
    return frame._replace(pixels=pixels, palette=palette)


def _quantize(pixels: Pixels) -> IndexedPixels:
    from PIL import Image

    step = sampling_step(pixels, _SAMPLE_PIXELS)
    table = Image.fromarray(pixels[::step, ::step, :3]).quantize(255, Image.Quantize.MEDIANCUT)
    # No dithering: its grain would crawl in an animation.
    reduced = Image.fromarray(pixels[..., :3]).quantize(palette=table, dither=Image.Dither.NONE)
    entries = with_alpha(np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:255])
    indices = np.array(reduced)
    if has_alpha(pixels) and not pixels[..., 3].all():
        indices[pixels[..., 3] == 0] = len(entries)
        entries = np.vstack([entries, np.zeros(4, np.uint8)])
    return IndexedPixels(indices, entries)
