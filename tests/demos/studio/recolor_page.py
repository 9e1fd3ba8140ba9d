"""Using the recolour page as a person does. Points are in the picture's own pixels."""

import io

import numpy as np
import pytest
from PIL import Image

expect = pytest.importorskip("playwright.sync_api").expect


def click(visitor, point, size=(512, 512), **options):
    canvas = visitor.page.get_by_role("application")
    box = canvas.bounding_box()
    canvas.click(
        position={"x": point[0] * box["width"] / size[0], "y": point[1] * box["height"] / size[1]}, **options
    )


def drag(visitor, points, size):
    box, mouse = visitor.page.get_by_role("application").bounding_box(), visitor.page.mouse
    for number, (x, y) in enumerate(points):
        mouse.move(box["x"] + x * box["width"] / size[0], box["y"] + y * box["height"] / size[1])
        if number == 0:
            mouse.down()
    mouse.up()


def command(visitor, holding, kind="one"):
    code = visitor.page.locator(f"[data-command={kind}] code")
    expect(code).to_contain_text(holding)
    return code.inner_text()


def settled(visitor):
    expect(visitor.page.locator("#changed")).to_contain_text("Changed", timeout=60_000)


def seen(visitor, point, size=(512, 512)):
    """The colour on screen at a point, once the pictures have loaded."""
    visitor.page.locator("#canvas img[src]").evaluate_all(
        "all => Promise.all(all.map((one) => one.decode()))"
    )
    shot = Image.open(io.BytesIO(visitor.page.get_by_role("application").screenshot())).convert("RGB")
    return np.array(shot.getpixel((point[0] * shot.width // size[0], point[1] * shot.height // size[1])), int)
