import struct
import time
import zlib
from pathlib import Path

import numpy as np
import png
import pytest
from PIL import GifImagePlugin, Image, ImageSequence

from pixeltools import Picture, PixeltoolsError, recolor_file, save
from pixeltools.files.reading import open_image
from tests.scenes import BLUE, GREEN, RED, WHITE, blocks, centres

pytestmark = pytest.mark.usefixtures("folder")
DELAYS = [40, 250, 100]
SCENES = [(RED, WHITE, GREEN), (WHITE, RED, GREEN), (GREEN, WHITE, RED)]


def animate(path, pictures, durations=DELAYS, **options):
    first, *rest = map(Image.fromarray, pictures)
    first.save(path, save_all=True, append_images=rest, duration=durations, **options)


def watch(path):
    with Image.open(path) as image:
        shown = [
            (np.asarray(one.convert("RGBA")), one.info.get("duration"))
            for one in ImageSequence.Iterator(image)
        ]
        return [pixels for pixels, _ in shown], [delay for _, delay in shown], image.info.get("loop")


@pytest.mark.parametrize("source", ["gif", "png", "webp"])
@pytest.mark.parametrize("target", ["gif", "png", "webp", "avif"])
def test_frames_delays_and_plays_are_kept(source, target):
    animate(
        f"in.{source}", [blocks(*scene) for scene in SCENES], loop=2 if source == "gif" else 3, lossless=True
    )
    recolor_file(f"in.{source}", f"out.{target}")
    frames, delays, loop = watch(f"out.{target}")
    right = [[BLUE if color == RED else color for color in scene] for scene in SCENES]
    assert np.abs(np.array([centres(frame[..., :3]) for frame in frames]) - right).max() <= 4 * (
        target == "avif"
    )
    assert delays == DELAYS
    assert loop == {"gif": 2, "avif": None}.get(target, 3)
    assert open_image(f"out.{target}").plays == 3


def test_gif_to_gif_changes_only_colour_tables():
    animate("in.gif", [blocks(*scene) for scene in SCENES], loop=0, comment="hello", disposal=[1, 2, 3])
    recolor_file("in.gif", "out.gif")
    before = Path("in.gif").read_bytes()
    assert Path("out.gif").read_bytes().replace(bytes(BLUE), bytes(RED)) == before.replace(
        bytes(BLUE), bytes(RED)
    )
    assert centres(watch("out.gif")[0][0])[0] == (*BLUE, 255)
    recolor_file("in.gif", "out.gif", strip=True)
    assert b"hello" not in Path("out.gif").read_bytes()
    assert watch("out.gif")[1:] == (DELAYS, 0)


@pytest.mark.parametrize("target", ["gif", "png", "webp"])
def test_a_removed_background_leaves_no_trail(target):
    animate("in.gif", [blocks(*scene) for scene in SCENES])
    recolor_file("in.gif", f"out.{target}", "white", "transparent")
    alphas = [[color[3] for color in centres(frame)] for frame in watch(f"out.{target}")[0]]
    assert alphas == [[255 * (color != WHITE) for color in scene] for scene in SCENES]


@pytest.mark.parametrize("target", ["gif", "png", "webp"])
def test_frames_that_become_equal_are_not_merged(target):
    animate("in.png", [blocks(RED, RED), blocks(BLUE, RED), blocks(RED, BLUE)])
    recolor_file("in.png", f"out.{target}", box=(0, 0, 32, 16))
    assert watch(f"out.{target}")[1] == DELAYS


def test_a_pale_spot_does_not_flicker_as_red_passes_by():
    pictures = [blocks(WHITE, WHITE, WHITE) for _ in range(3)]
    for number, picture in enumerate(pictures):
        picture[7:9, 6:8] = 255, 170, 170
        picture[4:12, 8 + 14 * number : 14 + 14 * number] = RED
    animate("in.png", pictures)
    recolor_file("in.png", "out.png")
    assert len({tuple(frame[7, 6]) for frame in watch("out.png")[0]}) == 1


