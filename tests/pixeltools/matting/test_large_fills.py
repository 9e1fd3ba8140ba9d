"""Large pictures are worked on in pieces. Here the pieces are made small."""

import tracemalloc

import imagecodecs
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scipy import ndimage

from pixeltools import flood_fill, load, palette
from pixeltools.arrays import tiles
from pixeltools.color import main_colors
from pixeltools.files.metadata import profiles
from pixeltools.matting.bucket import flood


def use_tiles(monkeypatch, side=128):
    monkeypatch.setattr(flood, "_MAX_UNTILED_PIXELS", 0)
    monkeypatch.setattr(tiles, "TILE_SIDE", side)


def scene(backdrop):
    """A box whose shadow is several tiles long, and a ring with a break in it."""
    shadow = Image.new("RGBA", (1806, 900))
    ImageDraw.Draw(shadow).rectangle((200, 200, 1650, 330), (0, 0, 0, 110))
    picture = Image.new("RGBA", shadow.size, backdrop)
    picture.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(30)))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((100, 100, 350, 400), "firebrick")
    draw.arc((600, 500, 1000, 850), 2, 359, "navy", 9)
    return np.array(picture.reduce(3))


def photographed(pixels):
    light = np.linspace(0.93, 1, pixels.shape[1])[:, None]
    noisy = pixels[..., :3] * light + np.random.default_rng(0).normal(0, 1.5, pixels[..., :3].shape)
    return imagecodecs.jpeg8_decode(imagecodecs.jpeg8_encode(noisy.clip(0, 255).astype(np.uint8), level=80))


@pytest.mark.parametrize(
    ("pixels", "gap"),
    [
        (lambda: scene("white"), 0),
        (lambda: scene("white")[..., :3], 6),
        (lambda: scene("#fff0"), 0),
        (lambda: photographed(scene("#eee")), 0),
        (lambda: np.rot90(photographed(scene("#20c040"))), 0),
    ],
)
def test_tiles_give_the_same_fill(monkeypatch, pixels, gap):
    pixels = pixels()
    pixels.flags.writeable = False
    whole = flood_fill(pixels, (2, 2), "gold", close_gaps=gap)
    use_tiles(monkeypatch)
    assert np.array_equal(flood_fill(pixels, (2, 2), "gold", close_gaps=gap), whole)


def test_soft_edges_are_blended_across_strips(monkeypatch):
    pixels = scene("white")[:150, :200]
    whole = flood_fill(pixels, (2, 2), "gold")
    monkeypatch.setattr(flood, "strips", lambda shape, *_: tiles.strips(shape, 7 * shape[1]))
    assert np.array_equal(flood_fill(pixels, (2, 2), "gold"), whole)


@pytest.mark.parametrize("at", [(20, 20), (190, 31), (420, 31)])
def test_a_point_in_a_long_passage_belongs_to_a_room(monkeypatch, at):
    plan = np.zeros((64, 500, 3), np.uint8)
    plan[5:60, 5:60] = plan[30:33, 60:480] = plan[1:3, 100:400] = 255
    use_tiles(monkeypatch, 64)
    filled = flood_fill(plan, at, "red", close_gaps=8)
    assert np.array_equal(filled[5:, :, 1], np.zeros((59, 500))) and (filled[:5] == plan[:5]).all()


def test_a_large_fill_takes_few_bytes_a_pixel(monkeypatch):
    pixels = np.tile(scene("white")[..., :3], (6, 3, 1))
    use_tiles(monkeypatch, 256)
    monkeypatch.setattr(flood, "SMALL_STRIP_PIXELS", 2**14)
    monkeypatch.setattr(tiles, "_MAX_TILES_AT_ONCE", 1)
    monkeypatch.setattr("pixeltools.runtime.parallel._THREAD_LIMIT", 1)
    tracemalloc.start()
    try:
        flood.fill_areas(pixels, (2, 2), "gold", 10, 0, into=pixels)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 8 * pixels[..., 0].size


@pytest.mark.parametrize("diagonal", [False, True])
def test_bit_masks_are_connected_as_scipy_says(diagonal):
    random = np.random.default_rng(1)
    mask = random.random((900, 701)) < (0.4 if diagonal else 0.59)
    parts = ndimage.label(mask, np.ones((3, 3)) if diagonal else None)[0]
    largest = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
    y, x = np.argwhere(largest)[-1].tolist()
    packed = tiles.BitMask.of(mask)
    assert np.array_equal(packed.part_at(x, y, diagonal=diagonal)[packed.whole], largest)
    if not diagonal:
        one, other = random.random((2, *mask.shape)) < 0.01
        wanted = mask & np.isin(parts, parts[one]) & np.isin(parts, parts[other])
        assert np.array_equal(
            packed.parts_touching(*map(tiles.BitMask.of, (one, other)))[packed.whole], wanted
        )


def test_colours_are_converted_and_counted_across_strips(folder, cli, monkeypatch):
    pixels = np.full((10, 10, 3), (200, 60, 40), np.uint8)
    pixels[7:] = 40, 90, 160
    Image.fromarray(pixels).save("a.png", icc_profile=imagecodecs.cms_profile("adobergb"))
    whole = load("a.png")
    monkeypatch.setattr(main_colors, "strips", lambda shape: tiles.strips(shape, 30))
    monkeypatch.setattr(profiles, "_STRIP_PIXELS", 30)
    found = palette(load("a.png"))
    assert [(one.color, one.share) for one in found] == [(tuple(whole[0, 0]), 0.7), (tuple(whole[9, 0]), 0.3)]
    assert [line.split()[0] for line in cli("palette a.png").out.splitlines()] == [one.hex for one in found]
