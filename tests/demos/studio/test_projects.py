"""Opening and saving projects, through the studio's requests."""

import io
import json
import shutil
import time
import zipfile
from pathlib import Path

import openpyxl
from openpyxl.drawing.image import Image

from tests.locations import ROOT
from tests.scenes import BLUE, RED, blocks, write


def pack(name, entries):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in entries.items():
            archive.writestr(path, content)


def with_cell(server, deck, row, column, text):
    """The deck, with one cell of its first sheet's table changed."""
    sheet = server.ask("/decks", deck)["sheets"][0]
    sheet["table"]["rows"][row]["cells"][column] = text
    return deck | {"tables": {sheet["key"]: sheet["table"]}}


def download(server, deck):
    job = server.ask("/projects/download", deck)["job"]
    while not (state := server.ask(f"/jobs/{job}"))["name"]:
        assert not state["error"]
        time.sleep(0.02)
    return zipfile.ZipFile(io.BytesIO(server.request(f"/api/jobs/{job}/file")[2]))


def names(server, deck):
    made = server.ask("/decks", deck)
    assert made["problems"] == []
    return [card["name"] for card in made["cards"] if not card["is_back"]]


def test_a_stored_project_opens_and_a_zip_stays_within_its_folder(studio, folder):
    shutil.copytree(ROOT / "tests/fixtures/project-1", "given")
    pack("given/up.zip", {"../../up.csv": "Name\nCat\n"})
    pack("given/root.zip", {f"{folder}/root.csv": "Name\nCat\n"})
    pack("given/many.zip", {f"{number}.csv": "" for number in range(2001)})
    pack("given/out.zip", {"a.studio.json": json.dumps({"cards": "./../../../../etc"})})
    Path("given/cut.zip").write_bytes(Path("given/up.zip").read_bytes()[:40])
    server = studio("given")
    deck = server.ask("/projects/open", {"ids": ["given/words.csv"]})["deck"]
    assert names(server, deck) == ["chat"]
    command = json.loads(Path("given/words.csv.studio.json").read_text())["command"]
    assert server.ask("/decks/command", {"deck": deck})["command"] == command
    refusals = {
        "up": "not a usable",
        "root": "not a usable",
        "many": "unpacks to",
        "out": "no such",
        "cut": "damaged",
    }
    for name, words in refusals.items():
        assert words in server.ask("/projects/open", {"ids": [f"given/{name}.zip"]})["error"]
    assert not [*server.temporary.rglob("up.csv"), *folder.rglob("root.csv")]


def test_a_sheet_is_saved_in_place_only_if_that_loses_nothing(studio, folder):
    files = {
        "plain.txt": (b"cat\ndog\n", True),
        "quizlet.txt": (b"cat\tchat\ndog\tchien", True),
        "utf16.csv": ("Title,Text\r\ncat,a\r\ndog,b\r\n".encode("utf-16"), True),
        "western.csv": ("Title,Text\ncafé,a\ndog,b\n".encode("cp1252"), False),
        "anki.txt": (b"#separator:tab\n#html:true\n<b>cat</b>\tchat<br>m\ndog\tchien\n", False),
    }
    for name, (content, _) in files.items():
        Path(name).write_bytes(content)
    server = studio(".")
    for name, (content, is_in_place) in files.items():
        deck = {"cards": f"given/{name}", "encoding": "cp1252" if name == "western.csv" else ""}
        edited = with_cell(server, deck, 0, 0, "řeka")
        saved = server.ask("/projects/save", edited)
        assert (Path(name).read_bytes() != content) == is_in_place, name
        if is_in_place:
            assert names(server, saved["deck"]) == names(server, edited)
        else:
            assert saved["copied"] == [name]

    edited = with_cell(server, {"cards": "given/plain.txt"}, 0, 0, "eel")
    Path("plain.txt").write_text("fox\nowl\n")
    assert server.ask("/projects/save", edited)["copied"] == ["plain.txt"]
    assert Path("plain.txt").read_text() == "fox\nowl\n"


