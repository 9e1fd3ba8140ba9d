import errno
import json
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from skimage import measure

import procedural
from pixeltools import Picture, PixeltoolsError, rect
from procedural import Card, Deck, SpriteSheet
from tests.locations import FIXTURES
from tests.scenes import read

pytestmark = pytest.mark.usefixtures("folder")
PX_A_MM = 4


def plain_deck(count):
    """Each face is one colour that gives its number. The back is blue, with a black band at its top."""
    back = Picture(750, 1050, "blue").fill(rect(100, 100, 550, 100), "black")
    return Deck([Card(f"c{n}", Picture(750, 1050, (200, 3 * n, 0))) for n in range(count)], back)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_the_default_command(cli):
    assert cli("deck out") == (0, "", "Wrote 54 cards to out.\n")
    manifest = json.loads(Path("out/deck.json").read_text())
    assert manifest["cards"][22] == {
        "name": "10 of hearts",
        "file": "10_of_hearts.png",
        "match": "red 10",
        "count": 1,
    }
    assert set(os.listdir("out")) == {card["file"] for card in manifest["cards"]} | {
        "back.png",
        "preview.png",
        "deck.json",
    }
    with Image.open("out/red_joker.png") as image:
        assert (image.size, round(image.info["dpi"][0]), image.getpixel((0, 0))[3]) == ((750, 1050), 300, 0)
    procedural.export_png(Deck.standard(), "again")
    assert contents("again") == contents("out")


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("deck", "where the deck goes", 2),
        ("deck out --size pokr", "Did you mean 'poker'", 2),
        ("deck out --paper a4", "does not apply", 2),
        ("deck out --width 90 --dpi 90", "Give one", 2),
        ("deck out --theme midnite", "Did you mean 'midnight'", 1),
        ("deck out --back star", "Did you mean 'stars'", 1),
        ("deck out --dpi 9000", "10,000 pixels", 1),
        ("deck out.pdf --size 250x290mm", "does not fit", 1),
    ],
)
def test_refusals_write_nothing(refused, line, words, status):
    assert words in refused(line, status=status)
    assert os.listdir() == []


def test_list_and_a_faint_theme(cli):
    assert all(word in cli("deck --list").out for word in ("four-color", "guilloche", "tarot"))
    Path("faint.toml").write_text(
        cli("deck --print-theme").out.replace('hearts = "#c22f36"', 'hearts = "pink"')
    )
    assert "warning: hearts have poor contrast" in cli("deck out --theme faint.toml --width 20").err


def test_a_failure_leaves_the_earlier_deck_and_other_files():
    procedural.export_png(plain_deck(3), "out", width=30)
    Path("out/notes.txt").write_text("mine")
    before = contents("out")
    broken = Card("c9", Picture(750, 1050, lambda x, y: "no colour"))
    with pytest.raises(PixeltoolsError):
        procedural.export_png(Deck([*plain_deck(3), broken]), "out", width=40)
    assert contents("out") == before
    procedural.export_png(plain_deck(1), "out", width=40)
    assert set(os.listdir("out")) == set(before) - {"c1.png", "c2.png"}


def test_names_become_distinct_files_inside_the_folder():
    names = ["Cat", "cat", "../../evil", "back", "NUL", "?", "x" * 500, "Café"]
    procedural.export_png(Deck(Card(name, Picture(750, 1050)) for name in names), "out", width=20)
    assert os.listdir() == ["out"]
    assert len(os.listdir("out")) == len(names) + 3
    assert [card.name for card in Deck.load("out")] == names


@pytest.mark.parametrize("options", [{}, {"bleed": "mpc"}])
@pytest.mark.parametrize("export", [procedural.export_png, procedural.export_atlas])
def test_a_deck_loads_as_it_was_exported(export, options):
    deck = Deck(Deck.standard().cards[10:13], Deck.standard().back)
    export(deck, "out", **options)
    loaded = Deck.load("out")
    assert [(card.name, card.match) for card in loaded] == [(card.name, card.match) for card in deck]
    assert np.abs(loaded[2].render().astype(int) - deck[2].render()).mean() < 0.1


