"""The studio in a real browser: from a click to the new picture on screen."""

import shutil
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import pairwise
from typing import Any

from PIL import Image
from skimage import data

from .measuring import PIXELTOOLS, Row, race

BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_CLICKS = [(640, 2050), (2000, 2400), (3300, 2500), (200, 900), (800, 1700)]
_PAUSES = [
    200,
    700,
    1200,
    2000,
    3000,
]  # milliseconds. Most second clicks fall while the full size is being made.
_LOOKING = 2000  # milliseconds, before the first click
TIMED_CLICK = """async ([across, down]) => {
    const [canvas, image] = ["canvas", "after"].map((id) => document.getElementById(id));
    const box = canvas.getBoundingClientRect(), start = performance.now();
    const at = { clientX: box.x + across * box.width, clientY: box.y + down * box.height };
    canvas.dispatchEvent(new MouseEvent("click", at));
    const earlier = image.src;
    const loaded = new Promise((resolve) => (image.onload = () => image.src !== earlier && resolve()));
    await loaded;
    await image.decode();
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


@contextmanager
def open_studio(picture: str) -> Iterator[Any]:
    """Start the studio, and yield its page with the picture showing."""
    from playwright.sync_api import sync_playwright

    command = [PIXELTOOLS, "studio", picture, "--no-browser", "--port", "0"]
    pipes: dict[str, Any] = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server, sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
            page = browser.new_page(viewport={"width": 1366, "height": 820})
            page.goto(server.stdout.readline().strip())
            page.get_by_text("Click the thing that should change.").wait_for()
            yield page
        finally:
            server.terminate()


def rows() -> Iterator[Row]:
    if not (find_spec("playwright") and shutil.which("chromium")):
        print("The studio was not measured: that needs Playwright and Chromium.")
        return
    photo = Image.fromarray(data.astronaut()).resize((4000, 3000), Image.Resampling.BICUBIC)
    photo.save("12.jpg", quality=92)
    pairs = list(pairwise([*_CLICKS, _CLICKS[0]]))
    firsts, seconds, commands = [], [], []
    for pair, pause in zip(pairs, _PAUSES, strict=True):
        first, second = ([x / 4000, y / 3000] for x, y in pair)
        with open_studio("12.jpg") as page:
            page.wait_for_timeout(_LOOKING)
            firsts.append(page.evaluate(TIMED_CLICK, first))
            page.wait_for_timeout(pause)
            seconds.append(page.evaluate(TIMED_CLICK, second))
    for pair in pairs:
        points = [word for x, y in pair for word in ("--object", f"{x},{y}")]
        commands += race([PIXELTOOLS, "recolor", "12.jpg", "out.jpg", *points, "--to", "1f7a8c"], rounds=3)
    first_click, second_click, command = map(statistics.median, (firsts, seconds, commands))
    yield Row("Studio: first click to draft, 12 MP JPEG / the command", first_click, command, "s", 0.5)
    yield Row("Studio: second click to draft, 12 MP JPEG / the command", second_click, command, "s", 0.15)
