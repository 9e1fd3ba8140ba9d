"""Remakes the pictures in assets/ and docs/images/."""

import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import pixeltools
import procedural
from procedural.scenery import balloon_scene

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"


def save_row(name: str, pictures: list[np.ndarray], width: int) -> None:
    gap = np.full((len(pictures[0]), 16, 4), 255, np.uint8)
    row = Image.fromarray(np.hstack([part for picture in pictures for part in (gap, picture)][1:]))
    pixeltools.save(
        row.resize((width, width * row.height // row.width), Image.Resampling.LANCZOS),
        IMAGES / name,
        quality=85,
    )


def recolouring_and_dots() -> None:
    scene = balloon_scene()
    example = scene.render()
    pixeltools.save(example[..., :3], ROOT / "assets" / "example.png", optimize=True)
    save_row("before-after.jpg", [example, pixeltools.recolor(example)], 800)
    save_row("dots.jpg", [procedural.paint_dots(scene, refine=refine) for refine in (False, True)], 900)


def drawing_examples() -> None:
    """Each example on the page leaves a `picture`, which is shown under it."""
    names: dict[str, object] = {}
    page = (ROOT / "docs" / "drawing.md").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder, chdir(folder):
        for code, name in re.findall(r"```python\n(.*?)```\s+!\[.*?\]\(images/(.*?)\)", page, re.DOTALL):
            exec(code, names)
            pixeltools.save(names["picture"].render(1.5)[..., :3], IMAGES / name, optimize=True)


if __name__ == "__main__":
    recolouring_and_dots()
    drawing_examples()