def test_a_version_1_deck():
    deck = Deck.load(FIXTURES / "deck-1")
    assert [(card.name, card.match, card.count) for card in deck] == [("Red", "warm", 2), ("Gold", "warm", 1)]
    assert deck["Gold"].render(50)[35, 25].tolist() == [255, 215, 0, 255]
    assert deck.size == pytest.approx((750, 1050))


def test_each_atlas_cell_equals_its_single_render():
    deck = Deck.standard()
    procedural.export_atlas(deck, "out", width=500)
    first = json.loads(Path("out/atlas.json").read_text())
    sheets = [
        first,
        *(json.loads(Path("out", name).read_text()) for name in first["meta"]["related_multi_packs"]),
    ]
    assert (len(sheets), sum(len(sheet["frames"]) for sheet in sheets)) == (2, 55)
    for_phaser = {
        (one["image"], frame.pop("filename")): frame for one in first["textures"] for frame in one["frames"]
    }
    assert for_phaser == {
        (sheet["meta"]["image"], name): frame for sheet in sheets for name, frame in sheet["frames"].items()
    }
    for sheet in sheets:
        pixels = read(f"out/{sheet['meta']['image']}", "RGBA")
        assert pixels.shape[1::-1] == tuple(sheet["meta"]["size"].values())
        assert max(pixels.shape) <= 4096
        for name, entry in sheet["frames"].items():
            x, y, w, h = entry["frame"].values()
            assert np.array_equal(
                pixels[y : y + h, x : x + w], (deck.back if name == "back" else deck[name]).render(500)
            )


@pytest.mark.parametrize(("count", "sheets"), [(3, 1), (69, 1), (70, 2)])
def test_tabletop_simulator(count, sheets):
    procedural.export_tts(plain_deck(count), "out", width=40)
    (pile,) = json.loads(Path("out/tts_deck.json").read_text())["ObjectStates"]
    assert len(pile["CustomDeck"]) == sheets
    assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
    for number, card in enumerate(pile["ContainedObjects"]):
        sheet, slot = divmod(card["CardID"], 100)
        layout, pixels = pile["CustomDeck"][str(sheet)], read(f"out/tts_sheet_{sheet}.png")
        assert pixels.shape[:2] == (56 * layout["NumHeight"], 40 * layout["NumWidth"])
        centres = pixels[28::56, 20::40].reshape(-1, 3).tolist()
        assert (centres[slot], centres[-1]) == ([200, 3 * number, 0], [0, 0, 255])


def test_tabletop_simulator_gets_raw_paths(folder):
    procedural.export_tts(plain_deck(2), "my café", width=40)
    (pile,) = json.loads(Path("my café/tts_deck.json").read_bytes())["ObjectStates"]
    assert pile["CustomDeck"]["1"]["BackURL"] == f"file://{folder.resolve()}/my café/tts_back.png"


def test_every_cut_has_a_mark_that_prints():
    procedural.export_pdf(
        Deck(Card(f"c{n}", Picture(750, 1050)) for n in range(9)), "out.pdf", paper="letter"
    )
    is_ink = pages("out.pdf")[0].max(axis=2) < 200
    margin = round(6.35 * PX_A_MM)
    printed = is_ink[margin:-margin, margin:-margin]
    for column in range(4):
        x = round((215.9 / 2 + (column - 1.5) * 63.5) * PX_A_MM) - margin
        assert printed[:, x - 1 : x + 2].any(axis=1).sum() >= 6 * PX_A_MM


