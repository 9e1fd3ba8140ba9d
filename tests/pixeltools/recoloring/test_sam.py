"""The model: its forward pass, and how its file is found."""

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from skimage import data

from pixeltools.recoloring.networks.sam import checkpoint
from pixeltools.recoloring.networks.sam.decoder import PointLabel, PromptPoint, decode
from pixeltools.recoloring.networks.sam.encoder import encode
from tests.photos import SHIRT, cloth, disc, photo
from tests.scenes import emblem, paint, write

# Taken once from Sam2Model of transformers 5.27, for the astronaut with each pixel doubled.
# They are the logits of the last three masks at `SAMPLES`, and those masks' predicted overlaps.
SAMPLES = [32, 32, 96, 160, 160, 160, 224, 224], [32, 96, 96, 32, 96, 160, 32, 224]
ONE_POINT = (
    [
        [-10.12, 1.48, 1.25, 5.84, 6.99, 5.95, 6.09, -2.58],
        [-9.83, -3.17, -2.3, 0.66, -0.22, -0.56, 0.96, -3.58],
        [-12.5, -4.39, -3.3, 4.72, 5.42, 5.62, 5.67, -4.1],
    ],
    [0.697, 0.445, 0.708],
)
EVERY_KIND_OF_PROMPT = (
    [
        [-12.42, -1.12, -0.51, 7.83, 7.51, 6.28, 7.32, -7.84],
        [-6.92, -2.58, -2.05, 2.56, 1.89, 1.91, 2.38, -5.38],
        [-11.33, -4.16, -3.25, 8.47, 7.51, 7.16, 7.89, -8.31],
    ],
    [0.87, 0.937, 0.952],
)


def test_the_forward_pass_agrees_with_transformers():
    encoding = encode(np.float32(data.astronaut().repeat(2, 0).repeat(2, 1)))
    places = [(240, 600), (450, 240), (40, 30), (730, 1020)]
    labels = [PointLabel.INSIDE, PointLabel.OUTSIDE, PointLabel.TOP_LEFT, PointLabel.BOTTOM_RIGHT]
    points = [
        PromptPoint((x + 0.5) / 1024, (y + 0.5) / 1024, one)
        for (x, y), one in zip(places, labels, strict=True)
    ]
    first = decode(encoding, points[:1])
    second = decode(encoding, points, first.logits[3])
    for masks, (logits, overlaps) in ((first, ONE_POINT), (second, EVERY_KIND_OF_PROMPT)):
        assert np.allclose(masks.logits[1:, *SAMPLES], logits, atol=0.06)
        assert np.allclose(masks.overlaps[1:], overlaps, atol=0.005)


def test_the_encoding_is_the_same_for_any_number_of_threads():
    image = np.float32(data.astronaut()[:256, :256])
    assert all(map(np.array_equal, encode(image, 1), encode(image, 3)))


class Hub(BaseHTTPRequestHandler):
    """Serves its server's `content` as the model, or refuses if that is None."""

    def do_HEAD(self):
        self.server.requests.append(self.path)
        self.send_response(403 if self.server.content is None else 200)
        self.send_header("X-Repo-Commit", checkpoint.REVISION)
        self.send_header("ETag", f'"{checkpoint.SHA_256}"')
        self.send_header("Content-Length", str(len(self.server.content or b"")))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(folder):
    """A hub of our own. `hub.run` runs the command against it, with an empty cache."""
    write("photo.png", photo((SHIRT, cloth("#c81e23"))))
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.content = [], None

        def run(line="photo.png out.png --object 120,100", **variables):
            own = {
                name: value
                for name, value in os.environ.items()
                if not name.startswith(("HF_", "PIXELTOOLS"))
            }
            own |= {"HF_HOME": str(folder / "cache"), "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}"}
            command = [sys.executable, "-m", "pixeltools", "recolor", *line.split()]
            done = subprocess.run(
                command, env=own | {"NO_PROXY": "*"} | variables, capture_output=True, text=True
            )
            return done.returncode, done.stderr.splitlines()

        server.run = run
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("variables", [{}, {"HF_HUB_OFFLINE": "1"}], ids=["refused", "offline"])
def test_without_the_model_one_line_says_how_to_get_it(variables, hub):
    status, lines = hub.run(**variables)
    assert (status, len(lines)) == (1, 1)
    assert checkpoint.REVISION in lines[0] and checkpoint.FOLDER_VARIABLE in lines[0]
    assert not Path("out.png").exists()


def test_a_damaged_download_is_replaced_and_then_the_network_is_left_alone(hub):
    hub.content = b"half of a model"
    status, lines = hub.run()
    assert status == 1 and "damaged" in lines[-1]
    hub.content = checkpoint.find_checkpoint().read_bytes()
    status, lines = hub.run()
    assert status == 0 and "156 MB" in lines[0]
    assert all(checkpoint.REVISION in path for path in hub.requests if "/resolve/" in path)
    hub.requests.clear()
    status, lines = hub.run()
    assert (status, len(lines), hub.requests) == (0, 1, [])


def test_a_variable_names_the_models_folder(hub, folder):
    variables = {checkpoint.FOLDER_VARIABLE: str(folder)}
    Path(checkpoint.FILE_NAME).write_bytes(b"another model")
    status, lines = hub.run(**variables)
    assert status == 1 and "damaged" in lines[0]
    Path(checkpoint.FILE_NAME).write_bytes(checkpoint.find_checkpoint().read_bytes())
    assert hub.run(**variables)[0] == 0
    assert hub.requests == []


@pytest.mark.parametrize(
    "line",
    [
        "photo.png out.png",
        "photo.png out.png --from red --except pink --invert",
        "flat.png out.png --object 41,18 --except @0,0",
        "flat.jpg out.png --object 5,30,200,140",
        "flat.png out.png --from any --object 0,0,80,76 --invert --to transparent",
    ],
)
def test_colours_and_flat_art_need_no_model(line, hub):
    write("flat.png", paint(emblem(), "red", "white"))
    write("flat.jpg", photo((SHIRT | disc(30, 60, 20), "red"), backdrop="white", grain=0), quality=75)
    assert hub.run(line)[0] == 0
    assert hub.requests == []
