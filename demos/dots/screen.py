"""The sketch in a window."""

from functools import cache, partial
from itertools import count
from pathlib import Path

from arcade import key

from pixeltools import Picture, PixeltoolsError, save
from procedural import Card, paint_dots
from procedural.art.scenery import balloon_scene
from procedural.boxes import Box

from ..ui.look import CREAM, PANEL
from ..ui.screen import Screen
from ..ui.stage import Stage
from .sketch import Sketch


def from_menu(seed: int) -> Screen:
    return DotsScreen(Sketch(balloon_scene(), seed))


@cache
def _sample() -> Card:
    return Card(
        "dots", Picture.from_image(paint_dots(balloon_scene().render(0.4)[:, 10:298], size=11, count=4200))
    )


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
        self._tell("Dots are falling. F1 lists the keys")

    def _tell(self, note: str) -> None:
        self._note = note
        self.window.announce(note)

    def _pause(self) -> None:
        self._is_paused = not self._is_paused
        self._tell(f"Paused after {self._sketch.count:,} dots" if self._is_paused else "Dots are falling")

    def _clear(self) -> None:
        self._sketch.clear()
        self._tell("Cleared")

    def _change(self, size: int = 0, speed: int = 0) -> None:
        self._sketch.change(size, speed)
        self._tell(f"{self._sketch.size} px dots, {self._sketch.speed:,} a second")

    def _save(self) -> None:
        path = next(path for number in count(1) if not (path := Path(f"dots-{number}.png")).exists())
        try:
            save(self._sketch.pixels, path)
            self._tell(f"Saved {path.absolute()}")
        except PixeltoolsError as error:
            self._tell(f"Not saved: {error}")

    def pressed(self, symbol: int, modifiers: int) -> None:
        {key.SPACE: self._pause, key.P: self._pause, key.C: self._clear, key.S: self._save}.get(
            symbol, self.redraw
        )()
        size, speed = (symbol == key.UP) - (symbol == key.DOWN), (symbol == key.RIGHT) - (symbol == key.LEFT)
        if size or speed:
            self._change(size, speed)

    def on_update(self, delta_time: float) -> None:
        self._sketch.fit(*self._areas()[0][2:])
        if not (self._is_paused or self.shows_help) and self._sketch.advance(min(delta_time, 0.05)):
            self.redraw()

    def _areas(self) -> list[Box]:
        self.stage.measure()
        unit = self.stage.unit
        page = Box(0, 0, self.stage.width, self.stage.height).inset(20 * unit, 16 * unit)
        return page.rows(page.height - 90 * unit, 44 * unit, 46 * unit)

    def paint(self) -> None:
        stage, sketch = self.stage, self._sketch
        canvas, note, foot = self._areas()
        sketch.fit(canvas.width, canvas.height)
        height, width = sketch.pixels.shape[:2]
        stage.panel(canvas.inset((canvas.width - width) / 2 - 6, (canvas.height - height) / 2 - 6), PANEL)
        stage.repaint((sketch, width, height), sketch.pixels)
        stage.image((sketch, width, height), lambda: sketch.pixels, *canvas.centre)
        stage.label(self._note, note, 18 * stage.unit, CREAM, font="sans")
        actions = [("Go on" if self._is_paused else "Pause", self._pause), ("Clear", self._clear)]
        actions += [("Smaller", partial(self._change, -1)), ("Larger", partial(self._change, 1))]
        actions += [
            ("Slower", partial(self._change, 0, -1)),
            ("Faster", partial(self._change, 0, 1)),
            ("Save", self._save),
        ]
        for number, ((words, action), box) in enumerate(
            zip(actions, foot.columns(*[1] * len(actions)), strict=True)
        ):
            self.button(
                words,
                box.inset(5 * stage.unit, 0),
                action,
                main=not number,
                name=words if number else "Pause",
            )
