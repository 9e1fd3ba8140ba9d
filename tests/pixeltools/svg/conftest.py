import base64
import io

import numpy as np
import pytest
from PIL import Image

_DRAW = """async source => {
    const image = new Image();
    image.src = source;
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
    canvas.getContext("2d").drawImage(image, 0, 0);
    return canvas.toDataURL();
}"""


@pytest.fixture(scope="session")
def chromium(browser):
    """`chromium(markup)` gives the RGBA pixels that a browser shows for an SVG."""
    page = browser.new_page(color_scheme="light")

    def draw(markup):
        url = page.evaluate(_DRAW, "data:image/svg+xml;base64," + base64.b64encode(markup.encode()).decode())
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("RGBA"))

    yield draw
    page.close()
