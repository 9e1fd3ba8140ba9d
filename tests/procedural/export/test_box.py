import os
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pypdfium2.raw as raw
import pytest
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage
from skimage import data

from pixeltools import Picture, PixeltoolsError, rect
from procedural import Card, Deck, Portrait, export_box
from tests.procedural.export.folding import MM, faces_of, prints_in, walls_of
from tests.viewers import pdfium

pytestmark = pytest.mark.usefixtures("folder")
BOARD = 0.3
POKER, TAROT, INDEX = (63.5, 88.9), (69.85, 120.65), (127, 76.2)
PAPERS = {"a4": (210, 297), "a3": (297, 420), "letter": (215.9, 279.4)}
NAVY, RED = (0, 0, 96), (255, 0, 0)


def plain_deck(size=POKER, count=54):
    """Its back is navy, with a red mark at the top left."""
    width, height = (side * 300 / 25.4 for side in size)
    back = Picture(width, height, NAVY).fill(rect(width / 10, height / 10, width / 8, height / 8), RED)
    return Deck([Card("One", Picture(width, height, "lime"), count=count)], back)


@pytest.fixture(
    scope="module",
    params=[
        (POKER, 54, 0.32, "a4", 1),
        (POKER, 54, 0.32, "letter", 1),
        (POKER, 1, 0.32, "a4", 1),
        (POKER, 200, 0.32, "a4", 2),
        (TAROT, 78, 0.32, "a4", 2),
        (TAROT, 78, 0.32, "a3", 1),
        (INDEX, 60, 0.25, "letter", 2),
        ((25, 25), 150, 0.32, "a4", 1),
    ],
    ids=str,
)
def case(request, tmp_path_factory):
    size, count, thickness, paper, pieces = request.param
    path = tmp_path_factory.mktemp("box") / "box.pdf"
    export_box(plain_deck(size, count), path, paper=paper, thickness=thickness, title="")
    prints = prints_in(path)
    assert len(prints) == pieces
    return (*size, count * thickness), paper, prints, walls_of(prints)


def test_the_folded_box_holds_the_stack_with_a_little_play(case):
    (width, height, stack), _, prints, (left, front, right, rear) = case
    assert front.area.width == pytest.approx(rear.area.width, abs=0.01)
    assert left.area.width == pytest.approx(right.area.width, abs=0.01)
    assert np.ptp([wall.area.height for wall in (left, front, right, rear)]) < 0.01
    # Half of each wall lies inside its fold. Then come the glue tabs, the dust flaps and the two tucks.
    assert 1.49 <= front.area.width - (1 + len(prints)) * BOARD - width <= 2
    assert 1.49 <= front.area.height - 3 * BOARD - height <= 2
    depth = left.area.width - 3 * BOARD
    assert stack + 1 <= depth <= max(1.03 * stack + 1.1, 7.01)
    assert depth >= 6.99


@pytest.mark.parametrize("way", [-1, 1], ids=["top", "bottom"])
def test_each_end_closes_and_locks(case, way):
    *_, (left, front, right, rear) = case
    facing, hinge = sorted((front, rear), key=lambda wall: wall.reach(way))
    width, depth, lid = front.area.width, left.area.width, hinge.lid(way)
    assert facing.reach(way) < 0.01
    assert hinge.flap_at(way, lid / 2) == pytest.approx([0, width], abs=0.01)
    assert depth - 2 * BOARD <= lid <= depth - BOARD + 0.01

    tuck = hinge.reach(way) - lid
    assert 8 <= tuck < front.area.height / 2
    assert tuck > 4 - facing.reach(way), "the thumb notch shows only the tuck"
    start, end = hinge.flap_at(way, lid + 1)
    assert 1.5 * BOARD < start < 1 and 1.5 * BOARD < width - end < 1, "it clears a glue tab, and stays snug"
    assert np.ptp(hinge.flap_at(way, lid + tuck - 0.5)) < end - start - 4, "its corners are round"

    fold = hinge.beyond(way, lid)
    slits = [slit for slit in hinge.sheet.slits if abs(slit[:, 1] - fold).max() < 1]
    assert len(slits) == 2
    assert all(BOARD <= (way * (slit[:, 1] - fold)).max() <= 2 * BOARD for slit in slits)
    slit = min(one[:, 0].max() for one in slits) - hinge.area.left
    assert 3 <= slit <= width / 4

    assert left.reach(way) + right.reach(way) < width - 1, "the dust flaps do not meet"
    for side, front_edge in ((left, 1), (right, 0)):
        assert side.reach(way) >= 8
        at_tuck = front_edge if facing is front else 1 - front_edge
        for distance in np.linspace(0.05, side.reach(way) - 0.05, 12):
            assert (abs(side.flap_at(way, distance) - [0, depth]) >= BOARD - 0.01).all()
        gaps = abs(side.flap_at(way, slit / 2) - [0, depth])
        assert gaps[at_tuck] < 1.5 * BOARD < gaps[1 - at_tuck], "its shoulder is on the side of the slit"


