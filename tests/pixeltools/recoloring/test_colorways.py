import os
from pathlib import Path

import numpy as np
import pytest

from pixeltools import load, recolor
from pixeltools.recoloring import engine
from pixeltools.recoloring.files.jobs import make_job, run_colorways
from pixeltools.recoloring.options.colorways import parse_colorways
from tests.photos import SHIRT, cloth, photo
from tests.scenes import RED, blocks, emblem, paint, read, write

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


@pytest.mark.parametrize("flags", ["--skip-existing", "--skip-existing --no-clobber"])
def test_adding_a_colourway_leaves_the_existing_ones(flags, cli):
    write("mug.png", PICTURES["logo"]())
    cli("recolor mug.png --colorway teal --out-dir o")
    Path("o/mug-teal.png").write_bytes(b"retouched")
    said = cli(f"recolor mug.png --colorway teal --colorway olive --out-dir o {flags}").err
    assert said == "Wrote 1 file; 1 skipped.\n"
    assert Path("o/mug-teal.png").read_bytes() == b"retouched"
    assert load("o/mug-olive.png").shape == load("mug.png").shape


def test_a_product_of_another_colour_is_named_despite_a_speck(cli):
    pixels = np.full((200, 200, 3), (20, 40, 160), np.uint8)
    pixels[9:14, 9:14] = (255, 0, 0)
    write("blue.png", pixels)
    assert (
        "Only specks changed in 1 file (blue.png)." in cli("recolor blue.png --colorway teal --out-dir o").err
    )


def test_a_wildcard_in_a_folder_with_brackets(cli):
    os.mkdir("spring[new]")
    write("spring[new]/mug.png", PICTURES["logo"]())
    cli("recolor spring[new]/*.png --colorway teal --out-dir o")
    assert os.listdir("o") == ["mug-teal.png"]


def test_a_previews_labels_take_any_name(cli):
    def label_of(name):
        write(name, blocks(RED))
        assert cli("recolor --colorway teal --out-dir o --preview sheet.png", name).status == 0
        return read("sheet.png").tobytes()

    assert label_of("two\nlines.png") == label_of("two lines.png")
    assert label_of("caf\u00e9.png") == label_of("cafe\u0301.png") != label_of("caf\u0142.png")


def test_a_sheet_of_colourways_does_not_repeat_an_svgs_warning(cli, recwarn):
    shapes = '<rect width="9" height="9" fill="red"/><image width="9" height="9" href="photo.png"/>'
    Path("in.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{shapes}</svg>')
    result = cli("recolor in.svg --colorway teal --format png --out-dir ways --preview sheet.png")
    assert (result.status, result.err.count("is not followed")) == (0, 1)
    assert not [one for one in recwarn if one.category is UserWarning]


def test_a_comma_may_be_part_of_one_colourway():
    found = parse_colorways(["Red, dark=8b0000", "255,128,0", "sky=rgb(1, 2, 3)"])
    assert [(one.name, one.color[:3]) for one in found] == [
        ("Red, dark", (139, 0, 0)),
        ("ff8000", (255, 128, 0)),
        ("sky", (1, 2, 3)),
    ]
