"""The base of every screen: buttons, keyboard focus, a timer and a help page."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar, NamedTuple

import arcade
from arcade import key

from pixeltools import PixeltoolsError
from procedural.boxes import Box

from .style import CREAM, GOLD, HOVERED, INK, MUTED, PANEL, RAISED
from .window import GameWindow, TitledView

Action = Callable[[], object]
ENTER = (key.ENTER, key.NUM_ENTER)
COMMAND = key.MOD_CTRL | key.MOD_COMMAND
_NOTICE_SECONDS = 1.5
_ARROWS = {key.LEFT: -1, key.RIGHT: 1, key.UP: -1j, key.DOWN: 1j}
_SHARED_KEYS = (
    ("Tab, Enter", "Choose and press a button"),
    ("Ctrl+M, F11", "Sound, full screen"),
    ("F1, Esc", "This help, the menu"),
)


class ClickTarget(NamedTuple):
    name: str
    box: Box
    action: Action


class Screen(TitledView, ABC):
    """An immediate-mode view. A subclass draws all of it in `paint`, and takes input in the `handle_` methods."""

    window: GameWindow
    rules = ""
    arrows_move_focus = False
    keys: ClassVar[tuple[tuple[str, str], ...]] = ()

    def __init__(self) -> None:
        super().__init__()
        self.stage = self.window.stage
        self.clock = 0.0
        self.focus: str | None = None
        self.shows_help = False
        self._controls: list[ClickTarget] = []
        self._hovered: str | None = None
        self._timer: tuple[float, Action] | None = None
        self._moving_until = 0.0
        self._notice, self._notice_seconds = "", 0.0

    @abstractmethod
    def paint(self) -> None:
        """Draw the whole screen as it stands now."""

    def handle_key(self, symbol: int, modifiers: int) -> None:
        """React to a key going down. A held key does not repeat."""

    def handle_character(self, character: str) -> None:
        """React to a printable character, which repeats while held."""

    def handle_click(self, x: float, y: float) -> None:
        """React to a click that hit no button."""

    def handle_hover(self, x: float, y: float) -> None:
        """React to a move of the mouse."""

    def handle_drop(self, path: Path) -> None:
        """React to a file or a folder that was dropped on the window."""

    def redraw(self) -> None:
        self.window.needs_redraw = True

    def set_timer(self, seconds: float, action: Action) -> None:
        """Set the screen's one timer, in place of any that is running."""
        self._timer = self.clock + seconds, action

    def animate(self, seconds: float) -> None:
        """Keep redrawing for a while, which is no time at all with reduced motion."""
        seconds = 0 if self.window.options.reduce_motion else seconds
        self._moving_until = max(self._moving_until, self.clock + seconds)

    def progress(self, start: float, seconds: float) -> float:
        """Return how far an animation has come, from 0 to 1, easing in and out."""
        if self.window.options.reduce_motion:
            return float(self.clock >= start)
        done = min(max((self.clock - start) / seconds, 0), 1)
        return done * done * (3 - 2 * done)

    def control(self, name: str, box: Box, action: Action) -> bool:
        """Make a box clickable and reachable by Tab. Return whether the mouse is over it."""
        self._controls.append(ClickTarget(name, box, action))
        if self.focus == name:
            unit = self.stage.unit
            self.stage.ring(box.inset(-4 * unit), CREAM, 12 * unit, max(2, 2 * unit))
        return self._hovered == name

    def button(
        self,
        text: str,
        box: Box,
        action: Action,
        *,
        enabled: bool = True,
        main: bool = False,
        name: str = "",
        chosen: bool = False,
        icon: Callable[[Box, str], None] | None = None,
    ) -> None:
        """Draw a button. A disabled one is only an outline, and the `chosen` one of several is pale.

        `icon` draws a picture before the text, or above it on a tall button, given its place and the text's colour.
        """
        stage, radius = self.stage, min(9 * self.stage.unit, box.height / 3)
        if enabled:
            is_hovered = self.control(name or text, box, action)
            if main:
                usual, hovered, color = GOLD, "#ffd985", INK
            elif chosen:
                usual, hovered, color = CREAM, "white", INK
            else:
                usual, hovered, color = RAISED, HOVERED, CREAM
            stage.panel(box, hovered if is_hovered else usual, radius)
        else:
            stage.ring(box, MUTED, radius, max(1, stage.unit), opacity=0.3)
            color = "#5d7d6e"
        words = box.inset(box.height / 7, 0)
        if icon:
            is_tall = box.height > box.width / 2
            picture, words = (
                words.rows(74, 26) if is_tall else words.columns(box.height, words.width - box.height)
            )
            icon(picture.inset(picture.height / 10), color)
        stage.label(text, words, min(box.height * 0.46, 24 * stage.unit), color)

    def dialog(self, width: float, height: float) -> Box:
        """Dim all that is drawn so far, and return the inside of a panel over it. Sizes are in layout units."""
        stage, unit = self.stage, self.stage.unit
        self._controls = []
        stage.panel(Box(0, 0, stage.width, stage.height), "black", opacity=0.55)
        width, height = min(width * unit, stage.width - 16), min(height * unit, stage.height - 16)
        box = Box((stage.width - width) / 2, (stage.height - height) / 2, width, height)
        stage.panel(box, PANEL, 18 * unit)
        stage.ring(box, GOLD, 18 * unit, max(2, 2 * unit))
        return box.inset(30 * unit, 24 * unit)

    def toggle_help(self) -> None:
        self.shows_help = not self.shows_help
        if self.shows_help:
            lines = (f"{keys}: {what}." for keys, what in (*self.keys, *_SHARED_KEYS))
            self.window.announce(" ".join([self.rules, *lines]))

    def toggle_sound(self) -> None:
        self.window.muted = not self.window.muted
        self.notify("Sound off" if self.window.muted else "Sound on")

    def notify(self, text: str) -> None:
        """Show a message for a moment, over everything."""
        self._notice, self._notice_seconds = text, _NOTICE_SECONDS
        self.window.announce(text)

    def leave(self) -> None:
        self.window.show_menu()

    def _paint_help(self) -> None:
        stage, unit, listed = self.stage, self.stage.unit, (*self.keys, *_SHARED_KEYS)
        title, rules, keys, _, foot = self.dialog(760, 330 + 32 * len(listed)).rows(
            50, 150, 32 * len(listed), 16, 46
        )
        stage.label("How to play", title, 32 * unit, GOLD, font="slab")
        stage.paragraph(self.rules, rules.inset(0, 10 * unit), 19 * unit)
        for (names, what), row in zip(listed, keys.rows(*[1] * len(listed)), strict=True):
            left, _, right = row.columns(38, 4, 58)
            stage.label(names, left, 18 * unit, GOLD, align="right")
            stage.label(what, right, 18 * unit, align="left", font="sans")
        self.button("Close", foot.columns(1, 1, 1)[1], self.toggle_help, main=True)

    def _build_frame(self) -> None:
        self.stage.begin()
        self._controls = []
        self.paint()
        if self.shows_help:
            self._paint_help()
        if self._notice:
            unit = self.stage.unit
            box = Box(self.stage.width / 2 - 110 * unit, 16 * unit, 220 * unit, 48 * unit)
            self.stage.panel(box, CREAM, 24 * unit)
            self.stage.label(self._notice, box, 22 * unit, INK)

    def on_draw(self) -> None:
        self._build_frame()
        self.stage.finish()

    def on_update(self, delta_time: float) -> None:
        self._notice_seconds -= min(delta_time, 0.1)
        if self._notice and self._notice_seconds <= 0:
            self._notice = ""
            self.redraw()
        if self.shows_help:
            return
        if self.clock < self._moving_until:
            self.redraw()
        self.clock += min(delta_time, 0.1)
        if self._timer and self.clock >= self._timer[0]:
            action, self._timer = self._timer[1], None
            action()
            self.redraw()

    def show_error(self, problem: str) -> None:
        self.notify(problem)

    def _press(self, control: ClickTarget) -> None:
        """Run a control's action, and show any error: a file that has gone is no reason to close the window."""
        try:
            control.action()
        except PixeltoolsError as error:
            self.show_error(str(error))

    def _current_controls(self) -> list[ClickTarget]:
        """Return the controls as they are now, even if input has outrun drawing."""
        if self.window.needs_redraw:
            self._build_frame()
        return self._controls

    def _to_stage(self, x: float, y: float) -> tuple[float, float]:
        """Convert a window's point to device pixels from the top left."""
        self.stage.sync_size()
        return x * self.stage.width / self.window.width, self.stage.height * (1 - y / self.window.height)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        point = self._to_stage(x, y)
        hovered = next((one.name for one in self._controls if one.box.contains(*point)), None)
        if hovered != self._hovered:
            self._hovered = hovered
            self.redraw()
        self.handle_hover(*point)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return
        point = self._to_stage(x, y)
        control = next((one for one in self._current_controls() if one.box.contains(*point)), None)
        if self.window.double_clicks.should_ignore((x, y), (self, self.shows_help, control and control.name)):
            pass
        elif control:
            self._press(control)
        elif self.shows_help:
            self.toggle_help()
        else:
            self.handle_click(*point)
        self.redraw()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Pass a drop on to `handle_drop`. Several files stand for the folder that they are in."""
        if paths and not self.shows_help:
            self.handle_drop(Path(paths[0]) if len(paths) == 1 else Path(paths[0]).parent)
            self.redraw()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        needs_controls = symbol in (key.TAB, key.SPACE, *ENTER)
        controls = {one.name: one for one in self._current_controls()} if needs_controls else {}
        if symbol == key.F11:
            self.window.set_fullscreen(not self.window.fullscreen)
        elif symbol == key.M and modifiers & COMMAND:
            self.toggle_sound()
        elif symbol == key.F1 or (self.shows_help and symbol in (key.ESCAPE, key.SPACE, *ENTER)):
            self.toggle_help()
        elif symbol == key.ESCAPE:
            self.leave()
        elif symbol == key.TAB:
            self._move_focus([None, *controls], -1 if modifiers & key.MOD_SHIFT else 1)
        elif symbol in _ARROWS and self.arrows_move_focus:
            self._move_focus_toward(_ARROWS[symbol])
        elif self.focus in controls and not self.takes_text():
            self._press(controls[self.focus])
        elif not self.shows_help:
            self.handle_key(symbol, modifiers)
        self.redraw()

    def takes_text(self) -> bool:
        """Whether the focus is on something to type into, rather than to press."""
        return False

    def _move_focus(self, names: list[str | None], step: int) -> None:
        self.focus = names[((names.index(self.focus) if self.focus in names else 0) + step) % len(names)]
        self.window.announce(self.focus or self.title)

    def _move_focus_toward(self, heading: complex) -> None:
        """Focus the nearest control in a direction. A step to the side counts for more than one ahead."""
        places = {one.name: complex(*one.box.centre) for one in self._current_controls()}
        if self.focus not in places:
            self._move_focus([None, *places], 1)
            return
        steps = {name: (place - places[self.focus]) / heading for name, place in places.items()}
        costs = {name: step.real + 3 * abs(step.imag) for name, step in steps.items() if step.real > 2}
        self.focus = min(costs, key=costs.__getitem__, default=self.focus)
        self.window.announce(self.focus)

    def on_text(self, text: str) -> None:
        for character in text if not self.shows_help else "":
            if character.isprintable():
                self.handle_character(character)
                self.redraw()
