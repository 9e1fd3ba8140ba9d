import os
from pathlib import Path

import numpy as np
import pytest

from pixeltools import load, recolor
from pixeltools.recoloring import engine
from pixeltools.recoloring.colorways import parse_colorways
from pixeltools.recoloring.in_files import make_job, run_colorways
from tests.photos import SHIRT, cloth, photo
from tests.scenes import emblem, paint, write

pytestmark = pytest.mark.usefixtures("folder")
PICTURES = {
    "photo": lambda: photo((SHIRT, cloth("#b42828"))),
    "logo": lambda: paint(emblem(), "#d7262e", "white"),
}


@pytest.mark.parametrize(
    "options", [{}, {"object": (62, 45)}, {"source": "any", "box": (0, 0, 90, 60)}], ids=str
)
@pytest.mark.parametrize("kind", PICTURES)
def test_each_is_what_match_gives_from_one_selection(kind, options, monkeypatch):
    write("in.png", before := PICTURES[kind]())
    colors = ["teal", "black", "cream"]
    right = [recolor(before, target=color, match=True, **options) for color in colors]
    scenes, make_scene = [], engine.make_scene
    monkeypatch.setattr(engine, "make_scene", lambda *given: scenes.append(1) or make_scene(*given))
    run_colorways(make_job(**options)._replace(colorways=parse_colorways(colors)), "in.png", "out.png")
    assert len(scenes) == 1
    for color, pixels in zip(colors, right, strict=True):
        assert np.array_equal(load(f"out-{color}.png"), pixels)


def test_the_command(cli, refused):
    write("mug.png", PICTURES["logo"]())
    Path("logo.svg").write_text('<svg><rect fill="#c00"/></svg>')
    flags = "--colorway teal --colorway brand=#6b21a8 --out-dir o"
    assert cli(f"recolor mug.png logo.svg {flags}").err == "Wrote 4 files.\n"
    assert sorted(os.listdir("o")) == ["logo-brand.svg", "logo-teal.svg", "mug-brand.png", "mug-teal.png"]
    assert "#6b21a8" in Path("o/logo-brand.svg").read_text()
    cli(f"recolor mug.png {flags} --preview sheet.png")
    thirds = np.array_split(load("sheet.png"), 3, axis=1)
    for third, color in zip(thirds, [(215, 38, 46), (0, 128, 128), (107, 33, 168)], strict=True):
        assert (third == color).all(axis=2).sum() > 1000
    assert "--out-dir" in refused("recolor mug.png out.png --colorway teal", status=2)
    assert "file's name" in refused("recolor mug.png --colorway ../x=teal --out-dir o", status=2)
    assert "Leave out --to" in refused(f"recolor mug.png {flags} --to gold", status=2)
    assert "overwrite the input" in refused(f"recolor mug.png {flags} --preview mug.png", status=2)