def test_there_is_a_thumb_notch_and_each_glue_tab_tapers_within_a_side(case):
    *_, prints, (left, front, _, rear) = case
    assert min(front.reach(-1), rear.reach(-1)) < -3
    for sheet in prints:
        fold, edge = sheet.upright_folds[-1], sheet.outline[:, 0].max()
        assert 6 <= edge - fold <= left.area.width - 0.9
        assert 0.7 * left.area.height < np.ptp(sheet.spans_at(x=edge - 0.01)) < left.area.height - 3


def test_each_piece_is_centred_and_its_marks_are_off_the_box_and_printable(case):
    _, paper, prints, _ = case
    for sheet in prints:
        assert sorted(sheet.size) == pytest.approx(PAPERS[paper], abs=0.01)
        assert sheet.outline.min(axis=0) + sheet.outline.max(axis=0) == pytest.approx(sheet.size, abs=0.01)
        assert (sheet.outline[0] == sheet.outline[-1]).all()
        points = np.concatenate([np.linspace(*mark, 9) for mark in sheet.marks])
        assert not sheet.holds(points).any()
        assert (points > 4.99).all() and (points < np.array(sheet.size) - 4.99).all()
        assert min(np.ptp(mark, axis=0).max() for mark in sheet.marks) > 2


def test_art_bleeds_past_the_cuts_and_leaves_the_glue_tab_bare():
    export_box(plain_deck(), "box.pdf")
    (sheet,), fine = prints_in("box.pdf"), 4
    inside = sheet.mask(fine)
    pixels = pdfium("box.pdf", fine / MM)[: inside.shape[0], : inside.shape[1]].astype(int)
    distance = ndimage.distance_transform_edt(~inside) / fine
    y, x = np.indices(inside.shape) / fine
    fold, wall = sheet.upright_folds[-1], walls_of([sheet])[0].area
    by_tab = (x > fold + 1.4) & (y > wall.top - 3.5) & (y < wall.bottom + 3.5)
    is_navy = abs(pixels - NAVY).max(axis=2) < 20
    assert is_navy[(distance > 0.7) & (distance < 2.5) & ~(by_tab | (abs(x - fold - 1) < 0.5))].all()
    assert not is_navy[distance > 3.5].any()
    on_tab = pixels[ndimage.binary_erosion(inside, iterations=2) & by_tab]
    assert (np.ptp(on_tab, axis=1) < 3).all()
    assert 0.003 < (on_tab[:, 0] < 200).mean() < 0.05, "nothing but its label"


def test_the_scale_check_is_two_inches_long():
    export_box(plain_deck(), "box.pdf")
    (sheet,), fine = prints_in("box.pdf"), 8
    below = pdfium("box.pdf", fine / MM)[int((sheet.outline[:, 1].max() + 10) * fine) :, :, 0] < 200
    lengths = [across.stop - across.start for _, across in ndimage.find_objects(ndimage.label(below)[0])]
    assert max(lengths) / fine == pytest.approx(50.8, abs=0.4)


def quarter_turns_of_letter(face):
    """How a large pale L is turned, clockwise."""
    labels, _ = ndimage.label(np.asarray(face).min(axis=2) > 225)
    largest = np.bincount(labels[labels > 0]).argmax()
    ink = labels[ndimage.find_objects(labels)[largest - 1]] == largest
    image = Image.new("L", (200, 200))
    ImageDraw.Draw(image).text((20, 0), "L", 255, ImageFont.load_default(150), stroke_width=5)
    model, seen = (
        image.crop(image.getbbox()).resize((16, 16)),
        Image.fromarray(ink * np.uint8(255)).resize((16, 16)),
    )
    return np.argmin([abs(np.asarray(model.rotate(-90 * n), int) - np.asarray(seen)).sum() for n in range(4)])


@pytest.mark.parametrize(
    ("count", "title", "spine_turns"), [(54, "L", 0), (54, "L . . . . .", 1), (200, "L . . . . .", 0)]
)
def test_every_face_is_the_right_way_up_on_the_folded_box(count, title, spine_turns):
    export_box(plain_deck(count=count), "box.pdf", title=title)
    faces = faces_of("box.pdf", 4)
    turns = {name: quarter_turns_of_letter(face) for name, face in faces.items() if name != "rear"}
    assert turns == {"front": 0, "top": 0, "bottom": 0, "left": spine_turns, "right": spine_turns}
    rear = np.asarray(faces["rear"])
    place = (
        np.argwhere(ndimage.binary_erosion((rear == RED).all(axis=2), iterations=3)).mean(axis=0)
        / rear.shape[:2]
    )
    assert (place < 0.3).all(), "the mark is at the top left"
    assert (np.asarray(faces["front"]) == (0, 255, 0)).all(axis=2).mean() > 0.2, "it shows the deck's card"


