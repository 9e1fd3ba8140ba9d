"""The SVG reader's cost as a file grows, and with `SVGS=folder` how many real files it draws as Chromium does."""

import base64
import io
import os
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import uniform_filter

from pixeltools import PixeltoolsError
from pixeltools.files import open_svg

from .measuring import PIXELTOOLS, Row, race
from .studio import BROWSER_FLAGS

_SQUARE = 'width="9" height="9"'
_PARTS = {
    "rules": '<style>#g{0} rect{{fill:red}}</style><g id="g{0}"><rect ' + _SQUARE + "/></g>",
    "linked gradients": '<linearGradient id="g{0}" href="#g{1}"/><rect fill="url(#g{0})" ' + _SQUARE + "/>",
    "elements": '<rect x="{0}" style="fill:#{2}" ' + _SQUARE + "/>",
}
_COUNT, _FILES, _SIDE = 1000, 500, 192
_MAX_LEVELS, _MAX_SHARE = (
    32,
    0.005,
)  # A picture agrees if at most this share differs by more, over 3×3 pixels.
_DRAW = """async ([source, width, height]) => {
    const image = Object.assign(new Image(), {src: source});
    try { await image.decode() } catch { return null }
    const canvas = Object.assign(document.createElement("canvas"), {width, height});
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    return canvas.toDataURL();
}"""


def rows() -> Iterator[Row]:
    for kind, part in _PARTS.items():
        for count in (_COUNT, 10 * _COUNT):
            colors = random.Random(0)
            body = "".join(part.format(n + 1, n, colors.randbytes(3).hex()) for n in range(count))
            first = '<linearGradient id="g0"><stop stop-color="red"/></linearGradient>'
            Path(f"{count}.svg").write_text(f'<svg width="99" height="99">{first}{body}</svg>')
        for output in ("out.svg", "out.png"):
            commands = ([PIXELTOOLS, "recolor", f"{count}.svg", output] for count in (10 * _COUNT, _COUNT))
            yield Row(f"{10 * _COUNT:,} {kind}, to {output} / a tenth", *race(*commands, rounds=1), "s", 12)
    if folder := os.environ.get("SVGS"):
        differences = dict(_compare_with_chromium(Path(folder)))
        for path in sorted(differences, key=differences.__getitem__, reverse=True)[:10]:
            print(f"{differences[path]:.1%} differs: {path}")
        agreeing = sum(share <= _MAX_SHARE for share in differences.values())
        yield Row("Files drawn as Chromium draws them / files it draws", agreeing, len(differences), "")


def _compare_with_chromium(folder: Path) -> Iterator[tuple[Path, float]]:
    """Yield the share of the pixels that differ, for a sample of a folder's files. A refusal counts as all."""
    from playwright.sync_api import sync_playwright

    paths = sorted(path for path in folder.rglob("*.svg") if not path.is_symlink())
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        ).new_page()
        for path in random.Random(0).sample(paths, min(_FILES, len(paths))):
            try:
                ours = open_svg(path).fitted(_SIDE)
            except PixeltoolsError:
                ours = np.zeros((1, 1, 4), np.uint8)
            source = "data:image/svg+xml;base64," + base64.b64encode(path.read_bytes()).decode()
            if url := page.evaluate(_DRAW, [source, *ours.shape[1::-1]]):
                theirs = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA")
                gaps = uniform_filter(_on_grey(ours) - _on_grey(np.asarray(theirs)), (3, 3, 1))
                yield path, float((np.abs(gaps).max(axis=2) > _MAX_LEVELS).mean()) if ours.size > 4 else 1


def _on_grey(pixels: np.ndarray) -> np.ndarray:
    return 200 + (pixels[..., :3] - 200.0) * pixels[..., 3:] / 255
