import io
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import pixeltools
from tests.scenes import BLACK, BLUE, GREEN, RED, WHITE, blocks, centres, emblem, noise, paint, read, write

COMMAND = [sys.executable, "-m", "pixeltools"]


@pytest.fixture(autouse=True)
def picture(folder):
    write("in.png", blocks(RED, WHITE, WHITE, GREEN))


def test_version(cli):
    assert cli("--version").out == f"pixeltools {pixeltools.__version__}\n"


def test_red_becomes_blue_and_the_share_is_told(cli):
    assert cli("recolor in.png out.png") == (0, "", "Changed 25.0% of the pixels.\n")
    assert centres(read("out.png")) == [BLUE, WHITE, WHITE, GREEN]
    assert cli("recolor in.png --quiet out.png") == (0, "", "")


def test_no_change_lists_the_main_colours_and_still_writes(cli):
    result = cli("recolor in.png out.png --from purple")
    assert result.status == 0
    assert "No pixels changed" in result.err
    assert "#ffffff (white, 50.0%)" in result.err
    assert (read("out.png") == read("in.png")).all()


def test_preview_and_mask(cli):
    cli("recolor in.png in.png --preview p.png --save-mask m.png")
    selection = [WHITE, BLACK, BLACK, BLACK]
    assert centres(read("m.png")) == selection
    assert centres(read("p.png")) == [RED, WHITE, WHITE, GREEN, *selection, BLUE, WHITE, WHITE, GREEN]
    cli("recolor in.png out.png --mask m.png --map blue=black --map green=black")
    assert centres(read("out.png")) == [BLACK, WHITE, WHITE, GREEN]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("recolour in.png out.png", "Did you mean 'recolor'"),
        ("recolor in.png", "an input and an output"),
        ("recolor in.png a.png b.png", "--out-dir"),
        ("recolor in.png out.pgn", "Did you mean 'png'"),
        ("recolor in.png out", "no extension"),
        ("recolor in.png out.png --to bleu", "Did you mean 'blue'"),
        ("recolor in.png out.png --tolerence 3", "Did you mean '--tolerance'"),
        ("recolor in.png out.png --tolerance nan", "from 0 to 100"),
        ("recolor in.png out.png --map red", "not A=B"),
        ("recolor in.png out.png --map red=blue --map f00=lime", "two different"),
        ("recolor in.png out.png --map red=blue --from lime", "without --from"),
        ("recolor in.png out.png --box 1,2,0,4", "above 0"),
        ("recolor in.png out.png --preview in.png", "named twice"),
    ],
)
def test_usage_errors(refused, folder, line, words):
    assert words in refused(line, status=2)
    assert os.listdir() == ["in.png"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("recolor gone.png out.png", "gone.png: no such file"),
        ("recolor in.png nowhere/out.png", "no folder nowhere"),
        ("recolor in.png in.png --no-clobber", "exists already"),
        ("recolor in.png in.png --at 900,2", "outside the 64×16"),
        ("recolor in.png in.png --max-pixels 100", "--max-pixels"),
    ],
)
def test_failures_leave_files_as_they_were(refused, line, words):
    before = Path("in.png").read_bytes()
    assert words in refused(line)
    assert os.listdir() == ["in.png"]
    assert Path("in.png").read_bytes() == before


def test_a_saved_mask_gives_the_same_result_again(cli):
    write("-in.png", paint(emblem(), "black", "white"))
    cli("recolor --from white --to transparent --save-mask m.png -- -in.png first.png")
    cli("recolor --from white --to transparent --mask m.png -- -in.png again.png")
    assert (read("first.png", "RGBA") == read("again.png", "RGBA")).all()


def test_pipes_keep_the_format():
    run = subprocess.run(
        [*COMMAND, "recolor", "-", "-"], input=Path("in.png").read_bytes(), capture_output=True, check=True
    )
    assert run.stdout.startswith(b"\x89PNG")
    assert centres(read(io.BytesIO(run.stdout)))[0] == BLUE


def test_the_png_path_imports_nothing_slow():
    script = (
        "import sys, pixeltools.cli.main as m; m.main('recolor in.png out.png'.split()); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"scipy", "skimage", "PIL", "importlib.metadata", "tqdm"} & set(loaded)


def tree(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())


@pytest.fixture
def art():
    Path("art/sub").mkdir(parents=True)
    for name in ("a.png", "b.JPG", "sub/a.png"):
        write(f"art/{name}", blocks(RED))
    for name in ("notes.txt", "._a.png"):
        Path("art", name).write_text("stray")


def test_batch_keeps_names_and_folders(cli, art):
    assert cli("recolor in.png art --out-dir flat") == (0, "", "Wrote 3 files.\n")
    assert tree("flat") == ["a.png", "b.JPG", "in.png"]
    for _ in range(2):  # The second run must not take its own results for input.
        cli("recolor art --recursive --out-dir art/blue --format webp --jobs 1")
        assert tree("art/blue") == ["a.webp", "b.webp", "sub/a.webp"]
    cli("recolor art/*.png --out-dir wild")
    assert tree("wild") == ["a.png"]


def test_batch_lists_failures_last_and_resumes(cli, art):
    Path("art/bad.png").write_text("text")
    result = cli("recolor art --out-dir out")
    assert result.status == 1
    assert "bad.png: this is not an image" in result.err.splitlines()[-1]
    Path("out/a.png").write_text("kept")
    write("art/bad.png", blocks(RED))
    assert cli("recolor art --out-dir out --skip-existing") == (0, "", "Wrote 1 file; 2 skipped.\n")
    assert Path("out/a.png").read_text() == "kept"


def test_batch_with_no_clobber_writes_nothing_if_one_result_exists(refused, art):
    Path("out").mkdir()
    Path("out/b.JPG").write_text("kept")
    assert "b.JPG exists already" in refused("recolor art --out-dir out --no-clobber")
    assert tree("out") == ["b.JPG"]
    assert Path("out/b.JPG").read_text() == "kept"


def test_batch_collision(refused, art):
    assert "would both be written" in refused("recolor art/a.png art/sub/a.png --out-dir out", status=2)
    assert not Path("out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_leaves_only_whole_files():
    Path("many").mkdir()
    write("many/0.png", noise(900, 900))
    for number in range(1, 200):
        os.link("many/0.png", f"many/{number}.png")
    process = subprocess.Popen(
        [*COMMAND, "recolor", "many", "--out-dir", "out"], stderr=subprocess.PIPE, text=True
    )
    while not list(Path("out").glob("*.png")) and process.poll() is None:
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[1].startswith("pixeltools: stopped.")
    assert process.returncode == 130
    assert 0 < len(tree("out")) < 200
    assert all(name.endswith(".png") and read(f"out/{name}").shape == (900, 900, 3) for name in tree("out"))
