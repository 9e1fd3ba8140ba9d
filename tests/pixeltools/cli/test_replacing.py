"""A command replaces a file only if the user plainly named it, or if pixeltools wrote it and it is unchanged."""

import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
import tifffile
from PIL import Image

from pixeltools import recolor_file, recolor_files
from pixeltools.cli.main import _all_commands
from pixeltools.files.safety import written
from scripts.make_reference import commands
from tests.locations import FIXTURES, ROOT
from tests.scenes import BLUE, GREEN, RED, blocks, centres, read, write

pytestmark = pytest.mark.usefixtures("folder")
FILL = "--at 1,1 --color gold"


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def originals(folder):
    Path("other").mkdir()
    for name in (
        "a.jpg",
        "b.jpg",
        "c.JPEG",
        "a.png",
        "b.png",
        "other/a.png",
        "other/a-teal.png",
        "other/seeds.png",
    ):
        write(name, blocks(RED, GREEN))
    for name in ("a.svg", "b.svg"):
        Path(name).write_text(
            '<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="red"/></svg>'
        )
    for name in ("a.csv", "b.csv", "other/cards.csv", "mine.toml"):
        Path(name).write_text("name\nAda")


@pytest.mark.usefixtures("originals")
@pytest.mark.parametrize(
    "line",
    [
        "recolor a.jpg b.jpg",
        "recolor a.jpg ./other/../c.JPEG",
        "recolor a.svg b.svg",
        "recolor a.png new.png --save-mask b.png",
        "recolor a.jpg b.jpg --out-dir .",
        "recolor b.png a.png --out-dir other",
        "recolor a.png --colorway navy --colorway teal --out-dir other",
        "recolor a.jpg --format png --out-dir .",
        f"fill a.png b.png {FILL}",
        "palette a.png --save b.png",
        "dots b.png --count 1",
        "dots b.png --image a.png",
        "deck other --preview-seeds 1 --width 20",
        "deck other --new party",
        "deck mine.toml --print-theme",
        "deck mine.toml --print-layout word",
        "roster standings a.csv --csv b.csv",
    ],
)
def test_an_original_is_replaced_only_by_force(line, cli, refused):
    before = everything()
    assert "--force" in refused(line)
    assert everything() == before
    assert cli(f"{line} --force").status == 0
    assert any(path.read_bytes() != content for path, content in before.items())


@pytest.mark.usefixtures("originals")
@pytest.mark.parametrize(
    "line",
    [
        "recolor a.png out.png --preview preview.png --save-mask mask.png",
        "recolor a.svg out.svg",
        "recolor a.png a.png",
        "recolor a.png b.jpg",
        "recolor a.png other/a.png",
        "recolor a.png b.jpg --out-dir blue",
        "recolor a.png --colorway teal --out-dir ways --preview ways.png",
        f"fill a.png out.png {FILL}",
        "palette a.png --save out.png",
        "dots out.png --count 1",
        "deck seeds --preview-seeds 1 --width 20",
        "deck game --new party",
        "deck theme.toml --print-theme",
        "roster standings a.csv --csv out.csv",
    ],
)
def test_a_command_can_be_run_again(line, cli):
    assert [cli(line).status for _ in range(2)] == [0, 0]


def test_every_command_that_writes_takes_force():
    have = {name for name, parser in commands(_all_commands()) if "--force" in parser._option_string_actions}
    writers = ("recolor", "fill", "palette", "deck", "dots", "roster deck", "roster standings")
    assert have == {f"pixeltools {name}" for name in writers}


def test_a_result_is_the_users_once_they_change_it(cli, refused):
    write("in.png", blocks(RED))
    write("next.png", blocks(GREEN))
    assert cli("recolor in.png out.png").status == 0
    os.utime("out.png", (0, 0))
    assert cli("recolor out.png out.png --from blue --to gold").status == 0
    assert cli("recolor next.png out.png").status == 0
    write("out.png", blocks(RED, RED))
    assert "out.png" in refused("recolor in.png out.png")


def test_an_original_that_was_changed_in_place_is_still_an_original(cli, refused):
    for name in ("a.png", "b.png"):
        write(name, blocks(RED))
    assert cli("recolor b.png b.png").status == 0
    assert "--force" in refused("recolor a.png b.png")


def test_an_unchanged_copy_does_not_make_its_original_ours(cli, refused):
    write("a.jpg", blocks(GREEN))
    assert cli("recolor a.jpg copy.jpg").status == 0
    assert Path("copy.jpg").read_bytes() == Path("a.jpg").read_bytes()
    assert "--force" in refused("recolor copy.jpg a.jpg")


def test_the_functions_replace_what_they_are_given():
    for name in ("a.png", "b.png", "c.png"):
        write(name, blocks(RED))
    recolor_file("a.png", "b.png")
    recolor_files([("c.png", "c.png")])
    assert centres(read("b.png")) == centres(read("c.png")) == [BLUE]


def two_frames(name, **options):
    write(name, blocks(RED), save_all=True, append_images=[Image.fromarray(blocks(GREEN))], **options)


@pytest.mark.parametrize("command", ["recolor {0} {0}", f"fill {{0}} {{0}} {FILL}"])
@pytest.mark.parametrize(
    ("name", "flags", "make"),
    [
        ("a.tif", "", lambda name: Image.new("CMYK", (8, 8), (0, 255, 255, 0)).save(name)),
        ("a.jpg", "", lambda name: Image.new("CMYK", (8, 8), (0, 255, 255, 0)).save(name)),
        ("a.jpg", "", lambda name: two_frames(name, format="MPO")),
        ("a.jpg", "", lambda name: two_frames(name, format="GIF")),
        ("a.gif", "--format bmp", two_frames),
        ("a.tif", "--format webp", lambda name: tifffile.imwrite(name, blocks(RED) * np.uint16(257))),
        (
            "a.svg",
            "--format png",
            lambda name: shutil.copy(ROOT / "docs/examples/logo.svg", name),
        ),
    ],
)
def test_nothing_is_lost_in_place(command, name, flags, make, cli, refused):
    make(name)
    before, line = everything(), f"{command.format(name)} {flags}"
    assert "--force" in refused(line)
    assert everything() == before
    assert cli(f"{line} --force").status == 0
    assert everything() != before


def test_the_loop_works_without_a_home(cli, monkeypatch, folder):
    write("in.png", blocks(RED))
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "in.png"))
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert [cli("recolor in.png out.png").status for _ in range(2)] == [0, 0]


def test_a_run_needs_no_record(cli, monkeypatch, folder):
    write("in.png", blocks(RED))
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "in.png"))
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "in.png"))
    assert cli("recolor in.png out.png").status == 0
    Path("words.txt").write_text("cat")
    assert [cli(f"deck out --cards words.txt --width {width}").status for width in (20, 30)] == [0, 0]


def test_the_record_stays_short_and_survives_damage(cli, monkeypatch, folder):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "state"))
    monkeypatch.setattr(written, "_LONGEST_LOG", 200)
    write("in.png", blocks(RED))
    written.written_log_path().write_bytes(b"\xff\0 half a li")
    assert {cli("recolor in.png out.png").status for _ in range(12)} == {0}
    logs = b"".join(path.read_bytes() for path in written.written_log_path().parent.iterdir())
    assert len(logs) < 500
    assert b"out.png" not in logs


def test_a_record_of_version_1_is_read(monkeypatch, folder):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder))
    shutil.copy(FIXTURES / "written-1.log", written.written_log_path())
    assert written.FolderRecord("/cards").writer_of("cat.png") == "png"