def write_apng(path, frames, poster=None, palette=None):
    """`frames` are `(pixel, x, disposal, blend)`: one pixel each, on a canvas of 2×1."""

    def packed(*pixels):
        return zlib.compress(bytes([0, *np.ravel(pixels)]))

    parts = [
        (b"IHDR", struct.pack(">IIBBxxx", 2, 1, 8, 3 if palette else 6)),
        (b"acTL", struct.pack(">II", len(frames), 0)),
    ]
    parts += [(b"PLTE", bytes(np.ravel(palette).tolist()))] if palette else []
    parts.append((b"IDAT", packed(poster, poster)))
    for number, (pixel, x, disposal, blend) in enumerate(frames):
        parts.append((b"fcTL", struct.pack(">IIIIIHHBB", 2 * number, 1, 1, x, 0, 1, 30, disposal, blend)))
        parts.append((b"fdAT", struct.pack(">I", 2 * number + 1) + packed(pixel)))
    with open(path, "wb") as file:
        png.write_chunks(file, [*parts, (b"IEND", b"")])


def test_apng_blending_disposal_and_poster():
    half_green, half_white, clear = (0, 255, 0, 128), (255, 255, 255, 128), [0, 0, 0, 0]
    write_apng(
        "in.png",
        [(half_green, 0, 0, 1), (half_white, 0, 2, 1), ((*RED, 255), 1, 1, 0), (clear, 1, 0, 1)],
        (*RED, 255),
    )
    recolor_file("in.png", "out.png")
    frames, delays, _ = watch("out.png")
    assert [frame[0].tolist() for frame in frames] == [
        [[*BLUE, 255]] * 2,
        [[*half_green], clear],
        [[170, 255, 170, 192], clear],
        [[*half_green], [*BLUE, 255]],
        [[*half_green], clear],
    ]
    assert delays[1:] == pytest.approx([1000 / 30] * 4)


def test_a_palette_apng_keeps_its_indices():
    write_apng("in.png", [(1, 0, 0, 0), (0, 1, 0, 0)], 0, [GREEN, RED])
    recolor_file("in.png", "out.png")
    before, after = (
        list(png.Reader(bytes=Path(name).read_bytes()).chunks()) for name in ("in.png", "out.png")
    )
    assert {*after} - {*before} == {(b"PLTE", bytes(GREEN + BLUE))}


def test_a_still_format_takes_the_first_frame_with_one_warning():
    animate("in.png", [blocks((*RED, 255), (*RED, alpha)) for alpha in (0, 9, 99)])
    (warning,) = recolor_file("in.png", "out.jpg", background="black", quality=100).warnings
    assert "first of 3 frames" in warning
    assert "transparency" in warning
    assert centres(Image.open("out.jpg")) == [(0, 0, 254), (0, 0, 0)]  # JPEG's nearest to blue


def test_a_gif_frame_can_give_way_to_what_was_there_before():
    def frame(x, width, indices, disposal):
        image = Image.frombytes("P", (width, 1), bytes(indices))
        return b"".join(GifImagePlugin.getdata(image, offset=(x, 0), disposal=disposal))

    start = b"GIF89a" + struct.pack("<HHBxx", 2, 1, 0x81) + bytes([*RED, *GREEN, *BLUE, *WHITE])
    frames = frame(0, 2, [0, 0], disposal=1) + frame(0, 1, [1], disposal=3) + frame(1, 1, [2], disposal=1)
    Path("in.gif").write_bytes(start + frames + b";")
    *_, last = open_image("in.gif").frames()
    assert last.pixels.tolist() == [[[*RED, 255], [*BLUE, 255]]]


def test_an_interlaced_gifs_rows_come_in_order():
    rows = np.arange(16, dtype=np.uint8).repeat(16).reshape(16, 16)
    Image.fromarray(rows).save("in.gif", interlace=True)
    assert np.array_equal(open_image("in.gif").first().pixels[..., 0], rows)


def test_a_gifs_entry_changes_if_any_frame_shows_it():
    image = Image.fromarray(blocks((0,), (1,))[..., 0])
    image.putpalette([*RED, *GREEN])
    header, _ = GifImagePlugin.getheader(image)
    frames = [*GifImagePlugin.getdata(image, transparency=0), *GifImagePlugin.getdata(image)]
    Path("in.gif").write_bytes(b"".join([*header, *frames, b";"]))
    recolor_file("in.gif", "out.gif")
    assert centres(watch("out.gif")[0][1][..., :3]) == [BLUE, GREEN]


