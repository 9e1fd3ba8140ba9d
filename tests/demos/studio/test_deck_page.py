"""Decks in the browser, to the downloaded file."""

import re
from pathlib import Path

import pytest
from PIL import Image
from skimage import data

from tests.fonts import RARE, bar_font
from tests.scenes import BLUE, RED, blocks, write

expect = pytest.importorskip("playwright.sync_api").expect

LAYOUT = """[[cards]]
data = "cards.csv"

[layouts.card]
paper = { box = "card", fill = "white" }
title = { box = [5, 5, 50, 12], text = "{Name}" }
"""


def on_decks(visit, *arguments, **options):
    visitor = visit(*arguments, **options)
    visitor.page.get_by_role("tab", name="Decks").click()
    expect(visitor.page.locator("#deck-count")).to_have_text("54 cards")
    return visitor


def exported(visitor, format, written_by, holding):
    """What is downloaded, and what the command beside it writes."""
    page = visitor.page
    visitor.button("Download…").click()
    page.get_by_role("radio", name=format).check()
    if (width := page.get_by_label("Card width")).is_visible():
        width.fill("90")
    expect(code := page.locator("#deck-command code")).to_contain_text(holding)
    visitor.screenshot("export")
    files = visitor.download("Download")
    written = written_by(code.inner_text())
    visitor.button("Close").click()
    return {Path(name).name: content for name, content in files.items()}, written


def test_a_theme_seed_back_and_court_to_the_commands_pdf(visit, folder, written_by):
    Image.fromarray(data.astronaut()[:256, 100:356]).save("mum.jpg")
    visitor = on_decks(visit)
    page = visitor.page
    visitor.screenshot("standard")
    for tile in ("Theme: Garden", "Seed: 3", "Back: Tartan"):
        visitor.button(tile).click()
        expect(visitor.button(tile)).to_have_attribute("aria-pressed", "true")
    queen = visitor.button("Queen of hearts")
    with page.expect_response(re.compile("/api/decks$")):
        visitor.drop(queen, "mum.jpg")
    queen.click()
    with page.expect_response(re.compile("/api/decks$")):
        page.get_by_label("Name on a ribbon").fill("<b>Mum")
    visitor.screenshot("court")
    visitor.button("Next card").click()
    expect(page.get_by_role("dialog", name="King of hearts")).to_be_visible()
    expect(page.get_by_label("Name on a ribbon")).to_have_value("")
    visitor.button("Done").click()
    flags = "--theme garden --seed 3 --back tartan --court 'queen of hearts=mum.jpg' "
    flags += "--court-name 'queen of hearts=<b>Mum'"
    downloaded, written = exported(visitor, "PDF", written_by, f"deck cards.pdf {flags} --width 90")
    assert downloaded == written
    assert list(downloaded) == ["cards.pdf"]


def test_photos_and_sheets_are_dropped_and_a_bad_one_changes_nothing(visit, folder, written_by):
    Path("words.csv").write_text("word,image\n<script>alert(1)</script>,a.png\nblue,b.png\n")
    Path("empty.csv").write_text("")
    for name, color in (("a.png", RED), ("b.png", BLUE)):
        write(name, blocks(color))
    visitor = on_decks(visit)
    page, count = visitor.page, visitor.page.locator("#deck-count")
    visitor.drop(page.locator("#cards"), "a.png", "b.png")
    expect(count).to_have_text("4 cards")  # A folder's pictures come in pairs.
    visitor.drop(page.locator("#cards"), "empty.csv")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("^empty.csv"))
    expect(count).to_have_text("4 cards")

    visitor.drop(page.locator("#cards"), "words.csv")
    expect(page.locator("#messages")).to_contain_text("there is no file 'a.png'")
    expect(page.locator("#cards li")).to_have_count(0)  # The photos' cards are not this sheet's.
    visitor.drop(page.locator("#cards"), "a.png", "b.png")
    expect(visitor.button("<script>alert(1)</script>")).to_be_visible()
    expect(count).to_have_text("2 cards")
    page.get_by_label("Two of each").check()
    expect(count).to_have_text("4 cards")
    visitor.screenshot("sheet")
    (back := page.get_by_alt_text("The back as chosen")).scroll_into_view_if_needed()
    plain = back.get_attribute("src")
    page.get_by_label("Words on the back").fill("Ours")
    expect(back).not_to_have_attribute("src", plain)
    assert visitor.server.request(back.get_attribute("src"))[2] != visitor.server.request(plain)[2]
    downloaded, written = exported(
        visitor, "PNG", written_by, "--cards words.csv --double --back-text Ours --width 90"
    )
    assert downloaded == written
    assert {"blue.png", "back.png", "deck.json"} < set(downloaded)


