"""The studio in a real browser: from a click to the new picture on screen."""

import shutil
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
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
TIMED_CLICK = """async ([across, down]) => {
    const [canvas, image] = ["canvas", "after"].map((id) => document.getElementById(id));
    const box = canvas.getBoundingClientRect(), start = performance.now();
    const loaded = new Promise((resolve) => image.addEventListener("load", resolve, { once: true }));
    const at = { clientX: box.x + across * box.width, clientY: box.y + down * box.height };
    canvas.dispatchEvent(new MouseEvent("click", at));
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
    clicks, commands = [], []
    with open_studio("12.jpg") as page:
        for x, y in _CLICKS:
            page.wait_for_timeout(500)
            clicks.append(page.evaluate(TIMED_CLICK, [x / 4000, y / 3000]))
            page.get_by_role("button", name="Undo").click()
    for x, y in _CLICKS:
        commands += race(
            [PIXELTOOLS, "recolor", "12.jpg", "out.jpg", "--object", f"{x},{y}", "--to", "1f7a8c"], rounds=3
        )
    medians = map(statistics.median, (clicks, commands))
    yield Row("Studio: click to preview, 12 MP JPEG / the command", *medians, "s", 0.5)
