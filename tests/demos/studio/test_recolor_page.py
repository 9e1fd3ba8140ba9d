"""Recolouring in the browser, to the downloaded file."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from skimage import data

from tests.demos.studio.recolor_page import click, command, seen, settled
from tests.scenes import write

expect = pytest.importorskip("playwright.sync_api").expect

SUIT, FLAG = (80, 350), (20, 150)
TINT = 255 * np.array([1, 0.1, 0.7])
LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><script>document.title = "run"</script>
<rect width="10" height="10" fill="#d22"/><circle cx="15" cy="5" r="4" fill="#222"/></svg>"""


@pytest.fixture
def photo(folder):
    exif = Image.Exif()
    exif[315] = "An artist"
    Image.fromarray(data.astronaut()).save("her suit.jpg", quality=92, exif=exif)
    return "her suit.jpg"


def opened(visit, photo, **options):
    visitor = visit(**options)
    visitor.open("Open a picture…", photo)
    expect(visitor.page.locator("#changed")).to_contain_text("Click")
    return visitor


def dulled(color):
    """CSS's saturate(0.35) contrast(0.75), by the formulas of the Filter Effects standard."""
    grey = color @ (0.213, 0.715, 0.072)
    return 127.5 + 0.75 * (grey + 0.35 * (color - grey) - 127.5)


def test_a_click_to_a_download_that_is_the_commands(visit, photo, written_by):
    visitor = visit()
    page = visitor.page
    visitor.screenshot("welcome")
    visitor.open("Open a picture…", photo)
    expect(page.locator("#changed")).to_contain_text("Click the thing")
    click(visitor, SUIT)
    click(visitor, FLAG, modifiers=["Shift"])
    page.get_by_label("New colour, as a hex code").fill("#2040c0")
    line = command(visitor, "2040c0")
    assert re.fullmatch(
        r"pixeltools recolor 'her suit.jpg' 'her suit-recolored.jpg' --object '[78]\d,3[45]\d' --to 2040c0 "
        r"--except '@[12]\d,1[45]\d' --match",
        line,
    )
    settled(visitor)
    red, _, blue = seen(visitor, (110, 310))
    assert blue > red + 40
    saved = visitor.download("Save full size")
    assert saved == written_by(line)
    assert Image.open(io.BytesIO(saved["her suit-recolored.jpg"])).getexif()[315] == "An artist"
    visitor.screenshot("result")


def test_colours_palettes_colourways_and_undo(visit, photo, written_by):
    Path("brand.hex").write_text("6b21a8\n0f766e\n")
    visitor = opened(visit, photo)
    visitor.page.get_by_role("button", name=re.compile("coral|chocolate|tomato|salmon|peru")).first.click()
    visitor.open("Palette…", "brand.hex")
    for color in ("#6b21a8", "#0f766e"):
        visitor.button(color).click()
        visitor.button("Add this colour").click()
    line = command(visitor, "--colorway 0f766e", "colorways")
    expect(visitor.page.locator("#colorways img[src]")).to_have_count(2)
    visitor.screenshot("colorways")
    saved = visitor.download("Save all")
    assert (saved, len(saved)) == (written_by(line), 3)  # With the sheet.

    for _ in range(2):
        visitor.page.keyboard.press("Control+z")
    command(visitor, "--to 6b21a8")
    visitor.button("Redo").click()
    command(visitor, "--to 0f766e")
    visitor.page.get_by_role("button", name="Remove: #").click()
    expect(visitor.page.locator("#colorways img:not([src])")).to_have_count(1)


