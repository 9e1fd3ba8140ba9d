"""The bar across the top of a small game: its name, room for its own use, and the toolbar."""

from procedural.boxes import Box

from .screen import Screen
from .stage import Stage
from .style import GOLD, PANEL
from .widgets import toolbar

_HEIGHT, _MARGIN, _TOOLBAR = 66, 20, 280


def below_heading(stage: Stage) -> Box:
    """Return the area that is left for the game."""
    height = _HEIGHT * stage.unit
    return Box(0, height, stage.width, stage.height - height).inset(_MARGIN * stage.unit)


def paint_heading(screen: Screen, title: str) -> Box:
    """Draw the bar, and return the free area between the title and the toolbar."""
    stage, unit = screen.stage, screen.stage.unit
    bar = Box(0, 0, stage.width, _HEIGHT * unit)
    stage.panel(bar, PANEL)
    inside = bar.inset(_MARGIN * unit, 11 * unit)
    rest, tools = inside.columns(inside.width - _TOOLBAR * unit, _TOOLBAR * unit)
    width = stage.label(title, rest.columns(3, 2)[0], 34 * unit, GOLD, align="left", font="slab")
    toolbar(screen, tools)
    return rest.columns(width, rest.width - width)[1].inset(_MARGIN * unit, 0)
