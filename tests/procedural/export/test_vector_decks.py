import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest

from pixeltools import Picture, load, rect, save
from procedural import Card, Deck, export_pdf, export_png, export_svg
from procedural.cards.artwork.backs.back import style_names
from tests import drawings
from tests.viewers import librsvg, on_white, pdfium

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 14">
<rect width="10" height="14" fill="#c00"/><circle id="dot" cx="5" cy="7" r="3" fill="gold"/></svg>"""


def printed(path, width, height):
    """Each card of a PDF without backs, drawn by itself, so that it lies on whole pixels."""
    document = pypdfium2.PdfDocument(path)
    for number, page in enumerate(document):
        for card in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_FORM], max_depth=1):
            _, _, _, _, left, bottom = card.get_matrix().get()
            page.set_cropbox(left, bottom, left + width * 0.24, bottom + height * 0.24)
            bitmap = pypdfium2.PdfBitmap.new_native(width, height, pypdfium2.raw.FPDFBitmap_BGR)
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
            fresh = pypdfium2.PdfDocument.new()
            fresh.import_pages(document, [number])
            pypdfium2.raw.FPDF_RenderPageBitmap(bitmap, fresh[0], 0, 0, width, height, 0, 0)
            yield np.asarray(bitmap.to_pil())


def test_librsvg_draws_the_standard_deck(cli):
    assert cli("deck cards --format svg").status == 0
    deck, listed = Deck.standard(), json.loads(Path("cards/deck.json").read_text())
    files = [Path("cards", name) for name in (*(one["file"] for one in listed["cards"]), listed["back"])]
    assert sum(file.stat().st_size for file in files) <= 4e6
    for card, file in zip([*deck, deck.back], files, strict=True):
        assert np.abs(librsvg(file, 750, 1050).astype(int) - card.render()).mean() < 1, card.name
        assert not any(tag in file.read_text() for tag in ("<image", "<text"))


def test_pdfium_draws_the_standard_deck(folder):
    standard = Deck.standard()
    deck = Deck([*standard, standard.back])
    export_pdf(deck, "cards.pdf", duplex="none", vector=True)
    assert not any(word in Path("cards.pdf").read_bytes() for word in (b"/Subtype /Image", b"/FontFile"))
    for card, pixels in zip(deck, printed("cards.pdf", 750, 1050), strict=True):
        assert np.abs(pixels.astype(int) - card.render()[..., :3])[9:-9, 9:-9].mean() < 3, card.name


@pytest.mark.parametrize("style", style_names())
def test_every_back_is_curves_with_its_bleed(style, folder):
    back = Deck.standard(back=style, back_text="A & B").back
    export_svg(Deck([back], back), "cards", bleed="tgc")
    assert "<image" not in Path("cards/back.svg").read_text()
    assert 'width="69.85mm" height="95.25mm"' in Path("cards/back.svg").read_text()
    assert np.abs(librsvg("cards/back.svg", 825, 1125).astype(int) - back.render(bleed="tgc")).mean() < 2


def test_a_vector_pdf_has_the_same_pages(cli):
    Path("words.txt").write_text("cat\ndog\n")
    for name, flag in (("a", ""), ("b", "--vector")):
        assert cli(f"deck {name}.pdf --cards words.txt --bleed 3mm --duplex short {flag}").status == 0
    for page in (0, 1):
        assert np.abs(pdfium("a.pdf", 4, page).astype(int) - pdfium("b.pdf", 4, page)).mean() < 1.5


def test_a_photo_back_fills_its_bleed(folder):
    save(np.full((70, 50, 3), (200, 30, 30), np.uint8), "back.png")
    export_svg(Deck(Deck.standard().cards[:1]).with_back("back.png"), "cards", bleed="3mm")
    assert np.abs(librsvg("cards/back.svg", 821, 1121)[1:-1, 1:-1] - np.array([200, 30, 30, 255])).max() <= 2


def test_every_paint_and_region_goes_through_a_process_pool(folder):
    cards = [Card(name, picture) for name, picture in drawings.EVERY.items()]
    deck = Deck(cards, cards[0])
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        export_png(deck, "png", width=480, executor=pool)
        export_svg(deck, "svg", width=480, executor=pool)
        export_pdf(deck, "cards.pdf", executor=pool, vector=True)
    for folder_name, most in (("png", 0.01), ("svg", 1.5)):
        for card, stored in zip(deck, Deck.load(folder_name), strict=True):
            difference = np.abs(on_white(stored.render(480)) - on_white(card.render(480)))
            assert difference[30:-30, 30:-30].mean() < most, card.name


def test_a_name_stays_text(folder):
    name = '<script>&"\x01'
    export_svg(Deck([Card(name, Picture(750, 1050).fill(rect(0, 0, 9, 9), "red"))]), "cards")
    assert ElementTree.parse("cards/script.svg").find("{*}title").text == name[:-1]


def test_an_svg_is_a_back_and_a_cards_art(cli):
    Path("logo.svg").write_text(LOGO)
    Path("cards.csv").write_text("name,image\nWhole,logo.svg\nPart,LOGO.svg#dot\n")
    for options in ("png", "svg --format svg"):
        result = cli(f"deck {options} --cards cards.csv --back logo.svg --back-color navy")
        assert (result.status, "warning" in result.err) == (0, False)
    back, whole, part = (load(f"png/{name}.png").astype(int) for name in ("back", "whole", "part"))
    assert back[525, 375].tolist() == [255, 215, 0, 255]
    assert back[100, 100, 2] > 100 > back[100, 100, 0]
    assert np.count_nonzero((back[525, :, 0] > 40) & (back[525, :, 0] < 250)) <= 4  # sharp edges
    reds = [np.all(pixels == (204, 0, 0, 255), axis=2).mean() for pixels in (whole, part)]
    assert reds[0] > 0.2 > 0.001 > reds[1]
    for name in ("back", "whole", "part"):
        assert "<image" not in Path(f"svg/{name}.svg").read_text()
        assert np.abs(librsvg(f"svg/{name}.svg", 750, 1050).astype(int) - load(f"png/{name}.png")).mean() < 1


def test_a_folder_of_svgs_is_a_deck(folder):
    for name in ("a.svg", "b.svg"):
        Path(name).write_text(LOGO)
    save(np.zeros((900, 900, 3), np.uint8), "b.png")
    assert [card.name for card in Deck.custom(".")] == ["a", "b"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deck out.svg", "out --format svg"),
        ("deck out.svg --format svg", "one SVG a card"),
        ("deck out --vector", "--vector does not apply"),
        ("deck out --format svg --paper a4", "--paper does not apply"),
    ],
)
def test_misfitting_flags_are_refused(line, cause, refused):
    assert cause in refused(line, status=2)
    assert not list(Path().iterdir())


def test_an_export_spares_the_svg_that_an_element_comes_from(refused):
    Path("back.svg").write_text(LOGO)
    assert "overwrite the input" in refused("deck . --format svg --back back.svg#dot", status=2)
