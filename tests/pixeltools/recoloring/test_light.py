"""What only the light makes red is not red."""

import numpy as np
import pytest
from skimage import data

from pixeltools import recolor
from pixeltools.recoloring.networks import unet
from tests.photos import SHIRT, assert_only, cloth, disc, moved, photo

RED_LAMP = np.array([1, 0.5, 0.48])


@pytest.fixture
def light(monkeypatch):
    """Stands in for the network, which then sees no skin, and a light of these gains."""

    def use(gains):
        answer = -np.diff(np.log(gains))
        monkeypatch.setattr(
            unet,
            "predict_skin",
            lambda view: unet.SkinPrediction(np.zeros((2, *view.shape[:2]), np.float32), answer),
        )

    return use


def test_under_a_red_lamp_the_red_thing_changes_and_the_wall_stays(light):
    light(RED_LAMP)
    before = np.uint8(photo((SHIRT, cloth("#c81e23")), backdrop=cloth("#d8d0cc")) * RED_LAMP)
    assert_only(SHIRT, before, recolor(before))


def test_a_red_wall_is_no_red_light_if_something_is_white(light):
    light(RED_LAMP)
    plate = disc(130, 100, 30)
    before = photo((plate, cloth("#e8e8e8")), backdrop=cloth("#c85050"))
    assert_only(~plate, before, recolor(before))


def test_the_network_sees_a_red_lamp():
    plain = data.astronaut()[::2, ::2]
    assert abs(unet.predict_skin(plain).light[0]) < 0.1
    assert unet.predict_skin(plain * RED_LAMP).light[0] > 0.3


def test_a_face_under_a_red_lamp_stays():
    before = np.uint8(data.astronaut() * [1, 0.7, 0.68])
    assert moved(before, recolor(before))[85:170, 190:258].mean() < 0.01
