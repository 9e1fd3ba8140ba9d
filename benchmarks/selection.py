"""Selecting a thing by a point, beside the same model in transformers."""

import statistics
import subprocess
from collections.abc import Iterator
from importlib.util import find_spec

from PIL import Image

from pixeltools.recoloring.networks.sam.checkpoint import REPOSITORY, REVISION

from .measuring import PIXELTOOLS, Row, peak_megabytes, python, race
from .recolor import portrait

# It only finds the mask. It neither paints nor saves.
TRANSFORMERS = f"""import numpy as np, torch
from PIL import Image
from transformers import Sam2Model
model = Sam2Model.from_pretrained("{REPOSITORY}", revision="{REVISION}")
image = Image.open("12.jpg")
square = (np.asarray(image.resize((1024, 1024), Image.Resampling.BILINEAR)) / 255 - 0.45) / 0.225
point = torch.tensor([[[[940 / image.width * 1024, 2340 / image.height * 1024]]]])
with torch.no_grad():
    masks = model(torch.tensor(square).float().permute(2, 0, 1)[None], point, torch.tensor([[[1]]])).pred_masks
    mask = torch.nn.functional.interpolate(masks[0, :, 2:], image.size[::-1], mode="bilinear") > 0"""
# The second point adds her helmet, and the third spares a part of her suit.
CLICKS = """import time, pixeltools
pixels, suit, helmet = pixeltools.load("12.jpg"), (940, 2340), (3300, 2900)
for options in ({"object": suit}, {"object": [suit, helmet]}, {"object": [suit, helmet], "except_": "@700,2600"}):
    start = time.perf_counter()
    pixeltools.select(pixels, **options)
    print(time.perf_counter() - start)"""


def rows() -> Iterator[Row]:
    Image.fromarray(portrait()).save("12.jpg", quality=92)
    command = [PIXELTOOLS, "recolor", "12.jpg", "out.jpg", "--object", "940,2340", "--to", "teal"]
    if find_spec("transformers"):
        yield Row(
            "--object on a 12 MP JPEG / transformers",
            *race(command, python(TRANSFORMERS), rounds=3),
            "s",
            0.3,
        )
    else:
        print("The command was not timed: its peer needs transformers and PyTorch.")
    yield Row("--object on a 12 MP JPEG: peak memory / 800 MB", peak_megabytes(command), 800, "MB", 1)
    runs = [map(float, subprocess.check_output(python(CLICKS)).split()) for _ in range(5)]
    first, adding, sparing = map(statistics.median, zip(*runs, strict=True))
    yield Row("A further point that adds / the first", adding, first, "s", 0.1)
    yield Row("A further point that spares / the first", sparing, first, "s", 0.1)
