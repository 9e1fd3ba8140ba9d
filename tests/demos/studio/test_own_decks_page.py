"""Decks of one's own in the browser: their table, their sheet's controls, saving, and losing nothing."""

import re
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image
from skimage import data

from tests.scenes import BLUE, RED, blocks, write

expect = pytest.importorskip("playwright.sync_api").expect


def dropped(visit, *paths):
    """A page on which these files were dropped first of all."""
    visitor = visit()
    visitor.drop(visitor.page.locator("body"), *paths)
    return visitor


def has_cards(visitor, count):
    expect(visitor.page.locator("#deck-count")).to_have_text(f"{count} cards", timeout=20_000)


def cell(visitor, label):
    return visitor.page.get_by_role("textbox", name=label, exact=True)


def unpack(files, folder):
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def check_project(visitor, files, written_by, monkeypatch):
    """In the saved project, the command that is shown writes the cards that the page downloads."""
    unpack(files, "saved")
    visitor.button("Download…").click()
    visitor.page.get_by_role("radio", name="PNG").check()
    visitor.page.get_by_label("Card width").fill("60")
    expect(code := visitor.page.locator("#deck-command code")).to_contain_text("--width 60")
    downloaded = visitor.download("Download")
    with monkeypatch.context() as patch:
        patch.chdir("saved")
        assert written_by(code.inner_text()) == downloaded
    visitor.button("Close").click()


def test_photos_are_added_captioned_cropped_saved_and_opened_again(visit, folder, written_by, monkeypatch):
    noise = np.random.default_rng(0).integers(0, 255, (300, 600, 3), np.uint8)
    Path("photos/more").mkdir(parents=True)
    Image.fromarray(noise).save("photos/a.jpg")
    write("photos/more/a.png", blocks(RED))
    Path("photos/broken.jpg").write_bytes(b"\xff\xd8\xff not a photo")
    Path("photos/notes.doc").write_text("Notes")
    write("a.png", blocks(BLUE))
    visitor = visit()
    page = visitor.page
    page.get_by_role("tab", name="Decks").click()
    visitor.open("Open a folder…", "photos")
    has_cards(visitor, 4)
    expect(page.locator("#left-out li")).to_have_text([re.compile("broken.jpg"), re.compile("notes.doc")])
    visitor.drop(page.locator("#cards"), "a.png", "photos/more/a.png")
    has_cards(visitor, 8)
    expect(page.locator("#cards li")).to_have_count(5)
    visitor.drop(visitor.button("Back"), "a.png")
    expect(visitor.button("Back from a picture")).to_have_attribute("aria-pressed", "true")
    visitor.button("Remove row 5").click()
    has_cards(visitor, 6)

    cell(visitor, "Caption, row 2").fill(caption := '=1+"1"')
    expect(page.locator("#live-card")).to_have_attribute("alt", caption)
    photo = page.locator("#photo-crop .crop")
    page.locator("#photo-crop .frame").drag_to(photo, target_position={"x": 1, "y": 40})
    expect(visitor.button("Crop for me")).to_be_enabled()
    expect(page.locator("#photo-crop .frame")).to_have_css("left", re.compile(r"^0(\.\d+)?px"))
    visitor.screenshot("photos")

    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    page.reload()
    expect(cell(visitor, "Caption, row 2")).to_have_value(caption)
    assert questions == ["beforeunload"]
    visitor.button("Undo").click()
    expect(visitor.button("Crop for me")).to_be_disabled()
    visitor.button("Redo").click()
    expect(visitor.button("Crop for me")).to_be_enabled()

    page.get_by_role("slider", name="Zoom").fill("2")

    files = visitor.download("Save")
    expect(page.locator("#deck-state")).to_be_empty()
    visitor.screenshot("saved")
    assert re.search(r'a\.jpg,"=""=1\+""""1""""""",[12][\d.]+ 50,2', files["cards.csv"].decode())
    check_project(visitor, files, written_by, monkeypatch)
    visitor.open("Open a folder…", "saved")  # It holds the exported cards too, by now.
    expect(visitor.button("Your cards: cards.csv")).to_have_attribute("aria-pressed", "true")
    expect(cell(visitor, "Caption, row 2")).to_have_value(caption)
    has_cards(visitor, 6)
    expect(visitor.button("Back from a picture")).to_have_attribute("aria-pressed", "true")


