"""Gather the cut-outs and scenes without people that training needs, from Debian 12's packages."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

_STAMP_FOLDERS = (
    "animals", "clothes", "food", "hobbies", "household", "plants", "seasonal", "sports", "town", "vehicles",
)  # fmt: skip
_SCENE_FOLDERS = ("backgrounds", "backgrounds/mate/nature", "tuxpaint/templates")
_KDE_PHOTOS = (
    "Autumn", "BytheWater", "ColorfulCups", "EveningGlow", "FallenLeaf", "Kite", "OneStandsOut", "Path",
)  # fmt: skip
_MIN_AREA = 4000  # pixels
_MIN_CHROMA = 25  # of 255; grey things teach nothing about skin


def cut_outs(share: Path) -> Iterator[tuple[str, Image.Image]]:
    """Give the name and picture of each photographed, coloured stamp of Tux Paint."""
    for folder in _STAMP_FOLDERS:
        for path in sorted((share / "tuxpaint/stamps" / folder).rglob("*.png")):
            if "cartoon" in str(path) or "mirror" in path.stem:
                continue
            image = Image.open(path).convert("RGBA")
            pixels = np.asarray(image)
            colors = pixels[pixels[..., 3] > 200, :3]
            if len(colors) >= _MIN_AREA and np.ptp(colors, axis=1).mean() >= _MIN_CHROMA:
                yield f"{folder}-{path.stem}", image


def scenes(share: Path) -> Iterator[tuple[str, Image.Image]]:
    """Give the name and picture of each photographed wallpaper and template."""
    paths = {path.stem: path for folder in _SCENE_FOLDERS for path in (share / folder).glob("*.jpg")}
    paths |= {name: min(share.glob(f"wallpapers/{name}/contents/images/*.jpg")) for name in _KDE_PHOTOS}
    for name, path in paths.items():
        yield f"scene-{name}", Image.open(path).convert("RGB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.no_people", description=__doc__)
    parser.add_argument("share", type=Path, help="the usr/share folder of the unpacked packages")
    parser.add_argument("output", type=Path, help="the folder to write to")
    given = parser.parse_args()

    given.output.mkdir(parents=True, exist_ok=True)
    for name, image in cut_outs(given.share):
        image.thumbnail((400, 400))
        image.save(given.output / f"{name}.png")
    for name, image in scenes(given.share):
        image.thumbnail((720, 720))
        image.save(given.output / f"{name}.jpg", quality=92)


if __name__ == "__main__":
    main()