@pytest.mark.parametrize(("bleed", "millimetres"), [(None, 0), ("tgc", 3.175), ("2mm", 2)])
@pytest.mark.parametrize("vector", [False, True])
def test_cut_marks_line_up_with_each_cards_trim(bleed, millimetres, vector):
    procedural.export_pdf(plain_deck(4), "out.pdf", bleed=bleed, dpi=60, vector=vector)
    page = pages("out.pdf")[0]
    cards = [measure.regionprops(face(page, number).astype(int))[0].bbox for number in range(4)]
    top, left = np.min(cards, axis=0)[:2]
    is_ink, inset = page.max(axis=2) < 200, millimetres * PX_A_MM
    beside = round(3 * PX_A_MM)  # From the cards, which is past the corners' crosses.
    rows, columns = (np.flatnonzero(line) + 0.5 for line in (is_ink[:, left - beside], is_ink[top - beside]))
    for top, left, bottom, right in cards:
        for marks, start, end in ((rows, top, bottom), (columns, left, right)):
            over_the_card = marks[(marks > start - 2) & (marks < end + 2)]
            gaps = np.abs(over_the_card[:, None] - [start + inset, end - inset])
            assert gaps.min(axis=0).max() < 2, "a cut has no mark"
            assert gaps.min(axis=1).max() < 2, "a mark is on no cut"


def pages(path):
    return [
        page.render(scale=PX_A_MM * 25.4 / 72).to_numpy()[..., 2::-1] for page in pypdfium2.PdfDocument(path)
    ]


def face(page, number):
    return (page == (200, 3 * number, 0)).all(axis=2)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("bleed", [None, "tgc"])
@pytest.mark.parametrize("duplex", ["long", "short", "fold"])
def test_pdf_cards_are_true_size_with_a_back_behind_each(paper, bleed, duplex):
    count = 2 if duplex == "fold" else 4
    procedural.export_pdf(plain_deck(count), "out.pdf", paper=paper, duplex=duplex, bleed=bleed, dpi=60)
    front, *rest = pages("out.pdf")
    assert sorted(front.shape[:2]) == pytest.approx(
        np.multiply({"a4": (210, 297), "letter": (215.9, 279.4)}[paper], PX_A_MM), abs=1
    )
    # Turn the sheet over as the printer or the fold would, and look through it.
    about_upright = duplex == "fold" or (duplex == "long") == (front.shape[0] > front.shape[1])
    behind = front[:, ::-1] if duplex == "fold" else rest[0][:, ::-1] if about_upright else rest[0][::-1]
    for number in range(count):
        (card,) = measure.regionprops(face(front, number).astype(int))
        top, left, bottom, right = card.bbox
        assert (right - left, bottom - top) == pytest.approx(
            np.add((63.5, 88.9), 6.35 * bool(bleed)) * PX_A_MM, abs=2
        )
        back = behind[top + 2 : bottom - 2, left + 2 : right - 2]
        assert not back[..., 0].any()
        assert np.nonzero(back[..., 2] < 100)[0].mean() < len(back) / 3  # Its top is at the front's top.
    area = sum(face(front, number).sum() for number in range(count))
    assert (
        (behind[..., 2] > 100) & (behind[..., 0] == 0) | (behind == 0).all(axis=2)
    ).sum() == pytest.approx(area, rel=0.02)


def test_pdf_offset_moves_only_the_backs_and_counts_repeat_cards():
    deck = Deck([Card("a", plain_deck(1)[0].face, count=10)], plain_deck(1).back)
    for name, options in (("plain", {}), ("moved", {"back_offset": (2, -1)}), ("fronts", {"duplex": "none"})):
        procedural.export_pdf(deck, f"{name}.pdf", dpi=60, **options)
    plain, moved = pages("plain.pdf"), pages("moved.pdf")
    assert (len(plain), len(pages("fronts.pdf"))) == (4, 2)
    assert np.array_equal(plain[0], moved[0])
    shift = np.subtract(*(np.argwhere(one[1][..., 0] == 0).mean(axis=0) for one in (moved, plain)))
    assert shift / PX_A_MM == pytest.approx((-1, 2), abs=0.2)


def test_the_retro_sheet_has_the_usual_layout(cli):
    cli("deck out --format retro")
    assert read("out/retro_cards.png").shape[:2] == (169, 169)
    sheet = SpriteSheet("out/retro_cards.png", 16, 16)
    assert not sheet.sprite(1).any()
    assert len({sheet.sprite(number).tobytes() for number in range(1, 75)}) == 74
    assert [sheet.sprite(number)[8, 8, :3].argmax() for number in (3, 5, 7)] == [0, 2, 1]
    for number in range(21, 73):
        sprite = sheet.sprite(number)
        assert set(np.unique(sprite[..., 3])) == {0, 255}
        assert (sprite[sprite[..., 3] > 0, 0] > 150).all() == (number < 47)


