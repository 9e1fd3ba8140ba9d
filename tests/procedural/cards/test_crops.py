"""Every crop of a photo keeps its heads whole."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data, measure

from procedural import Deck

pytestmark = pytest.mark.usefixtures("folder")
MARK = (0, 255, 0)
HEAD = (160, 12, 295, 185)  # of the astronaut, with her hair


def photo_with_heads(size, corners, scale=0.6, grey=False):
    """Each head has a green dot at each corner of its box, and lies away from the busy middle."""
    head = Image.fromarray(data.astronaut()).crop((130, 0, 330, 230))
    head = head.convert("L").convert("RGB") if grey else head
    for x in HEAD[::2]:
        for y in HEAD[1::2]:
            head.paste(MARK, (x - 134, y - 4, x - 126, y + 4))
    photo = Image.new("RGB", size, (150, 150, 150))
    busy = np.random.default_rng(0).integers(0, 2, (20, 20), np.uint8) * 255
    photo.paste(
        Image.fromarray(busy).resize((200, 200), Image.Resampling.NEAREST),
        (size[0] // 2 - 100, size[1] // 2 - 100),
    )
    for corner in corners:
        photo.paste(head.resize((round(200 * scale), round(230 * scale))), corner)
    Path("photos").mkdir()
    photo.save("photos/a.png")


def marks_on(card, width=750):
    return measure.label(np.abs(card.render(width)[..., :3] - np.array(MARK)).max(axis=2) < 70).max()


@pytest.mark.parametrize("grey", [False, True])
@pytest.mark.parametrize(
    ("size", "corners"),
    [((450, 900), [(160, 0)]), ((900, 500), [(770, 100)]), ((900, 500), [(10, 100), (770, 200)])],
    ids=["at the top", "at the side", "too far apart"],
)
def test_heads_stay_on_cards_and_backs(size, corners, grey):
    photo_with_heads(size, corners, grey=grey)
    deck = Deck.custom("photos", captions=True, back="photos/a.png")
    finished = Deck.as_is("photos", size="square")[0]
    assert marks_on(deck[0]) == marks_on(deck.back) == marks_on(finished) == 4 * len(corners)


def test_a_close_up_is_made_smaller_on_a_wide_card_and_still_fills_it():
    photo_with_heads((400, 520), [(0, 0)], scale=2)
    deck = Deck.custom("photos", size="index", back="photos/a.png", fit="cover")
    assert marks_on(deck[0]) == marks_on(deck.back) == 4
    assert (deck.back.render(500, bleed="3mm")[:, 0, :3] < 235).all()  # no bare paper


def test_a_small_card_is_cropped_as_a_large_one():
    photo_with_heads((2700, 1500), [(2300, 300)], scale=1.8)
    (card,) = Deck.custom("photos")
    large = Image.fromarray(card.render(600)).resize((60, 84), Image.Resampling.BOX)
    assert np.abs(card.render(60) - np.asarray(large, int))[8:-8, 8:-8].mean() < 12


def test_a_layouts_own_focus_is_obeyed():
    photo_with_heads((900, 500), [(770, 100)])
    Path("a.toml").write_text('[layouts.a]\nart = { box = "card", image = "{image}", focus = [0, 50] }')
    assert marks_on(Deck.from_layout("a.toml", cards="photos")[0]) == 0
