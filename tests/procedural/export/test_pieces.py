"""Tokens, tiles and boards: their shapes, their pages, and the cut file that goes with them."""

import json
import math
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage

import procedural
from pixeltools import PixeltoolsError
from procedural import Deck
from tests.locations import FIXTURES

pytestmark = pytest.mark.usefixtures("folder")
PX_A_MM = 4
MM = 300 / 25.4
ARROW = "M 0 0 H 6 L 10 5 L 6 10 H 0 L 2 3 Z"  # It has no mirror line.
PAINTS = """
[layouts.red]
ground = { box = "card", shape = "cut", fill = "red" }
[layouts.blue]
ground = { box = "bleed", fill = "blue" }
"""


def kit(*blocks, layouts=PAINTS, **options):
    text = "".join(f"[[cards]]\n{block.replace('; ', chr(10))}\n" for block in blocks)
    Path("layout.toml").write_text(text + layouts)
    return Deck.from_layout("layout.toml", **options)


def piece(size, cut=None, count=1):
    return f'size = "{size}"; front = "red"; back = "blue"; count = {count}' + (
        f'; cut = "{cut}"' if cut else ""
    )


def pages(path):
    return [
        page.render(scale=PX_A_MM * 25.4 / 72).to_numpy()[..., 2::-1] for page in pypdfium2.PdfDocument(path)
    ]


def is_red(page):
    return (page[..., 0] > 127) & (page[..., 1:] < 100).all(axis=2)


def is_blue(page):
    return is_red(page[..., ::-1])


def cut_out(path, pdf, step, paint='fill="black" stroke="none"'):
    """What each sheet's cuts enclose, as librsvg draws them. Every `step`th page of the PDF is a front."""
    if not shutil.which("rsvg-convert"):
        pytest.skip("needs librsvg")
    filled = Path(path).read_text().replace("<path ", f"<path {paint} ")
    Path("filled.svg").write_text(filled.replace("#0000ff", "none"))
    dpi = str(PX_A_MM * 25.4)
    subprocess.run(["rsvg-convert", "-d", dpi, "-p", dpi, "filled.svg", "-o", "cuts.png"], check=True)
    inside, top = np.pad(np.asarray(Image.open("cuts.png"))[..., 3] > 127, (0, 2)), 0.0
    for page, pixels in list(zip(pypdfium2.PdfDocument(pdf), pages(pdf), strict=True))[::step]:
        yield inside[round(top) :][: len(pixels), : pixels.shape[1]]
        top += (page.get_height() * 25.4 / 72 + 10) * PX_A_MM


def differs(one, other, reach=2):
    """Whether two masks differ by more than a thin edge."""
    grown = (ndimage.binary_dilation(mask, iterations=reach) for mask in (other, one))
    return any((mask & ~near).any() for mask, near in zip((one, other), grown, strict=True))


@pytest.mark.parametrize(
    ("size", "cut", "area"),
    [
        ("10mm", "circle", math.pi * 25),
        ("30x20mm", "circle", math.pi * 150),
        ("40mm", "hexagon", math.sqrt(3) / 2 * 1600),
        ("40x34.64mm", "hexagon", 0.75 * 40 * 34.64),
        ("12x100mm", "rect", 1200),
        ("20mm", "M 0 0 L 1 0 L 0 1 Z", 200),
    ],
)
def test_a_piece_has_its_shapes_area_and_a_safe_box_within_it(size, cut, area):
    layouts = PAINTS + '[layouts.safe]\nbox = { box = "safe", fill = "red" }'
    whole, safe = kit(piece(size, cut), piece(size, cut).replace("red", "safe"), layouts=layouts)
    alpha = whole.render()[..., 3]
    assert alpha.sum() / 255 / MM**2 == pytest.approx(area, rel=0.01)
    assert (whole.render(bleed="2mm") == (255, 0, 0, 255)).all()
    room = ndimage.distance_transform_edt(np.pad(alpha > 127, 1))[1:-1, 1:-1]
    margin = min(37.5, min(alpha.shape) / 8)
    assert margin - 1.5 < room[is_red(safe.render()[..., :3])].min() < margin + 4


