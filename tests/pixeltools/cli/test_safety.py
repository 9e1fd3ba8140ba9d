"""No input is overwritten, nothing is left behind, and what the system refuses takes one line."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import procedural
from pixeltools import PixeltoolsError, load, recolor, recolor_file, recolor_files, save
from pixeltools.files.safety import temporary_files
from pixeltools.recoloring.batches.running import resume_advice
from pixeltools.runtime import extras
from procedural import Deck
from tests.scenes import RED, WHITE, blocks, noise, write

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(sys.platform != "linux", reason="needs links, signals and /dev/full"),
]
COMMAND = [sys.executable, "-m", "pixeltools"]


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "line",
    [
        "deck art --cards art/cards.csv",
        "deck art --cards art/cards.csv --column ignore=image",
        "roster standings art/class.csv --csv art/dragon.png",
        "deck link --cards art/cards.csv",
        "deck art --cards art/unused.csv",
        "deck art --back art/atlas.png --format atlas",
        "deck art --back art/tts_back.png --format tts",
        "deck art --back art/preview.png",
        "deck art --theme art/theme.toml",
        "deck art --theme art/deck.json",
        "deck sheet.pdf --cards sheet.pdf",
        "roster deck art/class.csv art",
        "roster standings art/class.csv --csv link/class.csv",
        "dots art/dragon.png --image link/dragon.png",
        "recolor art/dragon.png art/atlas.png --mask art/atlas.png",
        "recolor art/dragon.png --out-dir other --mask other/dragon.png",
        "recolor art/dragon.png art/atlas.png --out-dir linked",
    ],
)
def test_no_output_lands_on_an_input(line, refused):
    for name in ("art", "other", "linked"):
        Path(name).mkdir()
    for name in ("dragon", "atlas", "tts_back", "preview", "back", "../other/dragon"):
        write(f"art/{name}.png", blocks(RED, side=900))
    Path("link").symlink_to("art")
    Path("linked/dragon.png").symlink_to("../art/atlas.png")
    for name, text in {
        "cards.csv": "name,image\nDragon,dragon.png",
        "unused.csv": "name,image,count\nDragon,,1\nOld,dragon.png,0",
        "class.csv": "id,name,photo\n1,Dragon,dragon.png",
        "theme.toml": '[back]\nstyle = "back.png"',
        "deck.json": 'base = "midnight"',
        "../sheet.pdf": "title\nA",
    }.items():
        Path("art", name).write_text(text)
    before = everything()
    message = refused(line, status=2)
    assert "would overwrite the input" in message or "would both be written" in message
    assert everything() == before


def test_the_library_is_guarded_too():
    procedural.export_png(Deck([Deck.standard()[0]]), "cards", width=30)
    before, loaded = everything(), Deck.load("cards")
    with pytest.raises(PixeltoolsError, match="overwrite the input"):
        procedural.export_png(Deck(loaded.cards), "cards", width=20)
    with pytest.raises(PixeltoolsError, match="named twice"):
        recolor_file("cards/back.png", "out.png", preview="cards/back.png")
    assert everything() == before


def test_a_resume_is_advised_only_where_it_is_true(refused):
    write("a.png", blocks(RED))
    write("old.png", blocks(RED))
    assert "in place" in refused("recolor . --out-dir . --skip-existing", status=2)
    assert "in place" in refused("recolor a.png a.png --skip-existing", status=2)
    with pytest.raises(PixeltoolsError, match="in place"):
        recolor_files([("a.png", "a.png")], skip_existing=True)
    advice = [resume_advice([("a.png", target)], False) for target in ("new.png", "old.png", "a.png")]
    assert ["--skip-existing" in one for one in advice] == [True, False, False]


def test_a_batch_into_its_own_folder_resumes_under_another_extension(cli):
    write("a.png", blocks(RED))
    write("b.png", blocks(RED))
    cli("recolor a.png a.webp")
    assert "Wrote 1 file; 1 skipped" in cli("recolor . --out-dir . --format webp --skip-existing").err


def test_fill_may_be_told_to_replace_its_picture(cli):
    write("a.png", blocks(RED))
    assert cli("fill a.png a.png --at 1,1 --color white").status == 0
    assert (load("a.png") == 255).all()


def started_deck():
    process = subprocess.Popen([*COMMAND, "deck", "out", "--width", "2000"], stdout=subprocess.PIPE)
    deadline = time.monotonic() + 60
    while not list(Path("out").glob(".pixeltools-*/*.png")) and time.monotonic() < deadline:
        time.sleep(0.05)
    return process


def test_workers_end_with_a_killed_parent_and_the_next_run_clears_up():
    with started_deck() as process:
        process.kill()
        assert select.select([process.stdout], [], [], 30)[0]
        assert process.stdout.read() == b""
    assert len(os.listdir("out")) == 1
    save(blocks(RED), "out/a.png")
    assert os.listdir("out") == ["a.png"]


def test_a_closed_terminal_leaves_nothing():
    with started_deck() as process:
        process.send_signal(signal.SIGHUP)
        assert process.wait(30) == 130
    assert not list(Path().rglob(".pixeltools-*"))


def test_files_that_are_in_use_are_not_cleared():
    running, elsewhere, dead = (f".pixeltools-{n}-0123abcd.tmp" for n in (os.getppid(), 99999998, 99999999))
    for name in (running, elsewhere, dead, ".pixeltools-notes"):
        Path(name).touch()
    with temporary_files.claim_temporary(elsewhere):
        save(blocks(RED), "a.png")
    assert set(os.listdir()) == {running, elsewhere, ".pixeltools-notes", "a.png"}


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize("line", ["--help", "--version", "palette a.png", "recolor a.png -"])
def test_standard_output_that_cannot_be_written(line, redirection):
    write("a.png", blocks(RED))
    run = subprocess.run(["sh", "-c", f'"$@" {line} {redirection}', "sh", *COMMAND], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n"), run.stderr[:12]) == (1, 1, b"pixeltools: ")


def test_redirected_output_is_utf_8():
    Path("a.csv").write_text("name\nŁucja", encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run([*COMMAND, "roster", "groups", "a.csv"], capture_output=True, env=environment)
    assert run.stdout.decode() == "Group 1: Łucja\n"


@pytest.mark.parametrize(
    "line",
    [
        "deck {0}",
        "deck out --cards {0}",
        "deck out --theme {0}",
        "deck out --back {0}",
        "recolor {0} a.png",
        "recolor {0} --out-dir o",
        "roster groups {0}",
    ],
)
def test_a_path_that_the_system_refuses(line, refused):
    assert "too long" in refused(line.format("x" * 300))


def test_odd_arguments_to_the_library():
    for call in (Deck.custom, Deck.load, Deck.standard):
        with pytest.raises(PixeltoolsError, match="too long"):
            call("x" * 300)
    with pytest.raises(PixeltoolsError, match="threads"):
        recolor(blocks(RED), threads=-1)
    assert recolor(Image.new("La", (4, 4), (128, 128)), "white", "red").getpixel((0, 0)) == (255, 0, 0, 128)


@pytest.mark.parametrize("suffix", ["png", "jpg", "gif", "webp", "tif", "bmp", "avif"])
@pytest.mark.parametrize("size", [(1, 1), (1, 3), (4, 1)])
def test_tiny_grey_pictures(size, suffix):
    Image.new("L", size, 255).save("in.png")
    recolor_file("in.png", f"out.{suffix}")
    assert load(f"out.{suffix}")[..., :3].reshape(-1, 3).tolist() == [list(WHITE)] * (size[0] * size[1])


def test_a_latin_1_file_name():
    Path("art").mkdir()
    write(os.fsdecode(b"art/caf\xe9.png"), noise(8, 8))
    procedural.export_atlas(Deck.custom("art", captions=True), "out", width=30)
    assert list(json.loads(Path("out/atlas.json").read_bytes())["frames"]) == ["café", "back"]


def test_the_hint_for_an_extra_names_its_packages():
    assert extras.install_hint("heic").endswith(" -m pip install 'pi-heif>=1.0'")


def test_png_files_need_no_isal():
    write("in.png", noise(900, 900) & 0x7F | 0x40)
    script = (
        "import sys; sys.modules['isal'] = None; from pixeltools import *; save(load('in.png'), 'out.png')"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
    assert Image.open("out.png").tobytes() == Image.open("in.png").tobytes()


def test_an_input_is_known_under_any_of_its_names():
    """A hard link stands in for another letter case, on a disk that ignores that."""
    for name in ("in.png", "mask.png"):
        save(np.full((4, 4, 3), 255, np.uint8), name)
    os.link("mask.png", "alias.png")
    with pytest.raises(PixeltoolsError, match="would overwrite the input"):
        recolor_file("in.png", "alias.png", mask="mask.png")