def test_a_layouts_workbook_is_saved_as_a_copy_with_its_pictures(studio, folder, cli):
    Path("given/game").mkdir(parents=True)
    book = openpyxl.Workbook()
    book.active.title = "One"
    two = book.create_sheet("Two")
    for sheet, name, color in ((book.active, "Cat", RED), (two, "Dog", BLUE)):
        sheet.append(["Name", "Art"])
        sheet.append([name])
        write(f"{name}.png", blocks(color))
        sheet.add_image(Image(f"{name}.png"), "B2")
    book.save("given/game.xlsx")
    blocks_of_cards = "".join(f'[[cards]]\ndata = "../game.xlsx#{name}"\n' for name in ("One", "Two"))
    slots = (
        '[layouts.card]\nart = { box = "card", image = "{Art}" }\nname = { box = "safe", text = "{Name}" }\n'
    )
    Path("given/game/layout.toml").write_text(blocks_of_cards + slots)
    server = studio("given")
    edited = with_cell(server, {"layout": "given/game/layout.toml"}, 0, 0, "Eel")
    assert names(server, edited) == ["Eel", "Dog"]
    assert (
        server.ask("/projects/save", edited)["command"]
        == "pixeltools deck cards.pdf --layout game/layout.toml"
    )
    download(server, edited).extractall("saved")
    assert cli("deck out --layout saved/game --width 40").status == 0
    assert {path.name for path in Path("out").glob("*.png")} == {
        "eel.png",
        "dog.png",
        "back.png",
        "preview.png",
    }


def test_only_what_was_typed_is_written_into_a_list(studio, folder):
    Path("anki.txt").write_bytes(
        anki := b"#separator:tab\n#html:true\ncat\t<b>chat</b> [sound:a.mp3]\ndog\tchien\n"
    )
    Path("list.txt").write_text('cat\t5" nail\ndog\tchien\n')
    server = studio(".")
    assert server.ask("/projects/save", with_cell(server, {"cards": "given/anki.txt"}, 0, 0, "eel"))["copied"]
    assert Path("anki.txt").read_bytes() == anki
    server.ask("/projects/save", with_cell(server, {"cards": "given/list.txt"}, 0, 0, "-ing"))
    assert Path("list.txt").read_text() == '-ing\t5" nail\ndog\tchien\n'


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_saving_replaces_no_other_file(studio, folder):
    Path("given/theme").mkdir(parents=True)
    Path("given/a.csv").write_text("Title,Image\ncat,\n")
    Path("given/theme/mine.toml").write_text("# my own")
    write("x.png", blocks(RED))
    pack("given/theme.zip", {"./mine.toml": 'base = "garden"'})
    pack("given/photo.zip", {"x.png": Path("x.png").read_bytes()})
    server = studio("given")
    theme = server.ask("/projects/open", {"ids": ["given/theme.zip"]})["theme"]
    saved = server.ask("/projects/save", {"cards": "given/a.csv", "theme": theme})["deck"]
    assert Path(saved["theme"]).read_text() == 'base = "garden"'
    assert Path("given/theme/mine.toml").read_text() == "# my own"

    edited = with_cell(server, saved, 0, 1, "pictures/x.png")
    (photo,) = server.ask("/projects/open", {"ids": ["given/photo.zip"]})["pictures"]
    next(iter(edited["tables"].values()))["pictures"] = {"pictures/x.png": photo["id"]}
    for name, text in (("pictures", "a file, not a folder"), ("a.csv.studio.json", '{"version": 2}')):
        Path("given", name).write_text(text)
        before = contents("given")
        assert server.ask("/projects/save", edited)["is_blocked"]
        assert contents("given") == before
        Path("given", name).unlink()
    server.ask("/projects/save", edited)
    assert Path("given/pictures/x.png").read_bytes() == Path("x.png").read_bytes()


def test_a_new_picture_is_saved_beside_the_users_own_of_that_name(studio, folder):
    Path("given/pictures").mkdir(parents=True)
    Path("given/a.csv").write_text("Title,Image\ncat,\n")
    Path("given/pictures/x.png").write_text("my own")
    write("x.png", blocks(RED))
    pack("given/photo.zip", {"x.png": Path("x.png").read_bytes()})
    server = studio("given")
    (photo,) = server.ask("/projects/open", {"ids": ["given/photo.zip"]})["pictures"]
    edited = with_cell(server, {"cards": "given/a.csv"}, 0, 1, "pictures/x.png")
    next(iter(edited["tables"].values()))["pictures"] = {"pictures/x.png": photo["id"]}
    assert "deck" in server.ask("/projects/save", edited)
    named = Path("given/a.csv").read_text().split()[1].split(",")[1]
    assert Path("given", named).read_bytes() == Path("x.png").read_bytes()
    assert Path("given/pictures/x.png").read_text() == "my own"


def test_a_project_takes_no_file_from_outside(studio, folder):
    Path("given/photos").mkdir(parents=True)
    write("given/photos/a.png", blocks(RED))
    write("secret.png", blocks(BLUE))
    Path("given/photos/b.png").symlink_to(folder / "secret.png")
    assert "lies outside" in studio("given").ask("/projects/download", {"cards": "given/photos"})["error"]