def test_a_hexagon_stands_on_a_corner_unless_it_is_wide():
    upright, wide = (
        card.render()[..., 3] > 127 for card in kit(piece("40mm", "hexagon"), piece("40x35mm", "hexagon"))
    )
    assert upright[1].mean() < 0.05 and wide[1].mean() == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("cut", ["circle", "hexagon", ARROW])
def test_a_slot_follows_the_cut_at_one_distance(cut):
    layouts = PAINTS.replace('shape = "cut"', 'inset = 2, shape = "cut"')
    pixels = kit(piece("30mm", cut), layouts=layouts)[0].render()
    room = ndimage.distance_transform_edt(np.pad(pixels[..., 3] > 127, 1))[1:-1, 1:-1]
    assert not differs(is_red(pixels[..., :3]), room > 2 * MM)


@pytest.mark.parametrize("seed", range(8))
def test_every_back_lies_behind_its_front_and_the_cut_file_matches(seed):
    random = np.random.default_rng(seed)
    duplex, vector = ("long", "short", "fold", "long")[seed % 4], seed > 3
    paper, gap, bleed = random.choice(["a4", "150x110mm", "6x6in"]), random.integers(1, 5), random.integers(3)
    cuts, counts = ["circle", ARROW, "hexagon", "rect"], random.integers(1, 9, 4)
    sizes = [f"{width}x{height}mm" for width, height in random.integers(15, 45, (4, 2))]
    options = {
        "duplex": duplex,
        "paper": str(paper),
        "gap": f"{gap}mm",
        "bleed": f"{bleed}mm",
        "vector": vector,
    }
    procedural.export_pdf(
        kit(*map(piece, sizes, cuts, counts)), "out.pdf", cut_file="cuts.svg", dpi=100, **options
    )

    printed = pages("out.pdf")
    fronts, backs = (printed, printed) if duplex == "fold" else (printed[::2], printed[1::2])
    found = 0
    for front, back, inside in zip(
        fronts, backs, cut_out("cuts.svg", "out.pdf", 1 if duplex == "fold" else 2), strict=True
    ):
        about_upright = duplex == "fold" or (duplex == "long") == (front.shape[0] >= front.shape[1])
        assert not differs(is_red(front), is_blue(back[:, ::-1] if about_upright else back[::-1]), 3)
        is_rect = found >= sum(counts[:3])  # Its bleed has square corners.
        distance = (ndimage.distance_transform_cdt if is_rect else ndimage.distance_transform_edt)(~inside)
        assert not differs(is_red(front), distance <= bleed * PX_A_MM, 3)
        labels, count = ndimage.label(inside)
        nearest = ndimage.distance_transform_edt(labels != 1)[labels > 1].min(initial=1e9) / PX_A_MM
        assert nearest > gap + 2 * bleed - 0.5
        found += count
    assert found == counts.sum()


def test_the_board_sample_prints_with_a_cut_file_that_matches(cli):
    assert cli("deck --new board game").status == 0
    done = cli("deck kit.pdf --layout game --dpi 60 --gap 3mm --cut-file cuts.svg")
    assert done.err.startswith("Wrote 72 pieces to kit.pdf, and their outlines to cuts.svg.")
    printed = pages("kit.pdf")
    outlines = list(cut_out("cuts.svg", "kit.pdf", 2))
    assert [ndimage.label(inside)[1] for inside in outlines] == [16, 19, 35, 1, 1]
    for front, back, inside in zip(printed[::2], printed[1::2], outlines, strict=True):
        behind = back[:, ::-1] if len(front) > front.shape[1] else back[::-1]
        for page in (front, behind):
            has_color = np.ptp(page.astype(int), axis=2) > 12  # Marks are grey.
            painted = ndimage.binary_fill_holes(has_color)
            assert not differs(ndimage.binary_opening(painted, iterations=2), inside, 8)