def test_the_slider_the_selection_and_zoom(visit, photo):
    visitor = opened(visit, photo)
    page, near = visitor.page, (110, 310)
    original, flag = seen(visitor, near), seen(visitor, FLAG)
    click(visitor, SUIT)
    settled(visitor)
    page.get_by_role("radio", name="Before and after").check()
    visitor.screenshot("compare")
    assert np.abs(seen(visitor, near) - original).max() < 25
    page.get_by_role("slider", name="Before and after").fill("10")
    assert np.abs(seen(visitor, near) - original).max() > 80

    page.get_by_role("radio", name="Selection").check()
    expect(page.get_by_alt_text("Selection")).to_be_visible()
    visitor.screenshot("selection")
    expect(page.locator("#recolor")).to_have_attribute("aria-busy", "false")
    # The whole picture is dulled, and only what is chosen is tinted.
    assert np.abs(seen(visitor, FLAG) - dulled(flag)).max() < 3
    assert np.abs(seen(visitor, near) - (0.45 * dulled(original) + 0.55 * TINT)).max() < 6

    width = page.get_by_role("application").bounding_box()["width"]
    for _ in range(2):
        visitor.button("Zoom in").click()
    assert page.get_by_role("application").bounding_box()["width"] == pytest.approx(2 * width, abs=2)


def test_by_keyboard_alone_with_every_control_named(visit, photo):
    visitor = opened(visit, photo)
    page = visitor.page

    def tab_to(id):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("document.activeElement.id") == id:
                return
        pytest.fail(f"Tab never reaches {id}")

    tab_to("canvas")
    for key in (
        "Shift+ArrowDown",
        "Shift+ArrowDown",
        "Shift+ArrowDown",
        "Shift+ArrowLeft",
        "Shift+ArrowLeft",
        "Enter",
    ):
        page.keyboard.press(key)
    settled(visitor)
    visitor.screenshot("keyboard")
    tab_to("target")
    for key in ("Tab", "Tab", "ArrowRight", "ArrowDown", "Enter"):  # From teal, past blue, to the row below.
        page.keyboard.press(key)
    command(visitor, "--to f5ecd7")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Fine-tune")).to_be_focused()
    tab_to("save-picture")
    with page.expect_download():
        page.keyboard.press("Enter")
    for tab in ("Recolour", "Decks"):
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("button", name=re.compile("Save full size|Ace of spades"))).to_be_visible()
        tree = page.locator("body").aria_snapshot()
        assert (
            re.findall(r"- (?:button|textbox|slider|combobox|checkbox|radio|spinbutton)\b(?! \").*", tree)
            == []
        )


def test_a_stale_answer_never_replaces_a_newer_one(visit, photo):
    visitor = opened(visit, photo)
    page = visitor.page
    # The first answer is held back until the second is on screen, and takes no notice of being aborted.
    page.evaluate("""() => {
        const fetched = window.fetch;
        window.fetch = async (path, options) => {
            if (!path.endsWith("/result") || window.release) return fetched(path, options);
            const answer = await fetched(path, { ...options, signal: undefined });
            await new Promise((resolve) => { window.release = resolve; document.body.dataset.held = ""; });
            return answer;
        };
    }""")
    click(visitor, SUIT)
    page.wait_for_selector("body[data-held]")
    visitor.button("purple").click()
    settled(visitor)
    newer = page.get_by_alt_text("After").get_attribute("src")
    page.evaluate("async () => { window.release(); await new Promise((done) => setTimeout(done, 400)); }")
    assert page.get_by_alt_text("After").get_attribute("src") == newer


def test_a_large_photo_gets_a_draft_and_then_its_full_size(visit, folder):
    Image.fromarray(data.coffee()).resize((1500, 1000)).save("cup.jpg")
    visitor = visit("cup.jpg")
    expect(visitor.page.locator("#changed")).to_contain_text("Click")
    with visitor.page.expect_response(re.compile("/draft")):
        click(visitor, (312, 688), (1500, 1000))
    settled(visitor)
    expect(visitor.page.get_by_alt_text("After")).to_have_js_property("naturalWidth", 1500)


