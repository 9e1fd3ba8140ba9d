"""The dot sketch in a window."""

from functools import cache, partial
from itertools import count
from pathlib import Path

from arcade import key

from demos.ui.heading import below_heading, paint_heading
from demos.ui.screen import Action, Screen
from demos.ui.stage import Stage
from demos.ui.style import CREAM, PANEL, RAISED
from pixeltools import Picture, PixeltoolsError, save
from procedural import Card, paint_dots
from procedural.art.scenery import balloon_scene
from procedural.boxes import Box

from .sketch import SIZES, SPEEDS, Sketch


def from_menu(seed: int) -> Screen:
    return DotsScreen(Sketch(balloon_scene(), seed))


@cache
def _sample() -> Card:
    pixels = paint_dots(balloon_scene().render(0.4)[:, 10:298], size=11, count=4200)
    return Card("dots", Picture.from_image(pixels))


def paint_tile(stage: Stage, box: Box) -> None:
    side = min(box[2:]) * 0.92
    stage.card(_sample(), Box(0, 0, side, side), at=box.centre)


class DotsScreen(Screen):
    title = "Dots"
    rules = (
        "Dots fall at random, each in the picture's colour at its centre. Smaller dots bring out the detail."
    )
    keys = (
        ("Space", "Pause"),
        ("Up, Down", "Larger or smaller dots"),
        ("Right, Left", "Faster or slower"),
        ("C, S", "Clear, save as a PNG"),
    )

    def __init__(self, sketch: Sketch) -> None:
        super().__init__()
        self._sketch, self._is_paused, self._note = sketch, False, ""
        self._set_note("Dots are falling")

    def _set_note(self, note: str) -> None:
        self._note = note
        self.window.announce(note)

    def _pause(self) -> None:
        self._is_paused = not self._is_paused
        self._set_note(f"Paused after {self._sketch.count:,} dots" if self._is_paused else "Dots are falling")

    def _clear(self) -> None:
        self._sketch.clear()
        self._set_note("Cleared")

    def _change(self, size: int = 0, speed: int = 0) -> None:
        self._sketch.change(size, speed)
        self._set_note(f"{self._sketch.size} px dots, {self._sketch.speed:,} a second")

    def _save(self) -> None:
        path = next(path for number in count(1) if not (path := Path(f"dots-{number}.png")).exists())
        try:
            save(self._sketch.pixels, path)
            self.window.sound("match")
            self._set_note(f"Saved {path} in {Path.cwd()}")
        except PixeltoolsError as error:
            self._set_note(f"Not saved: {error}")

    def handle_key(self, symbol: int, modifiers: int) -> None:
        actions: dict[int, Action] = {
            key.SPACE: self._pause,
            key.P: self._pause,
            key.C: self._clear,
            key.S: self._save,
            key.UP: partial(self._change, size=1),
            key.DOWN: partial(self._change, size=-1),
            key.RIGHT: partial(self._change, speed=1),
            key.LEFT: partial(self._change, speed=-1),
        }
        if symbol in actions:
            actions[symbol]()

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        self._sketch.fit(*self._areas()[0][2:])
        if not (self._is_paused or self.shows_help) and self._sketch.advance(min(delta_time, 0.05)):
            self.redraw()

    def _areas(self) -> list[Box]:
        self.stage.sync_size()
        unit = self.stage.unit
        page = below_heading(self.stage)
        canvas, _, foot = page.rows(page.height - 72 * unit, 24 * unit, 48 * unit)
        return [canvas, foot]

    def paint(self) -> None:
        stage, sketch, unit = self.stage, self._sketch, self.stage.unit
        canvas, foot = self._areas()
        sketch.fit(canvas.width, canvas.height)
        height, width = sketch.pixels.shape[:2]
        frame = canvas.inset((canvas.width - width) / 2, (canvas.height - height) / 2).inset(-8 * unit)
        stage.panel(frame, PANEL)
        stage.update_image((sketch, width, height), sketch.pixels)
        stage.image((sketch, width, height), lambda: sketch.pixels, *canvas.centre)
        stage.panel(foot.inset(0, -8 * unit), PANEL, 14 * unit)
        self._paint_buttons(foot)
        stage.label(self._note, paint_heading(self, self.title), 19 * unit, CREAM, align="left", font="sans")

    def _paint_buttons(self, box: Box) -> None:
        sketch = self._sketch
        pause, size, speed, clear, save_box = (
            cell.inset(8 * self.stage.unit, 0) for cell in box.columns(3, 5, 6, 3, 3)
        )
        self.button("Go on" if self._is_paused else "Pause", pause, self._pause, main=True, name="Pause")
        self._paint_dial(
            f"{sketch.size} px dots",
            size,
            ("Smaller", partial(self._change, size=-1), sketch.size > SIZES[0]),
            ("Larger", partial(self._change, size=1), sketch.size < SIZES[-1]),
        )
        self._paint_dial(
            f"{sketch.speed:,} a second",
            speed,
            ("Slower", partial(self._change, speed=-1), sketch.speed > SPEEDS[0]),
            ("Faster", partial(self._change, speed=1), sketch.speed < SPEEDS[-1]),
        )
        self.button("Clear", clear, self._clear)
        self.button("Save", save_box, self._save)

    def _paint_dial(self, words: str, box: Box, *steps: tuple[str, Action, bool]) -> None:
        """Draw a value between two buttons. Each step is a name, an action and whether it is enabled."""
        stage = self.stage
        side = min(box.height, box.width / 4)
        less, between, more = box.columns(side, box.width - 2 * side, side)
        stage.ring(box, RAISED, 9 * stage.unit, max(2, 2 * stage.unit))
        stage.label(words, between.inset(6 * stage.unit, 0), 20 * stage.unit)
        for sign, place, (name, action, enabled) in zip("−+", (less, more), steps, strict=True):
            self.button(sign, place, action, enabled=enabled, name=name)
