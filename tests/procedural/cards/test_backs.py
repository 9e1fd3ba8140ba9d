"""A back for each card, in every export; flashcards; finished cards; print services."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import measure

import procedural
from pixeltools import Picture, PixeltoolsError, load, rect, save
from procedural import Card, Deck
from procedural.cards.sizes import parse_size
from tests.locations import FIXTURES
from tests.viewers import pdfium

pytestmark = pytest.mark.usefixtures("folder")
FIXTURE = FIXTURES / "deck-1-backs"


def numbered(count, size=(750, 1050)):
    """A front is (200, 10 n, 0), and its back (0, 10 n, 200), with a black band at its top."""

    def card(number):
        back = Picture(*size, (0, 10 * number, 200)).fill(rect(100, 80, size[0] - 200, 120), "black")
        return Card(f"c{number}", Picture(*size, (200, 10 * number, 0)), back=back)

    return Deck(map(card, range(count)), Picture(*size, "gray"))


def middle(pixels):
    return tuple(pixels[len(pixels) // 2, pixels.shape[1] // 2, :3].tolist())


def noise(width, height, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), np.uint8)


@pytest.mark.parametrize("duplex", ["long", "short", "fold"])
@pytest.mark.parametrize(
    ("size", "paper", "bleed", "is_portrait"),
    [
        ("poker", "a4", None, True),
        ("poker", "a4", "tgc", False),
        ("a7", "a4", "tgc", False),
        ("a8", "legal", None, True),
    ],
)
def test_each_back_lies_behind_its_own_front(size, paper, bleed, is_portrait, duplex):
    procedural.export_pdf(
        numbered(11, parse_size(size)), "out.pdf", paper=paper, duplex=duplex, bleed=bleed, dpi=30
    )
    seen = []
    for sheet in range(9):
        if len(seen) == 11:
            break
        front = pdfium("out.pdf", 1, sheet if duplex == "fold" else 2 * sheet)
        assert duplex == "fold" or (front.shape[0] > front.shape[1]) == is_portrait
        behind = front if duplex == "fold" else pdfium("out.pdf", 1, 2 * sheet + 1)
        # Turn the sheet over as the printer or the fold would, and look through it.
        about_upright = duplex == "fold" or (duplex == "long") == is_portrait
        behind = behind[:, ::-1] if about_upright else behind[::-1]
        for number in range(11):
            for card in measure.regionprops((front == (200, 10 * number, 0)).all(axis=2).astype(int)):
                top, left, bottom, right = card.bbox
                back = behind[top + 2 : bottom - 2, left + 2 : right - 2]
                assert (back[len(back) // 2 :] == (0, 10 * number, 200)).all()
                assert (
                    np.nonzero(back[..., 2] < 100)[0].mean() < len(back) / 3
                )  # Its top is at the front's top.
                seen.append(number)
    assert seen == list(range(11))


@pytest.mark.parametrize(
    ("paper", "mm"), [("a3", (297, 420)), ("tabloid", (279.4, 431.8)), ("legal", (215.9, 355.6))]
)
def test_papers(paper, mm, cli):
    cli(f"deck out.pdf --only ace* --dpi 20 --paper {paper}")
    assert sorted(pdfium("out.pdf", 25.4 / 72).shape[:2]) == pytest.approx(mm, abs=1)


def test_a_pdfs_table_of_objects_is_exact():
    procedural.export_pdf(numbered(2), "out.pdf", dpi=20)
    data = Path("out.pdf").read_bytes()
    table = data[int(data.split()[-2]) :].split(b"trailer")[0].splitlines()
    assert table[0] == b"xref" and len(table) - 2 == int(table[1].split()[1])
    assert all(
        data[int(line[:10]) :].startswith(b"%d 0 obj" % number) for number, line in enumerate(table[3:], 1)
    )


@pytest.mark.parametrize("export", ["png", "svg", "atlas"])
def test_backs_survive_an_export(export):
    getattr(procedural, f"export_{export}")(Deck.load(FIXTURE), "out", width=40)
    for deck in map(Deck.load, (FIXTURE, "out")):
        backs = [middle((card.back or deck.back).render(40)) for card in deck]
        assert backs == [(255, 255, 0), (0, 255, 0), (0, 255, 0), (0, 0, 255)]
        assert deck[1].back is deck[2].back


def test_the_manifest_keeps_what_older_readers_need():
    procedural.export_png(Deck.load(FIXTURE), "out", width=20)
    document = json.loads(Path("out/deck.json").read_text())
    assert (document["version"], document["back"]) == (1, "back.png")
    assert document["cards"][0] == {
        "name": "Cat",
        "file": "cat.png",
        "match": "Cat",
        "count": 2,
        "back": "cat_back.png",
    }
    assert [card.get("back") for card in document["cards"][1:]] == ["back_event.png", "back_event.png", None]


def test_tabletop_simulator_gets_a_sheet_of_backs():
    procedural.export_tts(numbered(5), "out", width=20)
    (sheet,) = json.loads(Path("out/tts_deck.json").read_text())["ObjectStates"][0]["CustomDeck"].values()
    assert sheet["UniqueBack"]
    assert not sheet["BackIsHidden"]
    faces, backs = (load(sheet[key].removeprefix("file://")) for key in ("FaceURL", "BackURL"))
    for number in range(5):
        row, column = divmod(number, sheet["NumWidth"])
        at = 28 * row + 14, 20 * column + 10
        assert (faces[at][:3].tolist(), backs[at][:3].tolist()) == (
            [200, 10 * number, 0],
            [0, 10 * number, 200],
        )


def test_a_back_must_be_a_card_of_the_same_size():
    with pytest.raises(PixeltoolsError, match="one size"):
        Deck([Card("a", Picture(750, 1050), back=Picture(9, 9))])
    with pytest.raises(PixeltoolsError, match="Card or a Picture"):
        Card("a", Picture(750, 1050), back="stars")


def test_print_services_are_told_the_quantities(cli):
    def names(kind, counts):
        Path("cards.csv").write_text(f"title,count\ncat,{counts[0]}\ndog,{counts[1]}")
        assert cli(f"deck {kind} --cards cards.csv --format {kind}").status == 0
        return sorted(path.name for path in Path(kind).iterdir())

    assert names("tgc", (3, 1)) == ["back[back].png", "cat[face,3].png", "dog[face,1].png"]
    assert names("tgc", (2, 1)) == ["back[back].png", "cat[face,2].png", "dog[face,1].png"]
    assert names("mpc", (2, 1)) == ["back.png", "front_001_cat.png", "front_002_cat.png", "front_003_dog.png"]
    assert names("mpc", (1, 1)) == ["back.png", "front_001_cat.png", "front_002_dog.png"]
    assert [Image.open(name).size for name in ("tgc/dog[face,1].png", "mpc/back.png")] == [
        (825, 1125),
        (822, 1122),
    ]
    procedural.export_mpc(numbered(2), "own", dpi=20)
    assert [middle(load(f"own/{side}_002_c1.png")) for side in ("front", "back")] == [
        (200, 10, 0),
        (0, 10, 200),
    ]


@pytest.mark.parametrize("service", ["tgc", "mpc"])
def test_an_order_is_read_back_as_it_is(service, refused):
    getattr(procedural, f"export_{service}")(Deck.load(FIXTURE), "order")
    deck = Deck.as_is("order")
    copies = [
        (card.name, middle((card.back or deck.back).render(20))) for card in deck for _ in range(card.count)
    ]
    assert copies == [
        *[("cat", (255, 255, 0))] * 2,
        ("dog", (0, 255, 0)),
        ("fox", (0, 255, 0)),
        ("owl", (0, 0, 255)),
    ]
    assert "some of its cards" in refused(f"deck order --format {service} --only ace*", status=2)


def test_a_flashcards_text_is_a_note_under_its_word():
    Path("words.csv").write_text("front,back,text\nhound,Hund,a noun\ncat,Katze,\n")
    Path("plain.csv").write_text("front,back\nhound,Hund\ncat,Katze\n")
    noted, plain = (Deck.custom(name, two_sided=True) for name in ("words.csv", "plain.csv"))
    assert np.array_equal(noted["cat"].render(300), plain["cat"].render(300))
    changed = (noted["hound"].render(300) != plain["hound"].render(300)).any(axis=(1, 2)).nonzero()[0]
    assert len(changed) and changed.min() > 280


def test_two_sided_puts_the_partner_on_the_reverse(refused):
    Path("words.csv").write_text("front,back\ndog,Hund\ncat,\n")
    apart, deck = (
        Deck.custom("words.csv", size="index"),
        Deck.custom("words.csv", size="index", two_sided=True),
    )
    assert [card.name for card in apart] == ["dog", "Hund", "cat"]
    assert [(card.name, card.back and card.back.name) for card in deck] == [("dog", "Hund"), ("cat", None)]
    assert np.array_equal(deck[0].back.render(100), apart[1].render(100))
    assert deck[0].render().shape == (900, 1500, 4)
    Path("list.txt").write_text("dog\ncat")
    assert "nothing for the reverse" in refused("deck out --cards list.txt --two-sided")


@pytest.mark.parametrize(
    ("pixels", "bleed", "size"),
    [
        ((750, 1050), None, "poker"),
        ((825, 1125), "tgc", "poker"),
        ((822, 1122), "mpc", "poker"),
        ((900, 1500), "tgc", "tarot"),
        ((825, 825), "tgc", "square"),
        ((1125, 825), "tgc", "3.5x2.5in"),
    ],
)
def test_finished_cards_are_taken_once_as_they_are(pixels, bleed, size):
    Path("cards").mkdir()
    images = {name: noise(*pixels, seed) for seed, name in enumerate(("b2", "b10", "b10_back", "Back"))}
    for name, image in images.items():
        Image.fromarray(image).save(f"cards/{name}.png", compress_level=0)
    deck = Deck.as_is("cards")
    assert ([(card.name, card.count) for card in deck], deck.size, deck.warnings) == (
        [("b2", 1), ("b10", 1)],
        parse_size(size),
        [],
    )
    for card, image in zip((*deck, deck[1].back, deck.back), images.values(), strict=True):
        assert np.array_equal(card.render(bleed=bleed)[..., :3], image)


def test_a_bleed_that_they_have_is_cut_off_and_odd_ones_are_named(cli):
    Path("cards").mkdir()
    save(image := noise(822, 1122), "cards/a.png")
    save(image, "cards/b.png")
    save(np.rot90(image, -1), "cards/turned.png")
    save(noise(900, 900), "cards/odd.png")
    result = cli("deck out --cards cards --as-is")
    assert "odd.png has another shape" in result.err and "3.0 mm of bleed" in result.err
    assert all(
        np.array_equal(load(f"out/{name}.png")[..., :3], image[36:-36, 36:-36]) for name in ("a", "turned")
    )
    assert "no bleed" in cli("deck out --cards cards --as-is --has-bleed none --size poker --dpi 20").err


@pytest.mark.parametrize("given", ["cards", "cards/deck.json", "cards --as-is"])
def test_an_edited_export_is_printed_again(given, cli):
    procedural.export_png(numbered(2), "cards", width=100)
    save(np.full((140, 100, 3), 9, np.uint8), "cards/c1.png")
    save(noise(100, 140), "cards/added.png")
    result = cli(f"deck out --width 100 --cards {given}")
    assert ("left out added.png" in result.err) == (given != "cards/deck.json")
    deck = Deck.load("out")
    assert [middle(side.render(100)) for card in deck for side in (card, card.back)] == [
        (200, 0, 0),
        (0, 0, 200),
        (9, 9, 9),
        (0, 10, 200),
    ]


def test_a_picture_back_gives_its_own_pixels_to_the_bleed_and_warns_if_small():
    save(wide := noise(950, 1050), "wide.png")
    deck = Deck.standard(back="wide.png")
    assert not deck.warnings
    assert np.array_equal(deck.back.render(bleed="0.1in")[30:-30, :, :3], wide[:, 70:-70])
    save(noise(300, 420), "small.png")
    assert (
        Deck.standard(back="small.png")
        .warnings[0]
        .startswith("small.png is too small to print sharply (about 120")
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--as-is", "Add --cards FOLDER"),
        ("--two-sided", "Add --cards FILE"),
        ("--layout party --two-sided", "does not go with --layout"),
        ("--cards . --has-bleed 3mm", "Add --as-is"),
        ("--watch", "a file of your own"),
        ("--new creture", "Did you mean 'creature'"),
    ],
)
def test_flags_that_do_not_fit(flags, cause, refused):
    assert cause in refused(f"deck out {flags}", status=2)


def test_an_order_with_own_backs_removes_the_one_back_of_an_earlier_order():
    procedural.export_mpc(Deck([Card("cat", Picture(750, 1050))]), "order", dpi=20)
    procedural.export_mpc(numbered(1), "order", dpi=20)
    assert {path.name for path in Path("order").iterdir()} == {"front_001_c0.png", "back_001_c0.png"}
    Path("order/back.png").write_text("Of no order.")
    procedural.export_mpc(numbered(1), "order", dpi=20)
    assert Path("order/back.png").exists()


def test_picture_flashcards_from_a_sheet_have_the_word_behind():
    Path("pictures").mkdir()
    save(np.full((900, 900, 3), (200, 30, 30), np.uint8), "pictures/dog.png")
    Path("words.csv").write_text("Word,Picture\ndog,pictures/dog.png")
    (card,), (right,) = Deck.custom("words.csv", two_sided=True), Deck.custom("pictures", two_sided=True)
    assert np.array_equal(card.render(100), right.render(100))
    assert np.array_equal(card.back.render(100), right.back.render(100))


def test_flashcards_with_points_say_how_to_be_plain():
    Path("quiz.csv").write_text("Question,Answer,Points\nH2O,water,2")
    assert "--column ignore=Points" in Deck.custom("quiz.csv", two_sided=True).warnings[0]
    assert not Deck.custom("quiz.csv", two_sided=True, columns={"ignore": "Points"}).warnings


@pytest.mark.parametrize(("other", "is_finished"), [("back", True), ("cat_back", True), ("dog_back", False)])
def test_a_folder_with_a_back_suggests_as_is(other, is_finished):
    Path("in").mkdir()
    for name in ("cat", other):
        save(np.zeros((900, 900, 3), np.uint8), f"in/{name}.png")
    assert any("--as-is" in warning for warning in Deck.custom("in").warnings) == is_finished


def test_guides_are_kept_out_of_an_order(refused):
    assert "--guides" in refused("deck order --format mpc --guides", status=2)


def test_a_column_may_be_named_by_a_usual_heading():
    Path("spells.csv").write_text("Name,Mana\nBolt,3\n")
    by_heading, by_kind, without = (
        Deck.custom("spells.csv", columns={kind: "Mana"})[0].render(100)
        for kind in ("cost", "corner", "ignore")
    )
    assert np.array_equal(by_heading, by_kind) and not np.array_equal(by_kind, without)
