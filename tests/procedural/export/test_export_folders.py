"""An export replaces and removes what an earlier one wrote, and nothing else."""

import json
import os
import shutil
import threading
import time
from pathlib import Path

import pytest
from PIL import Image

import procedural
from pixeltools import Picture, PixeltoolsError, rect
from procedural import Card, Deck
from procedural.export import staging
from tests.locations import FIXTURES
from tests.scenes import RED, blocks, write

pytestmark = pytest.mark.usefixtures("folder")
UNRECORDED = FIXTURES / "unrecorded"  # Written by 0.1, which kept no record.
CAT_FILES = {
    "png": "cat.png",
    "svg": "cat.svg",
    "atlas": "atlas.png",
    "tts": "tts_sheet_1.png",
    "mpc": "front_001_cat.png",
    "tgc": "cat[face,1].png",
}


def command(format, words="cat dog", out="out"):
    Path("words.txt").write_text(words.replace(" ", "\n"))
    size = "--size 1.25x1.75in" if format == "tgc" else "--width 30"
    return f"deck {out} --cards words.txt --format {format} {size}"


def contents():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def retouch(path):
    if path.suffix == ".svg":
        path.write_text(path.read_text().replace("</title>", "</title><circle r='9'/>"))
        os.utime(path, (time.time() + 60,) * 2)
    else:
        Image.open(path).rotate(180).save(path)


def plain_deck(*names):
    return Deck([Card(name, Picture(750, 1050, "gold")) for name in names], Picture(750, 1050))


@pytest.fixture(params=["recorded", "copied", "released"])
def earlier_export(request, cli):
    """Makes `out` an export of the cards cat and dgo."""

    def make(format):
        if request.param == "released":
            shutil.copytree(UNRECORDED / format, "out", copy_function=shutil.copyfile)
        else:
            assert (
                cli(command(format, "cat dgo", "out" if request.param == "recorded" else "first")).status == 0
            )
            if request.param == "copied":
                shutil.copytree("first", "out")

    return make


@pytest.mark.parametrize("format", CAT_FILES)
def test_an_export_replaces_the_earlier_one_and_leaves_other_files(format, earlier_export, cli):
    earlier_export(format)
    mine = {"front_2024_house.png", "rules[back].png", "atlas-7.png", "tts_sheet_9.png", "photo.png"}
    for name in mine:
        write(f"out/{name}", blocks(RED))
    assert cli(command(format)).status == cli(command(format, out="fresh")).status == 0
    assert set(contents()) == {*os.listdir("fresh"), *mine}


@pytest.mark.parametrize("format", CAT_FILES)
def test_a_retouched_file_stops_the_export(format, earlier_export, cli, refused):
    earlier_export(format)
    retouch(Path("out", CAT_FILES[format]))
    before = contents()
    message = refused(command(format))
    assert "--force" in message
    assert CAT_FILES[format] in message
    assert contents() == before
    assert cli(f"{command(format)} --force").status == 0
    assert contents()[CAT_FILES[format]] != before[CAT_FILES[format]]


@pytest.mark.parametrize("name", ["back.png", "preview.png", "deck.json"])
def test_a_file_of_another_program_stops_the_export(name, refused):
    Path("out").mkdir()
    Path("out", name).write_text('{\n  "cards": []\n}\n')
    assert name in refused(command("png"))
    assert os.listdir("out") == [name]


def test_a_changed_count_and_a_recoloured_card_are_the_users(cli, refused):
    cli(command("png"))
    Path("out/deck.json").write_text(Path("out/deck.json").read_text().replace('"count": 1', '"count": 4'))
    assert "deck.json" in refused(command("png"))
    cli(f"{command('png')} --force")
    assert cli("fill out/cat.png out/cat.png --at 15,9 --color red").status == 0
    assert "cat.png" in refused(command("png"))
    assert "cat.png" in refused(f"{command('png')} --only cat")