def test_a_layout_is_edited_beside_its_card_and_follows_the_disk(visit, folder, written_by):
    Path("game").mkdir()
    Path("game/cards.csv").write_text("Name\nCat\nDog\n")
    (file := Path("game/layout.toml")).write_text(LAYOUT)
    visitor = visit("game")
    page = visitor.page
    text, card = page.get_by_label("Layout text"), page.locator("#live-card")
    expect(card).to_have_attribute("alt", "Cat")
    page.get_by_role("radio", name="Layout").check()
    first = card.get_attribute("src")

    text.fill(LAYOUT.replace('"white"', '"whte"').replace("text =", "txet ="))
    expect(page.locator("#lines .error")).to_have_text([re.compile("^paper"), re.compile("^title")])
    expect(page.locator("#messages")).to_contain_text("Did you mean 'white'?")
    visitor.button("Line 6").click()
    assert text.evaluate("box => box.value.slice(box.selectionStart)").startswith("title")
    text.fill(edited := LAYOUT.replace("white", "gold"))
    expect(card).not_to_have_attribute("src", first)
    assert file.read_text() == LAYOUT

    Path("game/cards.csv").write_text("Name\nCat\nDog\nEel\n")
    expect(page.locator("#deck-count")).to_have_text("3 cards")
    file.write_text(LAYOUT.replace("white", "pink"))
    expect(visitor.button("Keep my text")).to_be_visible()
    visitor.screenshot("conflict")
    visitor.button("Keep my text").click()
    page.keyboard.press("Control+s")
    expect(page.locator("#remark")).to_have_text("Saved.")
    assert file.read_text() == edited
    file.write_text(last := LAYOUT.replace("white", "teal"))
    expect(text).to_have_value(last)

    visitor.button("Cards: Shapes").click()
    expect(text).to_be_hidden()
    expect(page.locator("#cards [aria-current=true]")).to_have_count(0)
    file.write_text(last := LAYOUT.replace("white", "plum"))
    visitor.button("Your cards: layout.toml").click()
    expect(text).to_have_value(last)

    downloaded, written = exported(
        visitor,
        "SVG",
        lambda line: written_by(line.replace("layout.toml", str(file))),
        "--format svg --width 90",
    )
    assert downloaded == written


def test_a_sample_layout_is_edited_and_downloaded_whole(visit):
    visitor = on_decks(visit, size=(1440, 900))
    visitor.button("Layout: creature").click()
    visitor.page.get_by_role("radio", name="Layout").check()
    text = visitor.page.get_by_label("Layout text")
    expect(text).to_have_value(re.compile("layouts"))
    visitor.screenshot("layout")
    text.fill(edited := text.input_value().replace("version = 1", "version = 1\nsise = 3"))
    expect(visitor.page.locator("#lines .error")).to_have_count(1)
    visitor.screenshot("layout-error")
    files = visitor.download("Save")
    assert files["creature/layout.toml"].decode() == edited
    assert "creature/art/moon-owl.svg" in files


def test_progress_is_shown_and_a_download_can_be_cancelled(visit):
    visitor = on_decks(visit, size=(820, 1180))
    visitor.screenshot("decks-tablet")
    visitor.button("Download…").click()
    visitor.page.get_by_label("Card width").fill("2000")
    with visitor.page.expect_response("**/decks/export") as started:
        visitor.button("Download").click()
    expect(visitor.page.get_by_role("progressbar")).to_have_attribute("value", re.compile(r"0\.\d"))
    visitor.screenshot("progress")
    visitor.button("Cancel").click()
    expect(visitor.page.get_by_role("progressbar")).to_be_hidden()
    state = visitor.server.ask(f"/jobs/{started.value.json()['job']}")
    assert state["done"] < state["total"] == 55


def test_a_dropped_font_gives_a_missing_character(visit, folder, written_by):
    Path("cards.csv").write_text(f"Name\n{RARE}\nI\n", "utf-8")
    visitor = on_decks(visit)
    page = visitor.page
    visitor.drop(page.locator("body"), "cards.csv")
    expect(page.locator("#messages")).to_contain_text("Drop a font that has it on this page")
    Path("OFL.txt").write_text("A licence")
    visitor.drop(page.locator("body"), "OFL.txt", bar_font("rare.woff2", RARE))
    expect(page.locator("#deck-count")).to_have_text("2 cards")
    visitor.open("Add a font…", bar_font("bars.ttf"))
    expect(page.locator("#font-names")).to_have_text("rare.woff2, bars.ttf")
    visitor.screenshot("fonts")
    downloaded, written = exported(visitor, "PDF", written_by, "--font rare.woff2 --font bars.ttf")
    assert downloaded == written
    visitor.button("Remove fonts").click()
    expect(page.locator("#messages")).to_contain_text("no font has")


def test_a_theme_of_only_fonts_is_dropped_with_its_file(visit, folder):
    Path("look.toml").write_text('[fonts]\ntitle = ["slab", "rare.woff"]\n')
    visitor = on_decks(visit)
    visitor.drop(visitor.page.locator("body"), "look.toml", bar_font("rare.woff", RARE))
    expect(visitor.button("Theme from a picture or a file")).to_have_attribute("aria-pressed", "true")
