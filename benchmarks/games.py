"""The games' cost: idle, per frame, to start, and over a long evening. Needs a display, such as xvfb-run's."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from .measuring import PIXELTOOLS, Row, python, race

BARE_WINDOW = (
    "import arcade, os; window = arcade.Window(1280, 800); window.clear(); window.flip(); os._exit(0)"
)
FIRST_SCREEN = """import os, sys
from pixeltools.cli import main, process
process.prepare()
from demos.ui.window import GameWindow
flip = GameWindow.flip
GameWindow.flip = lambda window: (flip(window), os._exit(0))
main.main(sys.argv[1:])"""
GAMES = ["memory --players 2", "over-under", "hangman --solo"]


def process_usage(process: int | str) -> tuple[float, float]:
    """Return a process's CPU seconds and resident megabytes."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(fields[11]) + int(fields[12]), int(fields[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def idle_percent(game: str) -> float:
    with subprocess.Popen([PIXELTOOLS, "play", *game.split()]) as process:
        time.sleep(3)
        before = process_usage(process.pid)[0]
        time.sleep(4)
        used = process_usage(process.pid)[0] - before
        process.kill()
    return 100 * used / 4


def measure_memory_game() -> Iterator[Row]:
    from demos.memory.game_setup import GameSetup
    from demos.memory.rules.seats import parse_seats
    from demos.memory.screen import Navigator
    from demos.memory.screens.table_screen import TableScreen
    from demos.memory.settings import Settings
    from demos.ui.options import WindowOptions
    from demos.ui.window import GameWindow

    window = GameWindow(WindowOptions(mute=True))
    window._enable_event_queue = False  # as in the event loop, so that a frame is drawn when asked for
    setup = GameSetup(Settings(), 0)
    window.show(screen := TableScreen(Navigator(setup), setup.deal(parse_seats("4"))))

    def frame() -> float:
        start = time.perf_counter()
        window.dispatch_events()
        screen.on_update(1 / 60)
        screen.redraw()
        window.draw(1 / 60)
        window.ctx.finish()
        return 1000 * (time.perf_counter() - start)

    frame()
    dealing = sorted(frame() for _ in range(55))
    yield Row("Memory: median frame while dealing / budget", dealing[len(dealing) // 2], 16, "ms", 1)
    yield Row("Memory: longest frame while dealing / budget", dealing[-1], 100, "ms", 1)

    def megabytes_after(restarts: int, resizes: int) -> float:
        for _ in range(restarts):
            screen.restart()
            screen.act(0)
            screen.on_update(1)
            screen.on_update(1)
            frame()
        for number in range(resizes, -1, -1):
            window.set_size(1280 - 9 * number, 800 - 5 * number)
            frame()
        return process_usage("self")[1]

    early = megabytes_after(60, 10)
    yield Row(
        "Memory: MB after 200 restarts, 50 resizes / before", megabytes_after(200, 50), early, "MB", 1.1
    )
    window.close()


def measure_dot_sketch() -> Iterator[Row]:
    from demos.dots.screen import DotsScreen
    from demos.dots.sketch import Sketch
    from demos.ui.options import WindowOptions
    from demos.ui.window import GameWindow
    from procedural.art.scenery import balloon_scene

    window = GameWindow(WindowOptions(mute=True))
    window._enable_event_queue = False
    window.show(screen := DotsScreen(Sketch(balloon_scene(), 0)))

    def time_frames(frames: int) -> tuple[float, float]:
        start = time.perf_counter()
        for _ in range(frames):
            screen.on_update(0.05)
            window.draw(0.05)
        return 1000 * (time.perf_counter() - start) / frames, process_usage("self")[1]

    _, early, _, late = map(time_frames, (20, 100, 600, 100))
    yield Row("Dots: frame after 14,000 dots / at first", late[0], early[0], "ms", 1.3)
    yield Row("Dots: MB after 14,000 dots / at first", late[1], early[1], "MB", 1.1)
    window.close()


def rows() -> Iterator[Row]:
    if sys.platform != "linux" or not os.environ.get("DISPLAY") or not find_spec("arcade"):
        print("The games were not measured: that needs Linux, a display and the game extra.")
        return
    os.environ["XDG_DATA_HOME"] = os.getcwd()
    times = race(python(FIRST_SCREEN, "play", "memory"), python(BARE_WINDOW), rounds=5)
    yield Row("Memory: time to first screen / a bare window", *times, "s", 2)
    for game in GAMES:
        yield Row(f"Idle {game.split()[0]}: % of a core / budget", idle_percent(game), 3, "%", 1)
    yield from measure_memory_game()
    yield from measure_dot_sketch()
