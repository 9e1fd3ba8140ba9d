"""Opening the window, with one clear line for each way in which that fails."""

import locale
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pixeltools import PixeltoolsError
from pixeltools.runtime import install_hint

from .ui.options import WindowOptions

if TYPE_CHECKING:
    from .ui.screen import Screen

_OPENGL_ERRORS = (
    "ContextException",
    "NoOpenGLException",
    "NoSuchConfigException",
    "MissingFunctionException",
)
_NO_OPENGL = "the games need OpenGL 3.3. Update the graphics driver, or on Debian install libgl1 and libegl1."


def play(
    first_screen: Callable[[], "Screen"],
    options: WindowOptions,
    openers: Mapping[str, Callable[[int], "Screen"]] | None = None,
) -> None:
    """Open the window and run until it is closed. `openers` say, by title, what the menu opens for a seed."""
    if find_spec("arcade") is None:
        caveat = " (on Python 3.14, that needs a C compiler)" if sys.version_info >= (3, 14) else ""
        raise PixeltoolsError(f"the games need the game extra{caveat}. Run: {install_hint('game')}")
    _accept_accented_keys()
    try:
        from .menu import MenuScreen  # Arcade is optional.
        from .ui.window import GameWindow

        window = GameWindow(options, menu=MenuScreen)
    except Exception as error:
        # The exceptions' classes live in modules that may be just what failed to load.
        name = type(error).__name__
        if name == "NoSuchDisplayException":
            raise PixeltoolsError(
                "there is no display for a window. Use a desktop, or play hangman or over-under with --text."
            ) from None
        if name in _OPENGL_ERRORS or "OpenGL" in str(error):
            raise PixeltoolsError(_NO_OPENGL) from None
        if isinstance(error, ImportError):
            reason = str(error).splitlines()[0].rstrip(".")
            advice = "On Debian, install libgl1, libegl1 and libfontconfig1."
            raise PixeltoolsError(f"the games cannot start: {reason}. {advice}") from None
        raise
    try:
        window.openers.update(openers or {})
        window.show(first_screen())
        window.run()
    finally:
        if not window.closed:
            window.close()


def _accept_accented_keys() -> None:
    """Switch to a UTF-8 locale, since in the C locale, typing é crashes pyglet on X11."""
    if sys.platform == "linux" and "utf" not in locale.nl_langinfo(locale.CODESET).lower():
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
