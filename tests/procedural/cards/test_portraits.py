"""Finding faces, and putting them on the courts."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms
from skimage import data

from pixeltools import Picture, PixeltoolsError
from pixeltools.color.parsing import parse_color
from procedural import Deck, Portrait
from procedural.cards.artwork.easel import Design
from procedural.cards.photos.face_finding.finding import find_faces, find_heads
from procedural.cards.portraits.card_names import parse_court
from procedural.cards.portraits.file_names import parse_photo_name
from procedural.cards.portraits.seating import assign_courts, assign_folder_to_courts
from procedural.cards.portraits.sittings import prepare_sittings
from procedural.cards.sizes import SIZES
from procedural.cards.themes.theme import Theme

ASTRONAUT = Image.fromarray(data.astronaut()[:240, 110:340])
LEFT_EYE, RIGHT_EYE = 93 + 101j, 137 + 103j
EYES = (LEFT_EYE + RIGHT_EYE) / 2
GREEN, BLUE = (0, 200, 0), (0, 0, 200)


def sitting(portrait):
    card = parse_court("QH")
    return prepare_sittings({card: portrait}, Design(Theme.load(), SIZES["poker"]))[card]


def painted(portrait):
    """The box that must be opaque, with the origin at (95, 105)."""
    return Picture(190, 220, sitting(portrait).sitter.paint.moved(95, 105)).render()


def plain(name, color=GREEN, size=(20, 20)):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("RGB", size, color).save(name)
    return name


def seats(folder, chosen=None):
    portraits = assign_folder_to_courts(Path(folder), chosen or {}).portraits
    return {card.name.lower(): (Path(one.path).name, one.name) for card, one in portraits.items()}


@pytest.mark.parametrize(("degrees", "mode", "exposure"), [(0, "L", 1), (27, "RGB", 1), (-20, "RGB", 0.35)])
def test_the_eyes_are_found_in_grey_tilted_and_dark_photos(degrees, mode, exposure):
    turned = ASTRONAUT.rotate(-degrees, Image.Resampling.BICUBIC, center=(EYES.real, EYES.imag))
    pixels = (np.asarray(turned.convert(mode).convert("RGB")) * exposure).astype(np.uint8)
    ((head, _),) = find_heads(pixels)
    assert abs(head.eyes - EYES) < 5
    assert head.degrees == pytest.approx(degrees + 2.6, abs=6)
    assert 58 * head.scale == pytest.approx(abs(RIGHT_EYE - LEFT_EYE), rel=0.15)


def test_things_have_no_faces():
    for pixels in (data.coffee()[::3, ::3], np.zeros((1, 900, 4), np.uint8), np.zeros((30, 24, 3), np.uint8)):
        assert find_faces(pixels) == []


def test_a_sideways_phone_photo_is_framed_upright_on_its_eyes(folder):
    exif = Image.Exif()
    exif[0x0112] = 6
    ASTRONAUT.transpose(Image.Transpose.ROTATE_90).save("mum.jpg", exif=exif, quality=95)
    found = sitting(Portrait("mum.jpg"))
    grey = painted(Portrait("mum.jpg"))[..., :3].mean(axis=2)
    for x in (95 - 29, 95 + 29):
        assert grey[101:109, x - 6 : x + 6].mean() < grey[124:132, x - 6 : x + 6].mean() - 40
    cheeks = np.median(np.asarray(ASTRONAUT)[110:135, 85:145], axis=(0, 1))
    assert np.abs(parse_color(found.sitter.skin)[:3] - cheeks).max() < 20
    assert found.warnings == ()


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_scan_that_lies_any_way_up_is_framed_as_the_upright_one(folder, degrees):
    ASTRONAUT.save("upright.png")
    ASTRONAUT.rotate(degrees, expand=True).save("scan.png")
    difference = painted(Portrait("scan.png")).astype(int) - painted(Portrait("upright.png"))
    assert np.abs(difference).mean() < 5
    assert sitting(Portrait("scan.png")).warnings == ()


def test_no_crop_is_offered_that_would_lie_on_its_side(folder):
    Image.fromarray(np.rot90(np.hstack([ASTRONAUT, ASTRONAUT]), 3)).save("twins.png")
    (warning,) = sitting(Portrait("twins.png")).warnings
    assert "save it upright" in warning and "--court-crop" not in warning


def test_of_several_faces_the_largest_is_taken_and_the_other_is_offered(folder):
    group = Image.new("RGB", (420, 240), "gray")
    group.paste(ASTRONAUT.resize((184, 192)), (0, 20))
    group.paste(ASTRONAUT, (190, 0))
    group.save("us.png")
    (warning,) = sitting(Portrait("us.png")).warnings
    taken, other = (
        [int(number) for number in crop.split(",")] for crop in re.findall(r"\d+(?:,\d+){3}", warning)
    )
    assert f'--court-crop "queen of hearts={",".join(map(str, other))}"' in warning
    assert taken[0] + taken[2] / 2 == pytest.approx(190 + EYES.real, abs=6)
    assert other[0] + other[2] / 2 == pytest.approx(0.8 * EYES.real, abs=6)
    assert sitting(Portrait("us.png", crop=other)).warnings == ()


def test_a_crop_fills_the_oval_and_the_rest_of_the_photo_is_left_behind(folder):
    pixels = np.full((2000, 3000, 3), (200, 0, 0), np.uint8)
    pixels[:1400, :1200] = BLUE
    pixels[200:1140, 200:960] = GREEN
    Image.fromarray(pixels).save("big.bmp")
    portrait = Portrait("big.bmp", crop=(200, 200, 760, 940))
    shown = painted(portrait)
    assert (shown[..., 3] == 255).all() and shown[..., 0].max() < 10
    rows, columns = np.nonzero(shown[..., 1] > 100)
    assert (columns.min(), rows.min(), columns.max(), rows.max()) == pytest.approx((19, 21, 170, 208), abs=1)
    assert len(pickle.dumps(Deck.standard(courts={"QH": portrait}))) < 800_000


def test_without_a_face_a_cut_out_is_shown_whole_on_an_opaque_ground(folder):
    pixels = np.zeros((200, 300, 4), np.uint8)
    pixels[20:80, 200:290] = (*BLUE, 255)
    Image.fromarray(pixels).save("toy.png")
    shown, found = painted(Portrait("toy.png")), sitting(Portrait("toy.png"))
    rows, columns = np.nonzero(shown[..., 0] < 100)
    assert (shown[..., 3] == 255).all() and np.ptp(columns) > 110
    assert np.hypot((columns - 95) / 76, (rows - 115) / 94).max() < 1.03
    assert found.sitter.skin is None
    assert '--court-crop "queen of hearts=X,Y,W,H"' in found.warnings[0]


def test_a_colour_profile_is_applied_and_a_small_photo_warns(folder):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    Image.new("RGB", (300, 300), (200, 0, 0)).save("odd.png", icc_profile=swapped)
    portrait = Portrait("odd.png", crop=(0, 0, 38, 47))
    assert painted(portrait)[100, 100, :3] == pytest.approx(BLUE, abs=3)
    assert sitting(portrait).warnings == (
        "odd.png is too small to print sharply (about 75 dpi). Use a larger one.",
    )


@pytest.mark.parametrize("written", ["Queen of Hearts", "queen_of_hearts", "QH", "q♥", "Q ❤️", "hearts-queen"])
def test_card_names_are_forgiving(written):
    assert parse_court(written) == ("queen", "hearts")


@pytest.mark.parametrize(
    ("name", "place", "person"),
    [
        *((name, "", "") for name in ("GOPR0012", "DJI_0012", "_MG_1234", "FB_IMG_1555", "received_123456")),
        *((name, "", "") for name in ("images (3)", "IMG-20190704-WA0001", "2019-07-04 10.30.00")),
        *((name, "queen", "Mum") for name in ("Mum - Copy (2)", "Copy of Mum", "Mum-edited", "Mum.HEIC")),
        *((name, "queen", "Mum") for name in ("2019-07-04 Mum", "Mum_20190704", "Mum 4.7.19")),
        *((name, "", name) for name in ("JC Smith", "J.D. Jones", "Smith KC", "KC-Lee")),
        *((name, "Jack of clubs", "Smith") for name in ("JC - Smith", "Smith - JC", "J♣ Smith")),
        ("SAM 2019", "", "SAM"),
        ("Great%20Grandma", "queen", "Great Grandma"),
        ("Mum's dad", "king", "Mum's dad"),
        ("Joker - Rex", "joker", "Rex"),
        ("King Charles", "king", "King Charles"),
        ("01_king_of_spades_Dad", "King of spades", "Dad"),
        ("Thomas is the king of clubs", "King of clubs", "Thomas"),
        ("Queen of hearts copy", "Queen of hearts", ""),
    ],
)
def test_a_ribbon_gets_only_the_person_in_a_files_name(name, place, person):
    label = parse_photo_name(Path(f"{name}.jpg"))
    assert (label.card.name if label.card else label.rank, label.person) == (place, person)


def test_a_folder_seats_by_card_then_by_title_then_in_order(folder):
    names = ["Queen of Hearts - Mary-Jo.JPG", "Zoë (JC).png", "red_joker.png", "KS 2.png", "Mum 2.png"]
    for name in [*names, "IMG_4041.png", "Ann.png", "Jack.png", "Imogen.png"]:
        plain(f"us/{name}")
    assert seats("us") == {
        "queen of hearts": ("Queen of Hearts - Mary-Jo.JPG", "Mary-Jo"),
        "jack of clubs": ("Zoë (JC).png", "Zoë"),
        "red joker": ("red_joker.png", ""),
        "king of spades": ("KS 2.png", ""),
        "queen of spades": ("Mum 2.png", "Mum"),
        "jack of spades": ("Jack.png", "Jack"),
        "king of hearts": ("Ann.png", "Ann"),
        "king of diamonds": ("IMG_4041.png", ""),
        "king of clubs": ("Imogen.png", "Imogen"),
    }
    assert "Ann.png is the king of hearts" in assign_courts("us").notes[0]
    moved = seats("us", {parse_court("black joker"): "us/Ann.png"})
    assert (len(moved), moved["black joker"]) == (9, ("Ann.png", "Ann"))


@pytest.mark.parametrize(
    ("names", "words"),
    [
        (["QH.png", "queen of hearts.jpg"], "both for the queen of hearts"),
        (["ace_of_spades.png"], "shows no person"),
        (["quen of harts - Mum.png"], "Did you mean 'queen of hearts'"),
        ([f"{number}.png" for number in range(15)], "15 photos for 14"),
    ],
)
def test_a_folder_that_cannot_be_seated_is_refused(folder, names, words):
    for name in names:
        plain(f"us/{name}")
    with pytest.raises(PixeltoolsError, match=words):
        Deck.standard(courts="us")


@pytest.mark.parametrize(
    ("flags", "words", "status"),
    [
        (["--court", "a.png"], "needs a card and a value", 2),
        (["--court", "7H=a.png"], "shows no person", 2),
        (["--court", "quen of harts=a.png"], "Did you mean 'queen of hearts'", 2),
        (["--court", "QH=a.png", "--court", "Q♥=a.png"], "given twice", 2),
        (["--court", "QH=a.pgn"], "Did you mean 'a.png'", 1),
        (["--court", "QH=a.png", "--court-crop", "QH=10,0,11,20"], "which is 20×20", 1),
        (["--court-crop", "QH=0,0,10,10"], "no photo", 1),
        (["--court-name", "QH=" + "m" * 21], "at most 20", 1),
        (["--court-name", "QH=\U0010fffd"], "font", 1),
        (["--courts", ""], "is empty", 1),
        (["--courts", "a.png"], "not a folder", 1),
        (["--court", "QH=a.png", "--layout", "party"], "does not go with --layout", 2),
        (["--court-name", "QH=Mum", "--format", "retro"], "retro", 2),
    ],
)
def test_bad_flags_are_refused_before_drawing(refused, flags, words, status):
    plain("a.png")
    assert words in refused("deck out", *flags, status=status)
    assert not Path("out").exists()


def test_no_card_replaces_a_photo(refused):
    before = Path(plain("us/queen_of_hearts.png")).read_bytes()
    assert "replace your pictures" in refused("deck us --courts us", status=2)
    assert "overwrite the input" in refused(
        "deck us --court KS=us/queen_of_hearts.png --court-crop KS=0,0,20,20", status=2
    )
    assert Path("us/queen_of_hearts.png").read_bytes() == before


def test_the_command_shows_the_photo_both_ways_up_on_its_card_alone(cli):
    name = plain("a=b, @c.png")
    flags = [
        "--court",
        f"Queen of Hearts={name}",
        "--court",
        f"red joker={name}",
        "--only",
        "queen*,red joker",
    ]
    assert cli("deck out --width 150", *flags).status == 0
    green = {}
    for card in json.loads(Path("out/deck.json").read_text())["cards"]:
        pixels = np.asarray(Image.open(f"out/{card['file']}"))[..., :3]
        green[card["name"]] = [half.sum() for half in np.array_split((pixels == GREEN).all(axis=2), 2)]
    assert min(green["Queen of hearts"]) > 200 and sum(green["Red joker"]) > 200
    assert green["Queen of spades"] == [0, 0]


def test_a_name_alone_changes_its_card():
    named = Deck.standard(courts={"KS": Portrait(name="Dad")})
    assert not np.array_equal(
        named["king of spades"].render(270), Deck.standard()["king of spades"].render(270)
    )
