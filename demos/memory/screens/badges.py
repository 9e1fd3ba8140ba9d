"""A player's numbered token, and stars."""

from demos.memory.solo import MAX_STARS
from demos.ui.stage import Stage
from demos.ui.style import GOLD, INK, MUTED, PLAYER_COLORS
from pixeltools import circle, star
from procedural.boxes import Box


def color_of(player: int) -> str:
    return PLAYER_COLORS[player % len(PLAYER_COLORS)]


def square_in(box: Box, side: float) -> Box:
    side = min(side, box.width, box.height)
    return box.inset((box.width - side) / 2, (box.height - side) / 2)


def paint_token(stage: Stage, player: int, box: Box, side: float, *, inverted: bool = False) -> None:
    """Draw a disc in a player's colour, with their number for those who cannot tell the colours apart."""
    disc = square_in(box, side)
    fill, ink = (INK, color_of(player)) if inverted else (color_of(player), INK)
    stage.mark("token", disc, lambda w, h: circle(w / 2, h / 2, min(w, h) / 2), fill)
    stage.label(str(player + 1), disc.inset(disc.width / 10), disc.height * 0.62, ink)


def paint_star(stage: Stage, box: Box, color: str = GOLD, opacity: float = 1) -> None:
    stage.mark("star", square_in(box, box.height), lambda w, h: star(w / 2, h * 0.54, w / 2), color, opacity)


def paint_unearned_star(stage: Stage, box: Box) -> None:
    """Draw a star that is smaller as well as fainter."""
    paint_star(stage, box.inset(box.height / 5), MUTED, 0.35)


def paint_stars(stage: Stage, earned: int, box: Box, color: str = GOLD) -> None:
    """Draw a row of stars, of which so many were earned."""
    row = box.inset(max(box.width - 1.1 * MAX_STARS * box.height, 0) / 2, 0)
    for number, cell in enumerate(row.columns(*[1] * MAX_STARS)):
        if number < earned:
            paint_star(stage, cell, color)
        else:
            paint_unearned_star(stage, cell)
