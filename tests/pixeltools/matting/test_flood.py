import numpy as np
import pytest
from PIL import Image

from pixeltools import Picture, connected_area, flood_fill, stroke
from tests.scenes import BLACK, BLUE, GREEN, RED, WHITE, blocks, centres, read, write


def ring(width, inside, line, outside):
    """A circle drawn on a fine grid and averaged down, in premultiplied RGBA."""
    y, x = (np.mgrid[:640, :640] + 0.5) / 8
    distance = np.hypot(x - 40.2, y - 39.7)[..., None] - 28
    colors = [
        np.append(np.multiply(color[:3], color[3] / 255), color[3]) for color in (inside, line, outside)
    ]
    fine = np.select([distance < -width / 2, distance < width / 2], colors[:2], colors[2])
    mean = fine.reshape(80, 8, 80, 8, 4).mean(axis=(1, 3))
    return np.rint(np.dstack([mean[..., :3] * 255 / np.maximum(mean[..., 3:], 1e-9), mean[..., 3]])).astype(
        np.uint8
    )


def on_grey(pixels):
    return 128 + (pixels[..., :3] - 128.0) * pixels[..., 3:] / 255


@pytest.mark.parametrize("width", [2, 3, 8])
@pytest.mark.parametrize("line", [(0, 0, 0, 255), (30, 90, 200, 255)])
@pytest.mark.parametrize(
    ("paper", "color"),
    [((*WHITE, 255), (120, 0, 20, 255)), ((*WHITE, 255), (0, 0, 0, 0)), ((0, 0, 0, 0), (*RED, 255))],
)
def test_filled_line_art_matches_art_drawn_in_that_colour(width, line, paper, color):
    got = flood_fill(ring(width, paper, line, paper), (40, 40), color)
    assert np.abs(on_grey(got) - on_grey(ring(width, color, line, paper))).max() <= 10


def test_a_hairline_holds_the_paint_and_leaves_no_pale_ring():
    before = ring(1.2, (*WHITE, 255), (*BLACK, 255), (*WHITE, 255))
    after = flood_fill(before, (40, 40), "navy")
    distance = np.hypot(*(np.mgrid[:80, :80] + 0.5 - np.array([39.7, 40.2])[:, None, None]))
    assert after[distance < 27.8, 0].max() < 25
    assert np.array_equal(after[distance > 29.2], before[distance > 29.2])


def test_a_thin_grey_line_keeps_its_colour_when_black_borders_the_same_area():
    picture = (
        Picture(120, 120).fill(stroke("M 10 0 V 120", 4), "black").fill(stroke("M 50 -5 L 90 125", 2), "#555")
    )
    before = picture.render()
    core = before[..., 0] == 0x55
    assert np.array_equal(flood_fill(before, (30, 60), "orange")[core], before[core])


def test_pixel_art_gets_a_plain_fill():
    before = blocks(WHITE, BLACK, WHITE, (128, 128, 128), BLACK, side=4)
    assert centres(flood_fill(before, (9, 0), "blue"), 4) == [WHITE, BLACK, BLUE, (128, 128, 128), BLACK]
    assert len(np.unique(flood_fill(before, (9, 0), "blue").reshape(-1, 3), axis=0)) == 4


def test_the_area_is_connected_side_to_side_within_the_tolerance():
    diagonal = np.where(np.eye(8, dtype=bool)[..., None], BLACK, WHITE).astype(np.uint8)
    assert np.array_equal(connected_area(diagonal, (7, 0)), np.triu(np.ones((8, 8), bool), 1))
    greys = blocks(WHITE, (240, 240, 240), (200, 200, 200), side=1)
    assert [connected_area(greys, (0, 0), tolerance=t).sum() for t in (0, 10, 20)] == [1, 2, 3]


def test_command(cli, refused):
    Image.fromarray(blocks(WHITE, BLACK, GREEN, BLACK, WHITE)).quantize(3).save("in.png", dpi=(254, 254))
    assert cli("fill in.png out.png --at 1,1 --at 40,1 --color red").err == "Changed 40.0% of the pixels.\n"
    assert centres(read("out.png")) == [RED, BLACK, RED, BLACK, WHITE]
    assert (Image.open("out.png").mode, Image.open("out.png").info["dpi"]) == ("P", (254, 254))
    write("in.png", blocks(WHITE, BLACK))
    cli("fill in.png out.png --at 0,0 --color transparent")
    assert [color[3] for color in centres(read("out.png", "RGBA"))] == [0, 255]
    assert "outside the 32×16" in refused("fill in.png out.png --at -1,0 --color red")


@pytest.mark.parametrize("gap", [1, 4, 7])
def test_paint_stays_behind_a_broken_line_and_still_reaches_the_corners(gap):
    art = np.full((60, 90, 3), 255, np.uint8)
    art[:, 40:42] = 0
    art[20 : 20 + gap, 40:42] = 255
    is_red = (flood_fill(art, (0, 0), "red", close_gaps=gap) == (255, 0, 0)).all(axis=2)
    assert is_red[:, :40].all()
    assert not is_red[:, 43:].any()
    assert flood_fill(art, (0, 0), "red", close_gaps=max(gap - 3, 0))[0, -1].tolist() == [255, 0, 0]
