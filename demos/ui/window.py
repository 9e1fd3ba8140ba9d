"""The window. It redraws only when something has changed, so an idle game costs next to nothing."""

from collections.abc import Callable
from typing import Any

import arcade
import pyglet

from .clicks import DoubleClickFilter
from .options import WindowOptions
from .sounds import play_sound
from .stage import Stage

_WIDTH, _HEIGHT = 1280, 800
_MIN_SIZE = (480, 360)
_SCREEN_SHARE = 0.9


class TitledView(arcade.View):
    """All that the window needs to know of a screen."""

    title = ""


class _FileDropWindow(pyglet.window.Window):  # type: ignore[misc]
    """Turns on file drops. Arcade does not pass that option on, so this goes between its window and pyglet's."""

    def __init__(self, **options: Any) -> None:
        super().__init__(file_drops=True, **options)


class GameWindow(arcade.Window, _FileDropWindow):
    def __init__(self, options: WindowOptions, menu: Callable[[], TitledView] | None = None) -> None:
        self._menu, self._has_sound = menu, True
        self.options, self.muted, self.needs_redraw = options, options.mute, True
        screen = pyglet.display.get_display().get_default_screen()
        area = _SCREEN_SHARE / (screen.get_scale() if pyglet.compat_platform != "darwin" else 1)
        size = min(_WIDTH, int(screen.width * area)), min(_HEIGHT, int(screen.height * area))
        # The toolkit has already anti-aliased every sprite.
        super().__init__(
            *size, "pixeltools", options.fullscreen, resizable=True, antialiasing=False, enable_polling=False
        )
        self.set_minimum_size(*map(min, _MIN_SIZE, size))
        self.stage = Stage(self)
        self.has_shown_menu = False
        self.double_clicks = DoubleClickFilter()
        self.openers: dict[str, Callable[[int], TitledView]] = {}
        """By a game's title, what the menu opens for a seed, so that its options outlast a visit there."""

    def show(self, screen: TitledView) -> None:
        self.set_caption(f"{screen.title} – pixeltools" if screen.title else "pixeltools")
        self.needs_redraw = True
        self.show_view(screen)

    def show_menu(self) -> None:
        """Show the menu, or close a window that was given none."""
        if self._menu is None:
            self.close()
        else:
            self.show(self._menu())

    def draw(self, dt: float) -> None:
        if self.needs_redraw:
            self.needs_redraw = False
            super().draw(dt)
            self.double_clicks.frame_shown()

    def on_expose(self) -> None:
        self.needs_redraw = True

    def on_resize(self, width: int, height: int) -> None:
        self.needs_redraw = True

    def sound(self, name: str) -> None:
        if self._has_sound and not self.muted:
            self._has_sound = play_sound(name)

    def announce(self, line: str) -> None:
        """Print a line for a screen reader, if --announce was given."""
        if self.options.announce:
            print(line, flush=True)
