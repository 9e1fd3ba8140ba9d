"""`text`: one line of text as a region."""

from pixeltools import PixeltoolsError, Region
from pixeltools.geometry import check_numbers, check_sizes

from .characters import check_is_text
from .families import FontLike
from .shaping import shape_line

ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}


def text(
    words: str, x: float, y: float, size: float, *, font: FontLike = "sans-bold", align: str = "left"
) -> Region:
    """One line of plain text. For wrapping, bold, pictures or emoji, use `paragraph`.

    Args:
        words: In any script and direction.
        x, y: A point on its baseline.
        size: The font size: the height of an em.
        font: slab, serif, round, sans, sans-bold, a font file, or a list of them, which are asked in turn.
        align: Whether the point is its left, center or right.

    Returns:
        The letters, as a region.

    >>> text("I", 0, 0, 100, align="center").contains(0, -35)
    True
    """
    check_is_text(words)
    check_numbers(x=x, y=y)
    check_sizes(size=size)
    if align not in ALIGNMENTS:
        raise PixeltoolsError(f"align must be left, center or right, not {align!r}.")
    line = shape_line(words, font)
    return line.region().scaled(size).moved(x - ALIGNMENTS[align] * line.width * size, y)
