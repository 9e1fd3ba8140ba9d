"""Seeds make backs and aces; a picture back's text keeps off its subject."""

import pickle
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest
from skimage import data, measure

from pixeltools import Picture, PixeltoolsError, circle, path, save
from pixeltools.color.parsing import parse_color
from procedural import Deck, Theme
from procedural.art.choices import pick_by_seed
from procedural.cards.artwork.aces import draw_ace
from procedural.cards.artwork.backs.arrangements import BackParts, arrangement_of
from procedural.cards.artwork.backs.back import make_back, style_names
from procedural.cards.artwork.backs.field import field_of
from procedural.cards.artwork.backs.styled import style_of
from procedural.cards.artwork.easel import Design
from procedural.cards.artwork.indices import corner
from procedural.cards.playing_cards import SUITS, PlayingCard
from procedural.cards.sizes import SIZES, Size
from procedural.cards.themes.colors import contrast

CLASSIC = Theme.load()
LONGEST = "Happy 60th birthday, Grandma Rosalind!!!"


def design(seed=0, style="auto", theme=CLASSIC, size="poker", **changes):
    return Design(replace(theme, back_style=style, **changes), SIZES[size], seed)


def back(*arguments, **changes):
    return make_back(design(*arguments, **changes))


def changed(first, second):
    return np.abs(first[..., :3].astype(int) - second[..., :3]).max(axis=2) > 24


def ace(design, suit, scale):
    """Without its indices."""
    easel = design.easel()
    draw_ace(easel, design, PlayingCard("ace", suit))
    return design.picture(easel).render(scale)[..., :3]


def is_color(pixels, color):
    return (pixels[..., :3] == parse_color(color)[:3]).all(axis=2)


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_neighbouring_seeds_are_never_dealt_the_same(count):
    for purpose in "abc":
        hand = [pick_by_seed(seed, purpose, range(count)) for seed in range(-30, 30)]
        assert all(one != other for one, other in pairwise(hand))
        assert hand[30] == 0 and sorted(hand[30 : 30 + count]) == list(range(count))


def test_auto_gives_the_house_back_and_then_every_style():
    assert "auto" not in style_names()
    assert sorted(style_of(design(seed)) for seed in range(7)) == style_names()
    assert np.array_equal(back(0, "Auto").render(90), back(0, "stars").render(90))
    with pytest.raises(PixeltoolsError, match="Did you mean 'auto'"):
        back(0, "atuo")


@pytest.mark.parametrize("style", ["auto", *style_names()])
def test_seeds_give_different_designs(style):
    backs = [back(seed, style).render(90) for seed in (1, 2, 3)]
    assert min(changed(*pair).mean() for pair in combinations(backs, 2)) > 0.4


@pytest.mark.parametrize("style", style_names())
def test_every_pattern_and_arrangement_is_the_same_upside_down(style):
    for seed in range(8):
        size = ("poker", "index", "square")[seed % 3]
        whole = back(seed, style, size=size).picture().render(0.2).astype(int)
        assert (np.abs(whole - whole[::-1, ::-1]).max(axis=2) > 70).mean() < 0.0005, seed


def test_each_style_has_its_own_medallion():
    middles = [back(0, style).render(150)[80:130, 50:100] for style in style_names()]
    assert min(changed(*pair).mean() for pair in combinations(middles, 2)) > 0.4


def covered_by_arrangement(seed, right, bottom):
    """With its mirror image, since a sash may lie on either diagonal."""
    own = design(seed)
    field = field_of(own)._replace(right=right, bottom=bottom)
    easel, disc = own.easel(), own.easel()
    disc.fill(circle(0, 0, 100), "black")
    arrangement_of(field).frame(easel, field, BackParts(disc, disc, 1))
    picture = Picture(2 * right, 2 * bottom, "transparent").extend(easel.moved(right, bottom).layers)
    covered = picture.render(0.1)[..., 3] > 127
    return covered | covered[::-1]


@pytest.mark.parametrize("seed", range(8))
def test_a_wide_back_is_arranged_as_an_upright_one_on_its_side(seed):
    upright, wide = covered_by_arrangement(seed, 300, 500), covered_by_arrangement(seed, 500, 300)
    assert (np.rot90(upright) != wide).mean() < 0.01


def test_ornament_shows_on_a_back_of_its_own_colour():
    field = field_of(design(back_color=CLASSIC.back_accent))
    assert contrast(field.ground, field.accent) > 3


def test_a_small_tartan_lets_the_ground_show_through_its_stripes():
    layers = back(0, "tartan").picture(90).snapshot().layers
    assert any(0 < layer.paint.color[3] < 255 for layer in layers)


def test_low_ink_backs_stay_low():
    for seed in range(8):
        assert 255 - back(seed, theme=Theme.load("low-ink")).render(90)[..., :3].mean() < 0.2 * 255


@pytest.mark.parametrize(("seed", "color"), list(enumerate(["#9e1f2e", "white", "skyblue", "gold"] * 2)))
def test_the_longest_text_lies_on_a_plain_ground_and_can_be_read(seed, color):
    layers, others = (
        back(seed, back_text=text, back_color=color).picture().snapshot().layers
        for text in (LONGEST, LONGEST.replace("60", "70"))
    )
    text = next(one for one, other in zip(layers, others, strict=True) if one != other)
    letters = text.region
    left, top, right, bottom = (round(edge / 2) for edge in letters.bounds)
    assert (right - left) * (bottom - top) * 4 / len(LONGEST) > 300  # square dots for each letter
    ink = "#" + bytes(text.paint.color[:3]).hex()
    picture = Picture(750, 1050).extend(layer for layer in layers if layer is not text)
    ground = np.unique(picture.render(0.5)[top + 1 : bottom - 1, left:right, :3].reshape(-1, 3), axis=0)
    assert len(ground) == 1
    assert contrast(ink, "#" + bytes(ground[0].tolist()).hex()) >= 4.5


