"""Widgets that several screens need. Calling one draws it and makes it clickable for that frame."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from procedural.boxes import Box

from .screen import Screen
from .stage import Stage
from .style import CREAM, GOLD, INK, MUTED

Value = TypeVar("Value")


def toolbar(screen: Screen, box: Box, exit_label: str = "Menu") -> None:
    """Draw the Menu, Sound and Help buttons, so that no game needs a keyboard."""
    menu, _, sound, _, about = box.columns(32, 2, 46, 2, 18)
    screen.button(exit_label, menu, screen.leave)
    state = "Sound off" if screen.window.muted else "Sound on"
    screen.button(state, sound, screen.toggle_sound, name="Sound")
    screen.button("?", about, screen.toggle_help, name="Help")


def choices(
    screen: Screen,
    title: str,
    box: Box,
    options: Mapping[str, Value],
    chosen: Value,
    choose: Callable[[Value], object],
    *,
    title_above: bool = False,
) -> None:
    """Draw a title, and beside or under it a button for each option, named "title: option"."""
    unit = screen.stage.unit
    heading, row = box.rows(40, 60) if title_above else box.columns(27, 73)
    screen.stage.label(title, heading, 17 * unit, MUTED, align="left", font="sans")
    cells = row.columns(*(len(text) + 5 for text in options))
    for (text, value), cell in zip(options.items(), cells, strict=True):
        action, name = partial(choose, value), f"{title}: {text}"
        screen.button(text, cell.inset(2 * unit, 0), action, name=name, chosen=value == chosen)


def stepper(
    screen: Screen, name: str, box: Box, value: int, values: range, change: Callable[[int], object]
) -> Box:
    """Draw − and + buttons, named "Fewer name" and "More name". Return the area between them."""
    side = min(box.height, box.width / 3)
    fewer, between, more = box.columns(side, box.width - 2 * side, side)
    for text, verb, place, new in (("−", "Fewer", fewer, value - 1), ("+", "More", more, value + 1)):
        screen.button(text, place, partial(change, new), enabled=new in values, name=f"{verb} {name}")
    return between.inset(6 * screen.stage.unit, 0)


def centred_page(stage: Stage, max_width: float) -> Box:
    """Return the window less a margin, no wider than `max_width` layout units."""
    side = max(12 * stage.unit, (stage.width - max_width * stage.unit) / 2)
    return Box(0, 0, stage.width, stage.height).inset(side, 12 * stage.unit)


def grid(box: Box, columns: int, rows: int) -> list[Box]:
    """Divide the box into equal cells, down each column in turn."""
    return [cell for column in box.columns(*[1] * columns) for cell in column.rows(*[1] * rows)]


def paginate(items: Sequence[Value], page: int, size: int) -> tuple[Sequence[Value], int, int]:
    """Return the items on a page, that page's number once it is in range, and how many pages there are."""
    pages = max(math.ceil(len(items) / size), 1)
    page = min(page, pages - 1)
    return items[page * size : (page + 1) * size], page, pages


def pager(
    screen: Screen, box: Box, page: int, pages: int, turn_to: Callable[[int], object], name: str = "page"
) -> None:
    """Draw buttons named "Previous name" and "Next name", unless there is only one page."""
    if pages > 1:
        back, text, on = box.columns(3, 4, 3)
        screen.button("‹", back, partial(turn_to, (page - 1) % pages), name=f"Previous {name}")
        screen.stage.label(f"{page + 1} of {pages}", text, 15 * screen.stage.unit, MUTED, font="sans")
        screen.button("›", on, partial(turn_to, (page + 1) % pages), name=f"Next {name}")


def paint_field(
    stage: Stage, box: Box, text: str, placeholder: str, *, active: bool, align: str = "center"
) -> None:
    """Draw a text field, with a caret if it is `active`."""
    size, inside = box.height * 0.52, box.inset(box.height / 4, 0)
    stage.panel(box, CREAM if active else "#1b3f30", min(8 * stage.unit, box.height / 4))
    strong, faint = (INK, "#8d978f") if active else (CREAM, MUTED)
    width = stage.label(text or placeholder, inside, size, strong if text else faint, align=align)
    if active:
        start = inside.left
        if align == "center":
            start += (inside.width - width) / 2
        caret = start + width + 2 if text else start - 4
        stage.panel(Box(caret, box.top + box.height * 0.2, max(2, 2 * stage.unit), box.height * 0.6), INK)
        stage.ring(box.inset(-2), GOLD, min(8 * stage.unit, box.height / 4) + 2, 3)
