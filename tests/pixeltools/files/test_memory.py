import struct
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from pixeltools.files.reading import open_image

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Other systems do not enforce these limits.")
LIMITED = """import resource, sys
resource.setrlimit(getattr(resource, sys.argv.pop(1)), (10**9, 10**9))
from pixeltools.cli.main import run
run()"""


def claiming(name, width, height):
    """A small JPEG with a huge size in its header, and enough bytes to pass for whole."""
    Image.new("RGB", (8, 8)).save(name)
    data = bytearray(Path(name).read_bytes())
    struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
    data[-2:-2] = bytes(width * height // 500)
    Path(name).write_bytes(data)
    return name


@on_linux
@pytest.mark.parametrize(
    ("limit", "command"),
    [
        ("RLIMIT_AS", "recolor a.jpg b.jpg"),
        ("RLIMIT_AS", "fill a.jpg b.jpg --at 0,0 --color red"),
        ("RLIMIT_DATA", "palette a.jpg"),
    ],
)
def test_a_picture_beyond_the_process_limit_is_refused_in_one_line(folder, limit, command):
    claiming("a.jpg", 20_000, 20_000)
    run = subprocess.run([sys.executable, "-c", LIMITED, limit, *command.split()], capture_output=True)
    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert "a.jpg: it does not fit in memory." in run.stderr.decode()


def test_a_reduced_jpeg_is_decoded_at_its_small_size(folder):
    assert open_image(claiming("a.jpg", 8000, 8000)).reduced(8).pixels.shape == (1000, 1000, 3)