def test_a_back_lends_its_pattern_at_its_own_scale():
    card = back()
    lent = pickle.loads(pickle.dumps(card.face.draw))
    assert lent.colors().ground == CLASSIC.back_color
    wide = lent.pattern(Size(1750, 1050)).render(0.4)
    above_medallion = np.s_[40:120, 40:260]
    assert changed(wide[:, 200:500][above_medallion], card.render(300)[above_medallion]).mean() < 0.01


def ribbon_on(picture, text, **options):
    """Its top, left, bottom and right on a card 750 wide."""
    save(np.ascontiguousarray(picture), "back.png")
    plain, lettered = (Deck.standard(back="back.png", back_text=one, **options).back for one in ("", text))
    rows, columns = np.nonzero(changed(plain.render(375), lettered.render(375)))
    return 2 * rows.min(), 2 * columns.min(), 2 * rows.max(), 2 * columns.max()


def test_text_keeps_off_a_face_at_the_foot_of_a_busy_photo(folder):
    photo = np.random.default_rng(0).integers(0, 256, (35, 25, 3), np.uint8).repeat(12, 0).repeat(12, 1)
    photo[230:] = data.astronaut()[:190, 75:375]  # Her hair starts at 600 on the card.
    top, left, bottom, right = ribbon_on(photo, LONGEST)
    assert top > 37 and bottom < 600 and left > 37 and right < 713


@pytest.mark.parametrize("is_high", [True, False])
def test_text_keeps_off_a_subject_that_has_no_face(folder, is_high):
    picture = np.full((210, 150, 3), (90, 140, 200), np.uint8)
    rows = np.s_[5:105] if is_high else np.s_[105:205]
    picture[rows] = data.chelsea()[::3, :450:3]
    top, _, bottom, _ = ribbon_on(picture, "Chelsea")
    assert 525 < top < bottom < 1013 if is_high else 37 < top < bottom < 525


@pytest.mark.parametrize("seed", range(13))
def test_an_ace_is_one_pip_and_keeps_clear_of_the_corners(seed):
    for suit, size, jumbo in (
        ("spades", "poker", False),
        ("spades", "mini", True),
        (SUITS[1 + seed % 3], "mini", False),
    ):
        own = design(seed, size=size)._replace(jumbo=jumbo)
        scale = 400 / own.size.width
        pixels = ace(own, suit, scale)
        blobs = measure.regionprops(measure.label(is_color(pixels, getattr(CLASSIC, suit))))
        assert sum(blob.area > 400 for blob in blobs) == 1
        index = corner(own)
        across, down = (
            round(edge * own.unit * scale) for edge in (index.right + own.right, index.bottom + own.bottom)
        )
        for turned in (pixels, pixels[::-1, ::-1]):
            assert is_color(turned[1:down, 1:across], CLASSIC.paper).all(), (suit, size)


def test_a_plate_on_dark_paper_keeps_the_papers_hue():
    midnight = Theme.load("midnight")
    red, _, blue = ace(design(2, theme=midnight), "spades", 0.2)[105, 108].astype(int)  # beside the pip
    assert blue > parse_color(midnight.paper)[2] and blue > 1.8 * red


def test_seeds_give_different_aces():
    aces = [ace(design(seed), "hearts", 0.2) for seed in range(9)]
    assert min(changed(*pair).mean() for pair in combinations(aces, 2)) > 0.06


class FramedPips(Design):
    def pip(self, suit, height):
        """Wide, and hollow where a standard pip is engraved."""
        return path("M -80 -50 H 80 V 50 H -80 Z M -50 -25 V 25 H 50 V -25 Z").scaled(height / 100)

    def has_own_pip(self, suit):
        return True


@pytest.mark.parametrize("seed", range(7))
def test_a_pip_of_any_shape_fits_and_is_engraved_only_on_itself(seed):
    pixels = ace(FramedPips(CLASSIC, SIZES["poker"], seed), "spades", 0.4)
    pip = max(
        measure.regionprops(measure.label(is_color(pixels, CLASSIC.spades))), key=lambda blob: blob.area
    )
    top, left, bottom, right = pip.bbox
    assert np.hypot(bottom - top, right - left) / 0.4 < 400
    assert len(np.unique(pixels[195:225, 120:180].reshape(-1, 3), axis=0)) == 1


def test_a_landscape_back_keeps_the_face_of_a_square_photo(folder):
    photo = data.astronaut().copy()
    photo[30:40, :20] = photo[-40:-30, -20:] = (
        0,
        255,
        0,
    )  # level with the top of her hair, and as far from the foot
    save(photo, "her.png")
    back = Deck.standard(size="index", back="her.png").back.render(512)
    rows, _ = np.nonzero((back[..., 1] > 240) & (back[..., 0] < 20))
    assert rows.mean() == pytest.approx(35, abs=2)


def test_short_names_choose_cards_and_a_printed_theme_finds_its_back(cli):
    cli("deck out --only QH --width 40")
    assert Path("out/queen_of_hearts.png").exists()
    assert not Path("out/king_of_hearts.png").exists()
    Path("themes").mkdir()
    cli("deck themes/mine.toml --print-theme --back out/queen_of_hearts.png")
    assert Path("out/queen_of_hearts.png").absolute() in Deck.standard("themes/mine.toml").sources
