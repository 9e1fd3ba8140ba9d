import numpy as np
import pytest
from PIL import ImageColor

from pixeltools import PixeltoolsError
from pixeltools.color import oklab
from pixeltools.color.parsing import parse_color


@pytest.mark.parametrize(
    "written",
    ["red", " RED ", "#f00", "F00", "ff0000", "#FF0000FF", "0xff0000", "255,0,0", "255, 0, 0", "(255, 0, 0)", "255 0 0",
     "rgb(255,0,0)", "RGB(100% 0% 0%)", "rgba(255 0 0 / 1)", "hsl(0,100%,50%)", "hsl(360deg 100% 50%)", (255, 0, 0),
     np.array([255, 0, 0], np.uint8)],
)  # fmt: skip
def test_every_way_to_write_red(written):
    assert parse_color(written) == (255, 0, 0, 255)


def test_names_and_hsl_agree_with_pillow():
    for written in [*ImageColor.colormap, "hsl(210,60%,40%)", "hsl(75,20%,85%)"]:
        assert parse_color(written)[:3] == ImageColor.getrgb(written)


@pytest.mark.parametrize(
    "written",
    [
        "",
        "#12",
        "12345",
        "256,0,0",
        "1,2",
        "rgb()",
        "rgb(1,2,x)",
        "-1,0,0",
        "nan,0,0",
        "0.5,0.5,1",
        (1, 2),
        None,
        7,
    ],
)
def test_nonsense_is_refused(written):
    with pytest.raises(PixeltoolsError):
        parse_color(written)


def test_a_typo_gets_a_suggestion():
    with pytest.raises(PixeltoolsError, match="Did you mean 'purple'"):
        parse_color("purpel")


def test_oklab_matches_published_values_and_inverts():
    colors = np.array([[255, 255, 255], [255, 0, 0], [0, 0, 255]]).T
    published = [[1, 0, 0], [0.62796, 0.22486, 0.12585], [0.45201, -0.03246, -0.31153]]
    assert np.allclose(oklab.from_rgb(colors).T, published, atol=1e-4)
    assert np.allclose(oklab.to_rgb(oklab.from_rgb(colors)), colors, atol=0.05)