def test_a_retouched_card_that_left_the_deck_stays_unless_it_would_be_printed(cli, refused):
    cli(command("png"))
    retouch(Path("out/dog.png"))
    assert cli(command("png", "cat")).status == 0
    assert "dog.png" in contents()
    cli(command("mpc", out="order"))
    retouch(Path("order/front_002_dog.png"))
    assert "front_002_dog.png" in refused(command("mpc", "cat", "order"))
    cli(f"{command('mpc', 'cat', 'order')} --force")
    assert sorted(os.listdir("order")) == ["back.png", "front_001_cat.png"]


@pytest.mark.parametrize("export", [procedural.export_atlas, procedural.export_tts])
def test_spare_sheets_go(export):
    export(plain_deck(*"abcdefgh"), "out", width=1400)
    export(plain_deck("a"), "out", width=30)
    export(plain_deck("a"), "fresh", width=30)
    assert set(contents()) == set(os.listdir("fresh"))


def test_formats_share_a_folder(cli):
    for format in ("png", "atlas", "tts", "svg"):
        assert cli(command(format)).status == 0
    assert cli(f"{command('png')} --only cat").status == 0
    assert {"cat.png", "dog.png", "dog.svg", "atlas.png", "tts_back.png"} <= set(contents())


def test_an_old_card_that_the_deck_now_reads_stays(cli):
    cli(command("png"))
    assert cli(f"{command('png', 'cat')} --back out/dog.png").status == 0
    assert "dog.png" in contents()


def test_the_functions_replace_their_files_unless_told_not_to():
    Path("out").mkdir()
    Path("out/cat.png").write_text("mine")
    with pytest.raises(PixeltoolsError, match=r"cat\.png"):
        procedural.export_png(plain_deck("cat"), "out", width=30, force=False)
    procedural.export_png(plain_deck("cat"), "out", width=30)
    assert Image.open("out/cat.png").size == (30, 42)


def test_two_exports_at_once_do_not_mix(monkeypatch):
    move_in = staging._move_in
    monkeypatch.setattr(staging, "_move_in", lambda *places: (time.sleep(0.3), move_in(*places)))
    threads = [
        threading.Thread(target=procedural.export_png, args=(plain_deck(*names), "out"), kwargs={"width": 20})
        for names in ("abc", "xyz")
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    listed = {card["file"] for card in json.loads(contents()["deck.json"])["cards"]}
    assert set(contents()) == {*listed, "back.png", "preview.png", "deck.json"}


@pytest.mark.parametrize(
    ("flags", "way_out"),
    [
        ("--size index", "--size 4.75x2.75in"),
        ("--size a7", "no cards of 4.13×2.91 in"),
        ("--size 63x88mm", "--size 2.5x3.5in"),
        ("--bleed 3mm", "Leave out"),
        ("--dpi 150", "Leave out"),
        ("--width 700", "Leave out"),
    ],
)
def test_the_game_crafter_gets_only_its_own_sizes(flags, way_out, refused):
    assert way_out in refused(f"deck out --format tgc {flags}")


def test_a_wide_card_is_turned_upright_for_the_game_crafter():
    def red_on_top():
        return Picture(1050, 750).fill(rect(0, 0, 1050, 200), "red")

    procedural.export_tgc(Deck([Card("a", red_on_top())], red_on_top()), "out")
    face, back = (Image.open(f"out/{name}.png").convert("RGB") for name in ("a[face,1]", "back[back]"))
    assert face.size == back.size == (825, 1125)
    assert face.getpixel((750, 500)) == back.getpixel((75, 500)) == RED


def test_the_saved_object_says_that_it_holds_a_path_or_holds_none(cli, refused, folder):
    assert str(folder / "out") in cli(command("tts")).err
    assert "path" not in cli(f"{command('tts')} --base-url https://example.org/cards/").err
    text = contents()["tts_deck.json"].decode()
    assert '"FaceURL": "https://example.org/cards/tts_sheet_1.png"' in text
    assert folder.name not in text
    assert "web address" in refused(f"{command('tts')} --base-url example.org")


def test_a_recoloured_card_is_still_the_users_once_its_folder_has_moved(cli, refused):
    cli(command("png", out="first"))
    assert cli("recolor first/cat.png first/cat.png --from any --box 0,0,9,9").status == 0
    Path("first").rename("out")
    assert "--force" in refused(command("png"))
