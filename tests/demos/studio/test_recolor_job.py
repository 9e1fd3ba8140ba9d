"""Finishing a recolouring job in the browser: correcting a selection, a folder, and losing nothing."""

import io
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data

from pixeltools.recoloring.networks.sam import checkpoint
from tests.demos.studio.recolor_page import click, command, drag, expect, seen, settled
from tests.scenes import write

SIZE = (240, 120)
LEFT, MIDDLE, RIGHT = (40, 60), (120, 60), (200, 60)
RED, BLACK, TEAL, PURPLE = (200, 30, 30), (0, 0, 0), (31, 122, 140), (107, 33, 168)


@pytest.fixture
def shapes(folder):
    """Two red squares and a black one, on white."""
    pixels = np.full((120, 240, 3), 255, np.uint8)
    for (x, y), color in ((LEFT, RED), (MIDDLE, RED), (RIGHT, BLACK)):
        pixels[y - 25 : y + 25, x - 25 : x + 25] = color
    write("shapes.png", pixels)
    return pixels


def ready(visitor, name="shapes.png"):
    expect(visitor.page.locator("#picture-name")).to_contain_text(name)
    expect(visitor.page.locator("#changed")).not_to_be_empty()
    return visitor


def colors_in(content, *points, mode="RGB"):
    image = Image.open(io.BytesIO(content)).convert(mode)
    return [image.getpixel(point) for point in points or (LEFT, MIDDLE, RIGHT)]


def saved(visitor, *points):
    return colors_in(visitor.download("Save full size")["shapes-recolored.png"], *points)


def take_red(visitor):
    visitor.page.get_by_role("button", name=re.compile(", #c81e1e")).click()


def type_color(visitor, text):
    box = visitor.page.get_by_label("New colour, as a hex code")
    box.fill(text)
    return box


def is_the_commands(files, line, written_by):
    """Whether the command writes the download's result, once the download's masks lie beside the picture."""
    masks = {name: content for name, content in files.items() if name.endswith("mask.png")}
    for name, content in masks.items():
        Path(name).write_bytes(content)
    return written_by(line) | masks == files


def test_each_click_and_box_changes_what_it_touches(visit, shapes, written_by):
    visitor = ready(visit("shapes.png"))
    drag(visitor, [(5, 20), (155, 100)], SIZE)
    click(visitor, MIDDLE, SIZE, modifiers=["Shift"])
    command(visitor, "--except")
    assert saved(visitor) == [TEAL, RED, BLACK]
    click(visitor, (110, 50), SIZE)
    click(visitor, RIGHT, SIZE)
    click(visitor, LEFT, SIZE, modifiers=["Shift"])
    expect(visitor.page.locator("#chosen li")).to_have_count(5)
    files = visitor.download("Save full size")
    assert colors_in(files["shapes-recolored.png"]) == [RED, TEAL, TEAL]
    assert is_the_commands(files, command(visitor, "--mask shapes-mask.png"), written_by)


def test_a_click_steps_to_a_larger_reading_and_back(visit, shapes):
    visitor = ready(visit("shapes.png"))
    click(visitor, LEFT, SIZE)
    visitor.button("Larger").click()
    assert saved(visitor) == [TEAL, TEAL, BLACK]
    visitor.button("Smaller").click()
    assert saved(visitor) == [TEAL, RED, BLACK]
    visitor.button("Smaller").click()
    expect(visitor.page.locator("#remark")).to_contain_text("no less")


def test_a_swatch_a_click_and_the_brush_combine(visit, shapes, written_by):
    visitor = ready(visit("shapes.png"))
    take_red(visitor)
    click(visitor, RIGHT, SIZE)
    command(visitor, "--from c81e1e --add")
    assert BLACK not in (colors := saved(visitor)) and colors[:2] == [TEAL, TEAL]
    visitor.page.get_by_role("radio", name="Brush").check()
    visitor.page.get_by_label("Brush size").fill("60")
    drag(visitor, [(20, 10), (100, 10)], SIZE)
    visitor.page.get_by_role("radio", name="Erase").check()
    drag(visitor, [(40, 45), (40, 75)], SIZE)
    line = command(visitor, "--mask shapes-mask.png --add-mask shapes-add-mask.png")
    files = visitor.download("Save full size")
    points = (60, 10), (60, 25), LEFT, (55, 60)
    assert colors_in(files["shapes-recolored.png"], *points) == [TEAL, (255, 255, 255), RED, TEAL]
    assert is_the_commands(files, line, written_by)


