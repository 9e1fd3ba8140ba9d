import json

import numpy as np
import pytest

from pixeltools import palette
from pixeltools.color.main_colors import nearest_name
from tests.scenes import BLUE, RED, blocks, emblem, paint, write


def test_few_colours_are_exact_however_alike():
    found = palette(blocks(RED, RED, (254, 0, 0), RED))
    assert [(one.color, one.share, one.name) for one in found] == [
        (RED, 0.75, "red"),
        ((254, 0, 0), 0.25, "red"),
    ]


def test_soft_edges_do_not_shift_a_logos_colours():
    assert [one.hex for one in palette(paint(emblem(), "#d32f2f", "#fafad2"), 2)] == ["#fafad2", "#d32f2f"]


def test_noisy_patches_give_their_means():
    means = [(200, 40, 40), (200, 40, 40), (30, 60, 180), (240, 220, 90)]
    grain = np.random.default_rng(1).normal(0, 4, (40, 160, 3))
    found = palette((blocks(*means, side=40) + grain).round().astype(np.uint8), 3)
    assert [one.share for one in found] == pytest.approx([0.5, 0.25, 0.25])
    assert np.abs(np.array(sorted(one.color for one in found)) - sorted(set(means))).max() <= 1


def test_invisible_pixels_do_not_count():
    assert [(one.color, one.share) for one in palette(blocks((*RED, 0), (*BLUE, 255)))] == [(BLUE, 1)]
    assert palette(blocks((*RED, 0))) == []


def test_command_prints_a_table_or_json(cli):
    write("in.png", blocks(RED, RED, RED, "navy"))
    assert cli("palette in.png").out.split() == ["#ff0000", "75.0%", "red", "#000080", "25.0%", "navy"]
    assert json.loads(cli("palette in.png --json").out)[1] == {
        "hex": "#000080",
        "rgb": [0, 0, 128],
        "share": 0.25,
        "name": "navy",
    }


def test_a_grey_gets_the_name_of_a_grey():
    assert [nearest_name((level,) * 3) for level in (20, 140, 250)] == ["black", "gray", "white"]