@pytest.mark.parametrize("target", ["gif", "png", "webp"])
def test_a_change_at_an_odd_place_lands_there(target):
    before = blocks(GREEN)
    after = before.copy()
    after[5:8, 3:6] = WHITE
    animate("in.png", [before, after, before])
    recolor_file("in.png", f"out.{target}")
    assert np.array_equal(watch(f"out.{target}")[0][1][..., :3], after)


def test_an_animated_avif_is_the_same_file_whenever_it_is_written():
    animate("in.png", [blocks(*scene) for scene in SCENES])
    recolor_file("in.png", "first.avif")
    time.sleep(1.1)  # Its clock counts seconds.
    recolor_file("in.png", "second.avif")
    assert Path("first.avif").read_bytes() == Path("second.avif").read_bytes()
    assert watch("second.avif")[1] == DELAYS


@pytest.mark.parametrize("name", ["out.gif", "out.png", "out.apng", "out.webp"])
def test_save_writes_a_list_of_any_pictures_as_an_animation(name):
    red = np.full((6, 8, 3), (1.0, 0, 0))
    frames = [Picture(8, 6, "transparent"), Image.new("L", (8, 6), 255), red, Picture(8, 6, "blue")]
    save(frames, name, duration=[40, 250, 100, 70])
    shown, delays, loop = watch(name)
    assert [one[3, 3, 3] for one in shown] == [0, 255, 255, 255]
    assert [one[3, 3, :3].tolist() for one in shown[1:]] == [[255, 255, 255], [255, 0, 0], [0, 0, 255]]
    assert (delays, loop) == ([40, 250, 100, 70], 0)


@pytest.mark.parametrize(("loop", "plays"), [(True, 0), (0, 0), (False, 1), (1, 1), (3, 3)])
def test_save_loops_as_asked(loop, plays):
    save([blocks(*scene) for scene in SCENES], "out.webp", loop=loop)
    assert watch("out.webp")[1:] == ([100] * 3, plays)


def test_save_takes_a_generator_that_draws_into_one_array():
    def frames():
        pixels = np.zeros((4, 4, 3), np.uint8)
        for level in (10, 20, 30):
            pixels[:] = level
            yield pixels

    save(frames(), "first.png", duration=1000 / 30)
    with Image.open("first.png") as image:
        save(ImageSequence.Iterator(image), "second.gif")
    assert watch("first.png")[1] == pytest.approx([1000 / 30] * 3, abs=0.01)
    assert [one[0, 0, 0] for one in watch("second.gif")[0]] == [10, 20, 30]


def test_save_warns_of_a_gif_too_quick_for_browsers():
    with pytest.warns(UserWarning, match="under 20 ms"):
        save([Picture(4, 4), Picture(4, 4, "red")], "out.gif", duration=10)


@pytest.mark.parametrize(
    ("frames", "name", "options", "message"),
    [
        ([], "out.gif", {}, "is empty"),
        ([Picture(4, 4), Picture(5, 4)], "out.gif", {}, "frame 1 is 5×4, and frame 0 is 4×4"),
        ([Picture(4, 4), "a.png"], "out.gif", {}, "frame 1: expected a numpy array"),
        ([Picture(4, 4)] * 2, "out.jpg", {}, "JPEG cannot hold an animation. Use .png, .gif, .webp or .avif"),
        ([Picture(4, 4)] * 2, "out.pdf", {}, "PDF cannot hold an animation"),
        ([Picture(4, 4)] * 2, "out.gif", {"duration": 0.1}, "in milliseconds"),
        ([Picture(4, 4)] * 2, "out.gif", {"duration": "50"}, "in milliseconds"),
        ([Picture(4, 4)] * 2, "out.gif", {"duration": [50]}, "1 duration for 2 frames"),
        ([Picture(4, 4)] * 2, "out.gif", {"loop": -1}, "loop is True"),
    ],
)
def test_save_refuses_what_is_no_animation(frames, name, options, message):
    with pytest.raises(PixeltoolsError, match=message):
        save(frames, name, **options)
    assert not Path(name).exists()
