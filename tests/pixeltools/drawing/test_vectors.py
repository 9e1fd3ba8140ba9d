import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from pixeltools import Picture, PixeltoolsError, image_paint, load, rect, save
from tests import drawings
from tests.viewers import on_white, viewed


def holds_an_image(name):
    return bool(re.search(rb"<image|/Subtype /Image", Path(name).read_bytes()))


@pytest.mark.parametrize("file", ["out.svg", "out.pdf"])
@pytest.mark.parametrize("name", drawings.EVERY)
def test_other_renderers_draw_what_we_draw(name, file, folder):
    picture = drawings.EVERY[name]
    save(picture, file)
    difference = np.abs(viewed(file, 480, 480) - on_white(picture.render(4)))
    assert difference.mean() < 1.5
    assert np.percentile(difference, 99.5) < 24
    is_curves = name in drawings.CURVES or (name, file) == ("blur", "out.svg")
    assert holds_an_image(file) != is_curves


def test_a_picture_is_saved_in_any_image_format(folder):
    picture = drawings.CURVES["linear"]
    save(picture, "out.png")
    assert np.array_equal(load("out.png"), picture.render())
    with pytest.warns(UserWarning, match="transparency"):
        save(picture, "out.jpg", quality=95)
    assert np.abs(np.asarray(Image.open("out.jpg")) - on_white(picture.render())).mean() < 3


def test_dpi_sets_the_printed_size(folder):
    picture = Picture(600, 300, "red")
    save(picture, "a.pdf")
    save(picture, "b.pdf", dpi=300)
    save(picture, "c.SVG", dpi=300)
    assert [pypdfium2.PdfDocument(name)[0].get_size() for name in ("a.pdf", "b.pdf")] == [
        (600, 300),
        (144, 72),
    ]
    assert 'width="2in" height="1in"' in Path("c.SVG").read_text()


def test_pixels_are_saved_as_pdf_and_svgz(folder):
    save(drawings.PHOTO, "out.pdf")
    save(drawings.PHOTO, "out.svgz")
    (image,) = pypdfium2.PdfDocument("out.pdf")[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert np.array_equal(image.get_bitmap().to_pil(), drawings.PHOTO)
    assert np.abs(load("out.svgz")[..., :3].astype(int) - drawings.PHOTO).mean() < 1


def test_what_is_cropped_off_a_photo_stays_out_of_the_file(folder):
    photo = np.random.default_rng(0).integers(0, 256, (600, 600, 3), np.uint8)
    save(Picture(600, 600).fill(rect(100, 100, 50, 50), image_paint(photo)), "out.svg")
    assert Path("out.svg").stat().st_size < photo.size / 50


@pytest.mark.parametrize("file", ["out.svg", "out.pdf"])
def test_the_same_picture_gives_the_same_bytes(file, folder):
    contents = set()
    for _ in range(2):
        save(drawings.WITH_PIXELS["shadow"], file)
        contents.add(Path(file).read_bytes())
    assert len(contents) == 1


def test_a_missing_folder_is_named(folder):
    with pytest.raises(PixeltoolsError, match="no folder nowhere"):
        save(Picture(9, 9), "nowhere/out.svg")