def test_sheets_that_cannot_be_read_yet_have_controls(visit, folder, written_by, monkeypatch):
    Path("french.csv").write_text("French,English,Notes\nchat,cat,m\nchien,dog,m\n")
    Path("mac.txt").write_bytes("café\tcoffee\nthé\ttea\n".encode("mac-roman"))
    book = openpyxl.Workbook()
    book.active.append(["Title"])
    book.active.append(["First"])
    for row in (["Title", "Copies"], ["Second", 3]):
        (book["Spells"] if "Spells" in book else book.create_sheet("Spells")).append(row)
    book.save("book.xlsx")
    visitor = dropped(visit, "mac.txt")  # As Quizlet exports it, on the page for recolouring.
    page = visitor.page
    page.get_by_label("Encoding").select_option("mac-roman")
    expect(cell(visitor, "Column 1, row 1")).to_have_value("café")

    visitor.drop(page.locator("body"), "french.csv")
    has_cards(visitor, 2)
    expect(page.locator("#remark")).to_contain_text("French is on the front, and English on the back")
    visitor.screenshot("guessed")
    page.get_by_label("Two-sided").uncheck()
    page.get_by_label("What French holds").select_option("Answer")
    page.get_by_label("What English holds").select_option("Title")
    has_cards(visitor, 4)
    expect(page.get_by_label("What French holds")).to_have_value("pair_title")
    page.get_by_label("Headings").select_option("None")
    has_cards(visitor, 6)
    page.get_by_label("Headings").select_option("In the first row")
    page.get_by_label("Two-sided").check()
    has_cards(visitor, 2)
    Path("french.csv").write_text("French,English,Notes\nchat,cat,m\nchien,dog,m\nlit,bed,m\n")
    visitor.drop(page.locator("body"), "french.csv")
    has_cards(visitor, 3)
    expect(page.get_by_label("Two-sided")).to_be_checked()
    page.get_by_label("Two-sided").uncheck()

    visitor.drop(page.locator("body"), "book.xlsx")
    page.get_by_label("Worksheet").select_option("Spells")
    cell(visitor, "Copies, row 2").fill("5")
    has_cards(visitor, 5)
    files = visitor.download("Save")
    expect(page.locator("#saved-note")).to_contain_text("in a copy")
    assert files["book.xlsx"] == Path("book.xlsx").read_bytes()
    check_project(visitor, files, written_by, monkeypatch)


def test_a_sheet_of_ones_own_is_followed_and_changed_only_by_saving(visit, folder):
    Path("game").mkdir()
    top = "My word list\r\n\r\nTitle;Text;Notes\r\n"
    (sheet := Path("game/cards.csv")).write_bytes(f'{top}"Cat";Purrs;=A1\r\nDog;Barks;old\r\n'.encode())
    visitor = visit("game")
    has_cards(visitor, 2)
    with visitor.page.expect_response("**/projects/open"):
        visitor.drop(visitor.page.locator("body"), sheet)
    sheet.write_bytes(before := sheet.read_bytes() + b"Eel;Swims;wet\r\n")
    has_cards(visitor, 3)
    cell(visitor, "Text, row 5").fill("Digs; barks")
    visitor.button("Add a card").click()
    visitor.page.keyboard.type("Fox")
    has_cards(visitor, 4)
    assert sheet.read_bytes() == before
    visitor.button("Save").click()
    expect(visitor.page.locator("#remark")).to_have_text("Saved.")
    rows = '"Cat";Purrs;=A1\r\nDog;"Digs; barks";old\r\nEel;Swims;wet\r\nFox;;\r\n'
    assert sheet.read_bytes().decode() == top + rows
    sheet.write_bytes(before)
    has_cards(visitor, 3)