@pytest.mark.parametrize(
    "cut",
    [
        "M 0 0 L 10 0 L 5 10",
        "M 0 4 H 10 V 6 H 0 Z M 4 0 H 6 V 10 H 4 Z",
        "M 0 0 H 9 V 9 H 0 Z M 3 3 V 6 H 6 V 3 Z",
    ],
)
def test_the_knife_runs_all_round_a_piece_and_nowhere_else(cut):
    procedural.export_pdf(kit(piece("40mm", cut)), "out.pdf", duplex="none", dpi=100, cut_file="cuts.svg")
    (line,) = cut_out("cuts.svg", "out.pdf", 1, paint='stroke-width="0.5" stroke-linejoin="round"')
    printed = is_red(pages("out.pdf")[0])
    assert not differs(line, printed ^ ndimage.binary_erosion(printed), 3)


def test_outlines_are_printed_only_for_cutting_by_hand():
    deck = kit(piece("30mm", "circle"))
    procedural.export_pdf(deck, "hand.pdf", bleed="2mm", dpi=100)
    procedural.export_pdf(deck, "machine.pdf", bleed="2mm", dpi=100, cut_file="cuts.svg")
    line = (pages("hand.pdf")[0] != pages("machine.pdf")[0]).any(axis=2)
    points = np.argwhere(line) / PX_A_MM
    assert np.abs(np.hypot(*(points - points.mean(axis=0)).T) - 15).max() < 0.4


@pytest.mark.parametrize("format", ["png", "svg", "atlas"])
def test_an_exported_kit_loads_with_its_sizes_cuts_and_backs(format):
    deck = kit('front = "red"', piece("20mm", ARROW), 'size = "30mm"; cut = "circle"; front = "blue"')
    getattr(procedural, f"export_{format}")(deck, "out", dpi=100)
    loaded = Deck.load("out")
    for card, again in zip(deck, loaded, strict=True):
        for one, other in ((card, again), (card.back or deck.back, again.back or loaded.back)):
            assert other.size == pytest.approx(one.size, abs=0.01)
            right, got = (side.render(dpi=100).astype(int) for side in (one, other))
            assert np.abs(right[..., 3] - got[..., 3]).mean() < 2
            assert np.abs(right - got)[right[..., 3] == 255].mean() < 12


def test_the_manifest_is_version_2_only_for_pieces():
    procedural.export_png(kit('front = "red"'), "cards", width=30)
    assert json.loads(Path("cards/deck.json").read_text())["version"] == 1
    card, token = Deck.load(FIXTURES / "deck-2")
    assert (card.size, token.size) == (pytest.approx((750, 1050)), pytest.approx((20 * MM, 20 * MM)))
    assert token.render(40)[[0, 20], [0, 20]][:, 3].tolist() == [0, 255]
    assert token.back.render(40)[20, 20].tolist() == [0, 0, 255, 255]


def test_pieces_keep_their_own_size_and_get_a_back_in_their_shape(cli):
    deck = kit('front = "red"', 'size = "20mm"; cut = "circle"; front = "blue"; count = 3', size="tarot")
    assert [(card.name, card.count) for card in deck] == [("Red", 1), ("Blue", 3)]
    assert [card.render().shape[:2] for card in deck] == [(1425, 825), (236, 236)]
    for one in (deck, deck.with_back("tartan")):
        assert np.array_equal(one[1].back.render()[..., 3], one[1].render()[..., 3])
        assert one[1].back.render()[..., :3].std() > 20
    assert cli("deck out --layout layout.toml --only blue --guides").status == 0
    assert Image.open("out/back.png").size == (236, 236)