def test_a_black_thing_is_tinted_and_outlined_and_then_cut_out(visit, shapes, written_by):
    visitor = ready(visit("shapes.png"))
    visitor.page.get_by_role("radio", name="Selection").check()
    click(visitor, (190, 50), SIZE)
    settled(visitor)
    red, green, blue = seen(visitor, (210, 70), SIZE)
    assert min(red, blue) > green + 50
    shot = np.asarray(
        Image.open(io.BytesIO(visitor.page.get_by_role("application").screenshot())).convert("RGB")
    )
    row = shot[len(shot) * 70 // 120, shot.shape[1] * 165 // 240 : shot.shape[1] * 185 // 240]
    assert row.min(axis=1).max() > 245 and row.max(axis=1).min() < 15  # A white line, and a black one.

    visitor.button("Cut it out").click()
    line = command(visitor, "--invert")
    files = visitor.download("Save full size")
    assert files == written_by(line)
    assert [one[3] for one in colors_in(files["shapes-cut-out.png"], mode="RGBA")] == [0, 0, 255]


def test_choices_and_undo_outlast_a_visit_and_a_reload_and_leaving_is_questioned(visit, shapes):
    write("other.png", shapes)
    visitor = ready(visit("shapes.png"))
    page, questions = visitor.page, []
    page.on("dialog", lambda dialog: (questions.append(dialog.type), dialog.accept()))
    click(visitor, LEFT, SIZE)
    click(visitor, RIGHT, SIZE)
    visitor.button("purple").click()
    visitor.button("Add this colour").click()
    visitor.drop(page.locator("body"), "other.png")
    expect(ready(visitor, "other.png").page.locator("#chosen li")).to_have_count(0)
    page.reload()
    ready(visitor, "other.png").page.get_by_role("button", name="shapes.png").click()
    expect(page.locator("#chosen li")).to_have_count(2)
    expect(page.get_by_label("Name of the colourway")).to_have_value("purple")
    assert questions == ["beforeunload"]
    for _ in range(3):
        visitor.button("Undo").click()
    assert saved(visitor) == [TEAL, RED, BLACK]
    expect(page.get_by_role("button", name="shapes.png")).to_contain_text("Saved")
    page.reload()
    expect(visitor.button("Redo")).to_be_enabled()
    assert questions == ["beforeunload"]


def test_a_setting_shows_and_stays_with_its_own_picture(visit, shapes):
    write("first.png", shapes)
    visitor = ready(visit("first.png"), "first.png")
    page = visitor.page
    take_red(visitor)
    page.get_by_text("Fine-tune").click()
    page.get_by_label("Keep the lightness").check()
    page.get_by_text("Fine-tune").click()
    expect(page.get_by_text("lightness kept")).to_be_visible()
    visitor.drop(page.locator("body"), "shapes.png")
    take_red(ready(visitor))
    visitor.button("purple").click()
    assert saved(visitor) == [PURPLE, PURPLE, BLACK]
    page.get_by_role("button", name="first.png").click()
    expect(page.get_by_text("lightness kept")).to_be_visible()


def test_a_swatch_after_typing_and_a_save_during_a_save_take_effect(visit, shapes):
    visitor = ready(visit("shapes.png"))
    page, held, arrived = visitor.page, [], []
    take_red(visitor)
    box = type_color(visitor, "tael")
    visitor.button("Save full size").click()
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("tael")
    type_color(visitor, "navy")
    visitor.button("purple").click(delay=100)
    command(visitor, "--to 6b21a8")
    expect(box).to_have_attribute("aria-invalid", "false")

    page.route("**/api/jobs/1", lambda route: held.append(route), times=1)
    page.on("download", lambda download: arrived.append(download))
    with page.expect_request("**/api/jobs/1"):
        visitor.button("Save full size").click()
    type_color(visitor, "black")
    visitor.button("Save full size").click()
    command(visitor, "--to 000000")
    with page.expect_download(lambda _: len(arrived) == 2):
        held[0].continue_()
    assert [colors_in(one.path().read_bytes(), LEFT) for one in arrived] == [[PURPLE], [BLACK]]


def test_small_print_in_a_large_transparent_logo_can_be_chosen(visit, folder):
    pixels = np.zeros((1200, 1600, 4), np.uint8)
    pixels[100:500, 100:900] = *RED, 255
    pixels[1000:1100, 800] = *BLACK, 255  # The smaller copy has only the odd columns.
    write("logo.png", pixels)
    visitor = ready(visit("logo.png"), "logo.png")
    visitor.button("Add this colour").click()
    visitor.page.get_by_role("application").evaluate("""(canvas) => {
        const box = canvas.getBoundingClientRect();
        const at = { clientX: box.x + box.width * 800.5 / 1600, clientY: box.y + box.height * 1050 / 1200 };
        canvas.onclick(at);
    }""")
    settled(visitor)
    expect(visitor.page.locator("#colorways img[src]")).to_have_count(1)
    expect(visitor.page.get_by_role("alert")).to_be_hidden()
    choices = {"steps": [{"kind": "click", "points": [[1400, 1150]]}]}
    assert "1400,1150" in visitor.server.ask("/pictures/1/colorway", choices)["error"]


def test_a_folder_is_one_job_with_named_colourways_and_a_sheet(visit, shapes):
    Path("shop/more").mkdir(parents=True)
    Path("shop/a.png").write_bytes(b"\x89PNG\r\n\x1a\nnot really")
    for name in ("shop/mug.png", "shop/more/mug.png", "cap.png", "hat.png"):
        write(name, shapes)
    Path("brand.hex").write_text("0f766e\n")
    visitor = ready(visit("shop"), "mug.png")
    page = visitor.page
    expect(page.get_by_role("alert")).to_contain_text("a.png")
    take_red(visitor)
    visitor.drop(page.locator("body"), "cap.png", "hat.png", "brand.hex")
    click(ready(visitor, "cap.png"), RIGHT, SIZE)
    for spelling in ("red", "#F00", "rgb(255, 0, 0)", "ff0000"):
        type_color(visitor, spelling)
        visitor.button("Add this colour").click()
    visitor.button("purple").click()  # The palette has left the usual swatches.
    visitor.button("Add this colour").click()
    expect(page.locator("#colorways li")).to_have_count(2)
    name = page.get_by_label("Name of the colourway #6b21a8")
    name.fill("a/b")
    name.press("Enter")
    expect(name).to_have_attribute("aria-invalid", "true")
    name.fill("Royal plum")
    command_line = page.locator("[data-command=colorways] code")
    page.get_by_role("button", name="mug.png Ready", exact=True).click()
    expect(command_line).to_contain_text(
        "mug.png --from c81e1e --colorway red=ff0000 --colorway 'Royal plum=6b21a8'"
    )
    canvas, frame = (page.locator(one).bounding_box() for one in ("#canvas", "#viewport"))
    assert frame["y"] <= canvas["y"] and canvas["y"] + canvas["height"] <= frame["y"] + frame["height"]

    visitor.button("Same colours in the other pictures").click()
    files = visitor.download("Save all")
    stems = ("mug", "mug (2)", "cap", "hat")
    assert set(files) == {
        "sheet.png",
        *(f"{stem}-{way}.png" for stem in stems for way in ("red", "Royal plum")),
    }
    assert colors_in(files["cap-Royal plum.png"]) == [RED, RED, PURPLE]
    assert colors_in(files["hat-Royal plum.png"]) == [PURPLE, PURPLE, BLACK]
    assert PURPLE in {color for _, color in Image.open(io.BytesIO(files["sheet.png"])).getcolors(10**6)}
    expect(page.locator("#remark")).to_contain_text("a.png is left out")


def test_shared_colourways_outlast_undo_a_cut_out_and_a_removed_picture(visit, shapes):
    write("other.png", shapes)
    write("stray.png", shapes)
    visitor = ready(visit("shapes.png"))
    page = visitor.page
    take_red(visitor)
    visitor.button("purple").click()
    visitor.button("Add this colour").click()
    visitor.drop(page.locator("body"), "other.png", "stray.png")
    name = ready(visitor, "other.png").page.get_by_label("Name of the colourway #6b21a8")
    name.fill("Plum")
    name.press("Enter")
    page.get_by_role("button", name="shapes.png Ready").click()
    ready(visitor).button("Undo").click()
    expect(page.locator("#remark")).to_contain_text("Plum is gone from every picture")
    visitor.button("Redo").click()
    expect(name).to_have_value("Plum")

    page.get_by_role("button", name="stray.png").get_by_text("×").click()
    expect(page.locator("#save-count")).to_have_text("1 of 2 pictures ready")
    visitor.button("Cut it out").click()
    visitor.screenshot("cut-out-with-colourways")
    files = visitor.download("Save all")
    assert set(files) == {"sheet.png", "shapes-Plum.png", "shapes-cut-out.png"}
    assert colors_in(files["shapes-Plum.png"]) == [PURPLE, PURPLE, BLACK]


class SlowHub(BaseHTTPRequestHandler):
    """Sends a third of a file of the model's size, and the rest when its server's `goes_on` is set."""

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("X-Repo-Commit", checkpoint.REVISION)
        self.send_header("ETag", f'"{checkpoint.SHA_256}"')
        self.send_header("Content-Length", str(checkpoint.MEGABYTES * 10**6))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        for megabyte in range(checkpoint.MEGABYTES):
            if megabyte == checkpoint.MEGABYTES // 3:
                self.server.goes_on.wait(60)
            self.wfile.write(bytes(10**6))

    def log_message(self, *_):
        pass


def test_the_models_download_shows_its_progress(visit, folder, monkeypatch):
    Image.fromarray(data.astronaut()).save("suit.jpg")
    with ThreadingHTTPServer(("127.0.0.1", 0), SlowHub) as hub:
        hub.goes_on = threading.Event()
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        for name in [name for name in os.environ if name.startswith(("HF_", checkpoint.FOLDER_VARIABLE))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_HOME", str(folder / "cache"))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("NO_PROXY", "*")
        visitor = ready(visit("suit.jpg"), "suit.jpg")
        click(visitor, (80, 350))
        bar = visitor.page.get_by_label("Downloading the model")
        expect(bar).to_have_attribute("value", re.compile(r"^0\.[23]"), timeout=30_000)
        visitor.screenshot("model")
        hub.goes_on.set()
        expect(visitor.page.get_by_role("alert")).to_contain_text("damaged", timeout=30_000)
        expect(bar).to_be_hidden()
        hub.shutdown()
