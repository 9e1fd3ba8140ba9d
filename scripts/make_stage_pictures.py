"""Remakes the recolouring pictures in docs/images/ from scikit-image's sample photos."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage import data

import pixeltools
from pixeltools.color.parsing import to_hex
from pixeltools.recoloring.engine import Recolorer
from pixeltools.recoloring.layers import planning
from pixeltools.recoloring.options.recipe import make_recipe
from pixeltools.recoloring.select import selection
from pixeltools.recoloring.select.scene import make_scene
from pixeltools.recoloring.select.sources import make_sources
from pixeltools.recoloring.select.support import measure_support

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
SIDE, CAPTION, GAP = 300, 30, 8


def save_panels(name: str, panels: dict[str, np.ndarray], columns: int) -> None:
    rows = len(panels) // columns
    sheet = Image.new("RGB", (columns * (SIDE + GAP) - GAP, rows * (SIDE + CAPTION)), "white")
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(14)
    for number, (caption, pixels) in enumerate(panels.items()):
        x, y = number % columns * (SIDE + GAP), number // columns * (SIDE + CAPTION)
        panel = Image.fromarray(pixels.astype(np.uint8)).resize((SIDE, SIDE), Image.Resampling.LANCZOS)
        sheet.paste(panel, (x, y))
        pen.text((x + SIDE / 2, y + SIDE + 14), caption, "#222", font, "mm")
    sheet.save(IMAGES / name, quality=90, subsampling=0)


def lay_on_checks(pixels: np.ndarray) -> np.ndarray:
    checks = 225 + 30 * ((np.indices(pixels.shape[:2]) // 16).sum(axis=0) % 2)[..., None]
    return checks + pixels[..., 3:] / 255 * (pixels[..., :3] - checks)


def fade_outside(photo: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return the photo, faded where the mask is not."""
    return np.where(mask[..., None], photo, 205 + photo.mean(axis=2, keepdims=True) / 6)


def draw_stages(photo: np.ndarray) -> dict[str, np.ndarray]:
    recipe = make_recipe("orange", "teal", match=True)
    scene = make_scene(recipe, photo)
    stated = make_sources(recipe, photo, None)
    analysis = planning.analyze_scene(scene, stated)
    sources = planning.resolve_names(scene, analysis, stated)
    segments, own = analysis.segments, sources[-1]
    supported = segments.on_grid(measure_support(analysis, own) > 0)
    joined = segments.on_grid(np.any(selection.select_segments(analysis, sources), axis=0))
    recolorer = Recolorer(recipe, photo)
    return {
        "Analysis: segments": np.dstack([segments.on_grid(plane) for plane in analysis.colors]),
        "Analysis: skin and hair": fade_outside(photo, analysis.people),
        f"Support: orange is {to_hex(np.int_(own.own_version))} here": fade_outside(photo, supported),
        "Joining: with folds and highlights": fade_outside(photo, joined),
        "Matte": recolorer.select(photo),
        "Paint": recolorer.apply(photo).pixels,
    }


if __name__ == "__main__":
    astronaut = data.astronaut()
    motorcycle = data.stereo_motorcycle()[0][:, 170:670]
    cut_out = pixeltools.recolor(astronaut, "any", "transparent", object=(20, 12, 345, 500), invert=True)
    results = {
        "The photo": astronaut,
        "No options: red becomes blue": pixeltools.recolor(astronaut),
        "--object 120,300 --to teal": pixeltools.recolor(astronaut, target="teal", object=(120, 300)),
        "Another photo": motorcycle,
        "Three clicks, --to gold": pixeltools.recolor(
            motorcycle, target="gold", object=[(220, 205), (415, 280), (342, 297)]
        ),
        "A box, with --invert --to transparent": lay_on_checks(cut_out),
    }
    save_panels("before-after.jpg", results, 3)
    save_panels("stages.jpg", draw_stages(astronaut), 3)