def test_a_scene_layers_sprites_and_maps_points_back():
    pixels = np.zeros((2, 9, 4), np.uint8)
    pixels[:, 3:5], pixels[0, 6] = (255, 0, 0, 255), (0, 0, 255, 255)
    sheet = SpriteSheet(pixels, 2, 2)
    scene = sheet.scene([[1, 2], [2, 2]], [[1, 1], [1, 3]], zoom=3, color="lime")
    assert scene.shape == (12, 12, 4)
    assert scene[[0, 0, 6, 9], [0, 6, 6, 9], :3].tolist() == [
        [0, 255, 0],
        [255, 0, 0],
        [0, 0, 255],
        [255, 0, 0],
    ]
    assert sheet.cell_at(5.9, 6, zoom=3) == (1, 0)
    for bad in (
        lambda: sheet.scene([[0]]),
        lambda: sheet.scene([[1]], [[1, 2]]),
        lambda: SpriteSheet(pixels, 5, 2),
    ):
        with pytest.raises(PixeltoolsError):
            bad()


def test_cards_can_be_drawn_by_spawned_workers():
    Path("cards.csv").write_text("title,corner\nA,1")
    deck = Deck([*Deck.standard().cards[11:13], *Deck.custom("cards.csv")])
    procedural.export_png(deck, "threads", width=60)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        procedural.export_png(deck, "spawned", width=60, executor=pool)
    assert contents("spawned") == contents("threads")


def test_each_side_of_a_size_may_have_its_own_unit():
    assert Deck.standard(size="6.35cm x 3.5in").size == pytest.approx((750, 1050))


def test_the_retro_sheet_says_what_it_leaves_out_of_a_theme(cli):
    Path("own.toml").write_text('[suits]\nhearts = "M 0 0 L 9 9 H 0 Z"\n[index]\njack = "B"\n')
    said = cli("deck out --format retro --theme own.toml").err
    assert "keeps the standard suits" in said
    assert "pixel font" in said


@pytest.mark.parametrize(("count", "kind", "ids"), [(1, "Card", None), (3, "DeckCustom", [100, 100, 100])])
def test_tabletop_simulator_gets_every_copy_and_no_deck_of_one(count, kind, ids):
    procedural.export_tts(Deck([Card("a", Picture(750, 1050), count=count)]), "out", width=20)
    (state,) = json.loads(Path("out/tts_deck.json").read_text())["ObjectStates"]
    assert (state["Name"], state.get("DeckIDs")) == (kind, ids)
    assert state["CustomDeck"]["1"]["BackIsHidden"]


@pytest.mark.parametrize("offset", [(-10, 0), (0, 16)])
def test_an_offset_cannot_push_backs_off_the_page(offset):
    with pytest.raises(PixeltoolsError, match=r"within 9\.7,15\.2 mm"):
        procedural.export_pdf(plain_deck(1), "out.pdf", back_offset=offset, dpi=20)


def test_a_failure_while_files_move_in_brings_the_earlier_ones_back(monkeypatch):
    procedural.export_png(plain_deck(1), "out", width=30)
    before, rename = contents("out"), Path.rename

    def rename_all_but_the_last(source, target):
        if target == Path("out/deck.json"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", rename_all_but_the_last)
    with pytest.raises(PixeltoolsError, match="No space left"):
        procedural.export_png(plain_deck(2), "out", width=40)
    assert contents("out") == before


@pytest.mark.parametrize(("dpi", "is_warned"), [(100, True), (150, False)])
def test_a_small_export_is_not_printed_without_a_warning(cli, dpi, is_warned):
    assert cli(f"deck small --only AS --dpi {dpi}").status == 0
    result = cli("deck cards.pdf --cards small --back tartan")
    assert (result.status, result.err.count(f"too small to print sharply (about {dpi} dpi)")) == (
        0,
        is_warned,
    )
