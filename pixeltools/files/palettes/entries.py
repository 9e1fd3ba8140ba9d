"""What reading a palette file gives, whatever its format."""

from typing import NamedTuple

from pixeltools.color.parsing import RGB, to_hex


class PaletteEntries(NamedTuple):
    colors: list[RGB]
    """In their order, without the transparent ones."""
    notes: tuple[str, ...] = ()
    """What the file left in doubt."""


def without_padding(colors: list[RGB], filler: RGB) -> PaletteEntries:
    """Drop the run of `filler` that brings a palette up to its format's fixed length. A single one is a colour."""
    end = len(colors)
    while end and colors[end - 1] == filler:
        end -= 1
    if not end or len(colors) - end < 2:
        return PaletteEntries(colors[: end + 1])
    if filler in colors[:end]:
        return PaletteEntries(colors[:end])
    note = (
        f"its last {len(colors) - end} entries, all {to_hex(filler)}, were left out as padding. "
        "If that colour belongs to the palette, move it before another."
    )
    return PaletteEntries(colors[:end], (note,))