def test_bad_files_and_colours_leave_the_work_and_names_stay_text(visit, photo, cli):
    Path("broken.png").write_bytes(b"\x89PNG\r\n\x1a\nnot really")
    Path(name := "<img src=x onerror=alert(1)>.jpg").write_bytes(Path(photo).read_bytes())
    visitor = visit()
    page = visitor.page
    visitor.drop(page.locator("body"), name, event="paste")
    expect(page.locator("#picture-name")).to_contain_text(name)
    click(visitor, SUIT)
    before = command(visitor, "--object")
    visitor.drop(page.locator("#viewport"), "broken.png")
    expect(page.get_by_role("alert")).to_have_text(
        cli("recolor broken.png out.png").err.removeprefix("pixeltools: ")
    )
    visitor.screenshot("bad-file")
    page.get_by_label("New colour, as a hex code").fill("tael")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("teal")
    assert command(visitor, "--object") == before
    assert page.locator("img[src=x]").count() == 0
    expect(box := page.get_by_label("New colour, as a hex code")).to_have_value("tael")
    box.fill("navy")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Colour picker")).to_have_value("#000080")
    box.fill("")
    page.keyboard.press("Enter")
    expect(box).to_have_value("navy")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_an_svg_stays_an_svg_and_its_script_never_runs(visit, folder, written_by):
    Path("logo.svg").write_text(LOGO)
    visitor = visit("logo.svg", size=(820, 1180), has_touch=True)
    expect(visitor.page.locator("#changed")).to_contain_text("Click the colour")
    click(visitor, (5, 5), (20, 10))
    line = command(visitor, "--from dd2222")
    settled(visitor)
    visitor.screenshot("tablet")
    saved = visitor.download("Save full size")
    assert saved == written_by(line) == {"logo-recolored.svg": LOGO.replace("#d22", "#1f7a8c").encode()}
    assert visitor.page.title() == "pixeltools studio"
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 820


def test_a_folder_offers_its_pictures_and_transparency_gets_a_png(visit, folder, written_by):
    Path("shop/more").mkdir(parents=True)
    pixels = np.full((60, 80, 3), 255, np.uint8)
    pixels[20:40, 20:60] = 200, 30, 30
    write("shop/a.png", pixels)
    Image.fromarray(pixels).save("shop/more/b.jpg")
    visitor = visit("shop")
    expect(visitor.page.locator("#picture-name")).to_contain_text("a.png")
    visitor.page.get_by_role("button", name="more/b.jpg").click()
    expect(visitor.page.locator("#picture-name")).to_contain_text("b.jpg")
    visitor.page.get_by_role("button", name=re.compile("^white, #")).first.click()
    visitor.button("transparent").click()
    line = command(visitor, "more/b.jpg b-recolored.png")
    assert visitor.download("Save full size") == written_by(line.replace("more/", "shop/more/"))
    expect(visitor.page.get_by_role("progressbar")).to_be_hidden()
    saves = []
    visitor.page.on("request", lambda request: request.url.endswith("/save") and saves.append(request))
    with visitor.page.expect_download():
        visitor.button("Save full size").evaluate("button => { button.click(); button.click(); }")
    assert len(saves) == 1
    assert sorted(path.name for path in Path("shop").rglob("*")) == ["a.png", "b.jpg", "more"]


def test_a_dropped_text_file_is_a_palette_unless_it_comes_with_pictures(visit, folder, written_by):
    name = "Tom's  #1, a&b.png"
    write(name, np.full((20, 20, 3), (200, 30, 30), np.uint8))
    Path("notes.txt").write_text("To do")
    Path("inks.txt").write_text("; paint.net Palette File\nFF0F766E\n" + "FFFFFFFF\n" * 95)
    visitor = visit()
    visitor.drop(visitor.page.locator("body"), "notes.txt", name)
    visitor.page.get_by_role("button", name=re.compile(", #c81e1e")).first.click()
    visitor.drop(visitor.page.locator("body"), "inks.txt")
    expect(visitor.page.locator("#remark")).to_contain_text("Its last 95 entries")
    visitor.page.locator("#palette").get_by_role("button", name="#0f766e").click()
    assert visitor.download("Save full size") == written_by(command(visitor, "--to 0f766e"))