def test_a_single_piece_goes_with_given_cards_and_each_kind_is_numbered():
    Path("words.csv").write_text("Word\nup\ndown\n")
    layouts = PAINTS + '[layouts.word]\nword = { box = "safe", text = "{Word}" }'
    blocks = 'front = "word"; name = "{card.number} of {card.total}"', 'front = "red"'
    assert [card.name for card in kit(*blocks, layouts=layouts, cards="words.csv")] == [
        "1 of 2",
        "2 of 2",
        "Red",
    ]
    with pytest.raises(PixeltoolsError, match="names no sheet"):
        kit(*blocks, layouts=layouts)
    with pytest.raises(PixeltoolsError, match=r"\{Word\} needs a sheet"):
        kit('front = "word"; name = "Rules"', layouts=layouts)


@pytest.mark.parametrize(
    ("block", "flags", "words"),
    [
        (piece("9mm"), "", "from 10 to 600 mm"),
        (piece("20"), "", "with its unit"),
        (piece("{Size}") + '; data = "a.csv"', "", "cannot come from a cell"),
        (piece("20mm", "circel"), "", "Did you mean 'circle'"),
        (piece("20mm", "M 0 0 L 9 9"), "", "encloses nothing"),
        (piece("300mm"), "", "--paper 310x310mm"),
        (piece("20mm"), "--paper 12x18", "such as 12x18in"),
        (piece("20mm"), "--gap 2", "such as 2mm"),
        (piece("20mm"), "--cut-file cuts.dxf", "End its name in .svg"),
        (piece("20mm"), "--cut-file none/cuts.svg", "none"),
        (piece("20mm"), "--format box", "pieces of one kind"),
    ],
)
def test_what_cannot_be_made_is_refused_with_its_way_out(block, flags, words, cli):
    Path("a.csv").write_text("Size\n20mm\n")
    Path("layout.toml").write_text(
        f"[[cards]]\nfront = 'red'\n[[cards]]\n{block.replace('; ', chr(10))}\n{PAINTS}"
    )
    done = cli(f"deck out.pdf --layout layout.toml {flags}")
    assert done.status and words in done.err and not Path("out.pdf").exists()


def test_a_given_sheet_fills_a_block_that_has_a_fixed_name():
    Path("words.csv").write_text("Word\nup\ndown\n")
    layouts = '[layouts.word]\nword = { box = "safe", text = "{Word}" }'
    assert len(kit('name = "Q"', 'name = "A"', layouts=layouts, cards="words.csv")) == 2


def test_a_small_box_cannot_follow_the_cut():
    with pytest.raises(PixeltoolsError, match="runs all round the piece"):
        kit(piece("40mm", "circle"), layouts=PAINTS.replace('"card"', "[3, 3, 5, 5]"))


def test_text_over_the_cut_is_warned_of():
    layouts = PAINTS + '[layouts.word]\nword = { box = BOX, text = "Hello wide world" }'
    for box, count in (("[0, 0, 30, 6]", 1), ('"safe"', 0)):
        deck = kit(piece("30mm", "circle").replace("red", "word"), layouts=layouts.replace("BOX", box))
        assert sum("runs over the cut" in warning for warning in deck.warnings) == count


def test_an_ellipse_bleeds_on_a_round_token_whose_back_is_blank():
    (token,) = deck = kit(
        piece("20mm", "circle").replace("blue", "none"), layouts=PAINTS.replace('"cut"', '"ellipse"')
    )
    assert (token.render(bleed="2mm") == (255, 0, 0, 255)).all()
    assert (deck.back.render(bleed="2mm") == 255).all()


def test_only_redraws_one_token_of_an_exported_kit(cli):
    kit('front = "red"', piece("20mm", "circle") + '; name = "Café"')
    assert cli("deck out --layout layout.toml --dpi 40").status == 0
    before = Path("out/back.png").read_bytes()
    Path("layout.toml").write_text(Path("layout.toml").read_text().replace('fill = "red"', 'fill = "lime"'))
    assert cli("deck out --layout layout.toml --dpi 40 --only cafe*").status == 0
    assert [Image.open(f"out/{name}.png").getpixel((15, 15))[1] for name in ("red", "café")] == [0, 255]
    assert Path("out/back.png").read_bytes() == before