def test_a_sample_keeps_its_answers_its_typo_and_the_users_rows(visit, folder, written_by, monkeypatch):
    visitor = visit(size=(768, 1024))
    page = visitor.page
    page.get_by_role("tab", name="Decks").click()
    visitor.button("Seed").click()
    expect(seed := page.get_by_role("spinbutton", name="Seed")).to_be_in_viewport()
    seed.fill("-1")
    expect(seed).to_have_attribute("aria-invalid", "true")
    visitor.button("Back and size").click()
    expect(visitor.button("Back: Tartan")).to_be_in_viewport()
    visitor.button("Back: Tartan").click()
    visitor.button("Layout: trivia").click()
    expect(visitor.button("Back: Usual")).to_have_attribute("aria-pressed", "true")
    cell(visitor, "Question, row 2").fill("Why?")
    expect(page.locator("#live-card")).to_have_attribute("alt", "Why?", timeout=20_000)
    expect(page.get_by_alt_text("Its answer or reverse")).to_be_visible()
    visitor.screenshot("trivia-tablet")

    page.get_by_role("radio", name="Layout").check()
    sound = (text := page.get_by_label("Layout text")).input_value()
    text.fill(typo := sound.replace('front = "question"', 'front = "qestion"'))
    visitor.button("Layout: party").click()
    expect(page.locator("#layout-name")).to_have_text("party")
    page.reload()
    visitor.button("Layout: trivia").click()
    expect(text).to_have_value(typo)
    expect(page.locator("#lines .error")).to_have_text(['front = "qestion"'])
    text.fill(sound)

    Path("mine.csv").write_text(
        "Topic,Level,Question,A,B,C,Right,Answer,Fact\n"
        "Geography,1,Where?,Here,There,Away,A,Here,\nGeography,1,When?,Now,Then,Never,A,Now,\n"
    )
    visitor.drop(page.locator("body"), "mine.csv")
    has_cards(visitor, 2)
    files = visitor.download("Save")
    check_project(visitor, files, written_by, monkeypatch)
    with zipfile.ZipFile("project.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    visitor.drop(page.locator("body"), "project.zip")
    expect(page.locator("#layout-name")).to_have_text("trivia")
    expect(cell(visitor, "Question, row 3")).to_have_value("When?")


def test_a_face_is_picked_and_instructions_stay_in_view(visit, folder):
    face = data.astronaut()[:256, 100:356]
    Image.fromarray(np.hstack([face, face[:, ::-1]])).save("two.jpg")
    visitor = visit()
    page = visitor.page
    page.get_by_role("tab", name="Decks").click()
    visitor.button("Queen of hearts").click()
    visitor.open("Choose a photo…", "two.jpg")
    page.get_by_role("group", name="Pick the face").get_by_role("button", name="Face 2").click()
    visitor.screenshot("face")
    visitor.button("Done").click()
    visitor.button("Download…").click()
    right_half = re.compile(r"--court-crop 'queen of hearts=(2[5-9]|3\d)\d,")
    expect(page.locator("#deck-command")).to_contain_text(right_half)
    expect(page.locator("#export-advice")).to_contain_text("flipped on the long edge")
    page.get_by_role("radio", name="Tabletop Simulator").check()
    expect(page.locator("#export-advice")).to_contain_text("Saved Objects")
    visitor.screenshot("advice")


def test_a_save_during_a_save_and_an_undo_after_one_take_effect(visit, folder):
    Path("game").mkdir()
    (sheet := Path("game/cards.csv")).write_text("Name\ncat\ndog\n")
    text = '[[cards]]\ndata = "cards.csv"\n[layouts.card]\nname = { box = "safe", text = "{Name}" }\n'
    (layout := Path("game/layout.toml")).write_text(text)
    visitor = visit("game")
    page, held = visitor.page, []
    has_cards(visitor, 2)

    def saved_files():
        expect(page.locator("#saved-note")).to_contain_text("Saved in your folder.")
        expect(page.locator("#saved-note")).to_be_visible()
        expect(page.locator("#deck-scroll")).to_have_attribute("aria-busy", "false")
        return sheet.read_text(), layout.read_text()

    page.route("**/projects/save", lambda route: route.continue_() if held else held.append(route))
    cell(visitor, "Name, row 2").fill("one")
    with page.expect_request("**/projects/save"):
        visitor.button("Save").click()
    visitor.button("Remove row 3").click()
    page.get_by_role("radio", name="Layout").check()
    page.get_by_label("Layout text").fill(text + "# more\n")
    visitor.button("Save").click()
    held[0].continue_()
    assert saved_files() == ("Name\none\n", text + "# more\n")

    for _ in range(3):
        visitor.button("Undo").click()
    has_cards(visitor, 2)
    visitor.button("Save").click()
    assert saved_files() == ("Name\ncat\ndog\n", text)


def test_on_a_tablet_three_columns_fit_and_the_tile_follows_the_encoding(visit, folder):
    long = "a sentence that is much wider than a third of the table"
    Path("words.csv").write_bytes(f"Title,Text,Notes\nкот,{long},{long}\n".encode("koi8-r"))
    visitor = visit(size=(768, 1024))
    page = visitor.page
    visitor.drop(page.locator("body"), "words.csv")
    expect(cell(visitor, "Notes, row 2")).to_be_in_viewport(ratio=1)
    assert page.locator("#table-view .rows").evaluate("rows => rows.scrollWidth === rows.clientWidth")
    expect(visitor.button("Open files…")).to_be_in_viewport(ratio=1)

    tile, pictures = visitor.button("Your cards: words.csv").locator("img"), []
    for encoding, title in (("windows-1252", "ËÏÔ"), ("koi8-r", "кот")):
        with page.expect_response("**/api/decks") as made:
            page.get_by_label("Encoding").select_option(encoding)
        expect(cell(visitor, "Title, row 2")).to_have_value(title)
        expect(tile).to_have_attribute("src", re.compile(f"/decks/{made.value.json()['number']}/"))
        pictures.append(visitor.server.request(tile.get_attribute("src"))[2])
    assert pictures[0] != pictures[1]


def test_a_deck_that_is_closed_comes_back_with_undo(visit, folder):
    Path("words.csv").write_text("Title\nCat\nDog\n")
    visitor = dropped(visit, "words.csv")
    has_cards(visitor, 2)
    visitor.page.on("dialog", lambda dialog: dialog.accept())
    visitor.button("Close deck").click()
    has_cards(visitor, 54)
    expect(visitor.button("Your cards: words.csv")).to_have_count(0)
    visitor.page.locator("#undo-deck").click()
    has_cards(visitor, 2)
