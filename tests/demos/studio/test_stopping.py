"""Ctrl-C stops the studio quietly, whatever it is doing."""

import time
from pathlib import Path

from skimage import data

from tests.scenes import write


def test_it_stops_quietly_while_a_photo_is_being_encoded(studio):
    Path("given").mkdir()
    write("given/photo.png", data.astronaut())
    server = studio("given")
    server.ask("/pictures", {"id": "given/photo.png"})
    time.sleep(1)
    assert "Traceback" not in server.stop()
    assert server.process.returncode == 0