def images_in(path):
    return sum(len(list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))) for page in pypdfium2.PdfDocument(path))


def usual_color(face):
    return tuple(np.median(np.asarray(face)[:, 2:4].reshape(-1, 3), axis=0))


def test_the_command_writes_curves_in_the_backs_colour(cli):
    status, _, _ = cli(
        "deck box.pdf --format box --back lattice --back-color #204060 --paper letter --thickness 0.3mm"
    )
    assert status == 0 and not images_in("box.pdf")
    assert {usual_color(face) for face in faces_of("box.pdf", 3).values()} == {(0x20, 0x40, 0x60)}
    deck = Deck.standard(back="lattice", back_color="#204060")
    export_box(deck, "again.pdf", paper="Letter", thickness=0.3, title="Playing cards")
    assert Path("again.pdf").read_bytes() == Path("box.pdf").read_bytes()


def test_a_photo_back_is_an_image_and_gives_its_colour():
    Image.fromarray(data.chelsea()).save("cat.png")
    export_box(plain_deck().with_back("cat.png"), "box.pdf")
    red, green, blue = usual_color(faces_of("box.pdf", 3)["front"])
    assert images_in("box.pdf") and red > green > blue and green > red / 2


def test_the_title_is_the_backs_text_or_else_the_count():
    Path("words.txt").write_text("cat\ndog\n")
    for deck, title in ((Deck.custom("words.txt", back_text="Zoo"), "Zoo"), (plain_deck(count=7), "7 cards")):
        export_box(deck, "default.pdf")
        export_box(deck, "given.pdf", title=title)
        assert Path("default.pdf").read_bytes() == Path("given.pdf").read_bytes()


def test_the_fan_shows_a_photo_court_whichever_card_it_is():
    Image.new("RGB", (200, 250), "magenta").save("me.png")
    export_box(Deck.standard(courts={"JD": Portrait("me.png", crop=(0, 0, 200, 250))}), "box.pdf", title="")
    page = np.asarray(pypdfium2.PdfDocument("box.pdf")[0].render(1).to_pil().convert("RGB"))
    is_magenta = np.abs(page.astype(int) - (255, 0, 255)).max(axis=2) < 40
    assert ndimage.label(is_magenta)[1] == 2  # one face each way up


def test_notes_get_a_page_of_their_own_beside_a_piece_that_fills_the_paper():
    export_box(plain_deck((150, 200), 54), "box.pdf", title="")
    assert (len(prints_in("box.pdf")), len(pypdfium2.PdfDocument("box.pdf"))) == (2, 3)
    assert (pdfium("box.pdf", 1, page=2) < 128).any()


def test_a_refusal_names_ways_out_that_work():
    with pytest.raises(PixeltoolsError, match=r"Use a3 paper, or at most (\d+) cards\.$") as refusal:
        export_box(plain_deck(count=400), "box.pdf")
    most = int(re.findall(r"\d+", str(refusal.value))[-1])
    with pytest.raises(PixeltoolsError):
        export_box(plain_deck(count=most + 1), "box.pdf")
    assert not os.listdir()
    export_box(plain_deck(count=most), "box.pdf", title="")
    export_box(plain_deck(count=400), "box.pdf", paper="a3", title="")


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ((300, 300), {}, "Use a smaller size"),
        (POKER, {"thickness": 17}, "that of one card"),
        (POKER, {"thickness": float("nan")}, "that of one card"),
        (POKER, {"thickness": "0.3"}, "that of one card"),
        (POKER, {"paper": "a5"}, "not 'a5'"),
        (POKER, {"title": "long " * 20}, "at most 60"),
        (POKER, {"title": 7}, "is text"),
    ],
)
def test_bad_input_is_refused_in_a_line(size, options, words):
    with pytest.raises(PixeltoolsError, match=words):
        export_box(plain_deck(size), "box.pdf", **options)
    assert not os.listdir()


def test_an_input_is_never_replaced():
    deck = plain_deck()
    Path("mine.pdf").write_text("mine")
    deck.sources.add(Path("mine.pdf").absolute())
    with pytest.raises(PixeltoolsError):
        export_box(deck, "mine.pdf")
    assert Path("mine.pdf").read_text() == "mine"
