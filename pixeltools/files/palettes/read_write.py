"""Reading and writing a palette, as a palette file or as a picture of swatches."""

import os
import warnings
from collections.abc import Iterable

import numpy as np

from pixeltools.arrays.pixels import pack_rgba, to_depth, unpack_rgba
from pixeltools.color.parsing import RGB, ColorLike, parse_color
from pixeltools.errors import PixeltoolsError, file_errors
from pixeltools.files.format_table import IMAGE_SUFFIXES
from pixeltools.files.paths import PathLike
from pixeltools.files.safety.atomic import write_file
from pixeltools.files.safety.auditing import audit_read
from pixeltools.messages import advise
from pixeltools.runtime.quoting import quote_path

from .entries import PaletteEntries
from .formats import FORMATS, MAX_BYTES, parse_palette

MAX_COLORS = 4096
_MAX_SWATCHES = 256
_SWATCH_SIDE = 32  # pixels


def load_palette(path: PathLike) -> list[RGB]:
    """Read the colours of a palette file, in their order. Transparent entries are left out.

    Args:
        path: A .gpl, .hex, .pal (JASC), .txt (Paint.NET), .ase, .aco or .act (Adobe) file, or a picture of
            swatches, which is read row by row.

    Returns:
        Each colour as `(red, green, blue)`, from 0 to 255.

    Example::

        darkest = min(load_palette("colors.gpl"), key=sum)
    """
    colors, notes = read_palette(path)
    for note in notes:
        warnings.warn(f"{os.fspath(path)}: {note}", stacklevel=2)
    return colors


def read_palette(path: PathLike) -> PaletteEntries:
    """Read a palette as `load_palette` does, and return its warnings with it."""
    if _suffix(path) in IMAGE_SUFFIXES:
        return PaletteEntries(_read_swatches(path))
    audit_read(path)
    with file_errors(), open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        colors, notes = parse_palette(data, _suffix(path))
        if not 0 < len(colors) <= MAX_COLORS:
            raise PixeltoolsError(f"it holds {len(colors):,} colours. Give a palette of 1 to {MAX_COLORS:,}.")
    except PixeltoolsError as error:
        raise PixeltoolsError(f"{os.fspath(path)}: {error}") from None
    return PaletteEntries(colors, notes)


def save_palette(colors: Iterable[ColorLike], path: PathLike) -> None:
    """Write a palette file.

    Args:
        colors: In the order to keep.
        path: Its extension chooses the format: .gpl, .hex, .pal, .ase, or .png for a row of swatches.

    Example::

        save_palette(["navy", "#ffd700", (255, 255, 255)], "colors.gpl")
    """
    check_palette_name(path)
    listed = [parse_color(color)[:3] for color in colors]
    if not listed:
        raise PixeltoolsError("there are no colours to save. Give at least one.")
    if len(listed) > MAX_COLORS:
        raise PixeltoolsError(
            f"{len(listed):,} colours are too many for a palette. Give up to {MAX_COLORS:,}."
        )
    if _suffix(path) in FORMATS:
        write_file(path, [FORMATS[_suffix(path)].write(listed)])
        return
    if len(listed) > _MAX_SWATCHES or len(set(listed)) < len(listed):
        raise PixeltoolsError(
            f"a picture of swatches holds up to {_MAX_SWATCHES} colours, each once. Save these as .gpl."
        )

    from pixeltools.files.writing import save_options, write_image

    swatches = np.array([listed], np.uint8).repeat(_SWATCH_SIDE, 0).repeat(_SWATCH_SIDE, 1)
    write_image(swatches, path, None, save_options())


def check_palette_name(path: PathLike) -> None:
    if _suffix(path) not in (*FORMATS, ".png"):
        raise PixeltoolsError(
            f"cannot write a palette as {os.fspath(path)}. Use {', '.join(FORMATS)} or .png."
        )


def _suffix(path: PathLike) -> str:
    return os.path.splitext(path)[1].lower()


def _read_swatches(path: PathLike) -> list[RGB]:
    from pixeltools.files.reading import load  # Palettes in text need no image codecs.

    codes = pack_rgba(to_depth(load(path), np.uint8)).ravel()
    # In Aseprite's pictures each pixel is an entry. In larger ones, what is not opaque is a swatch's soft edge.
    min_alpha = 1 if len(codes) <= _MAX_SWATCHES else 255
    distinct, firsts = np.unique(codes[codes >> 24 >= min_alpha], return_index=True)
    if not 0 < len(distinct) <= _MAX_SWATCHES:
        raise PixeltoolsError(
            advise(
                f"{os.fspath(path)} has {len(distinct):,} opaque colours, and swatches have 1 to {_MAX_SWATCHES}.",
                "swatches",
                f"Choose some with: pixeltools palette {quote_path(path)} -n 16 --save colors.gpl",
            )
        )
    return [(red, green, blue) for red, green, blue, _ in unpack_rgba(distinct[np.argsort(firsts)]).tolist()]
