import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from pixeltools import PixeltoolsError, load
from pixeltools.files import memory
from pixeltools.files.reading import open_image

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, the memory cannot be known.")
GB = 2**30
LIMITED = """import resource, sys
resource.setrlimit(getattr(resource, sys.argv.pop(1)), (10**9, 10**9))
from pixeltools.cli.main import run
run()"""


def claiming(name, width, height):
    """A small file with a huge size in its header, and enough bytes to pass for whole."""
    Image.new("RGB", (8, 8)).save(name)
    with open(name, "r+b") as file:
        data = bytearray(file.read())
        if name.endswith(".jpg"):
            struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, height, width)
            data[-2:-2] = bytes(width * height // 500)
        elif name.endswith(".png"):
            struct.pack_into(">II", data, 16, width, height)
            struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
        elif name.endswith(".gif"):
            struct.pack_into("<HH", data, 6, width, height)
        else:
            struct.pack_into("<ii", data, 18, width, height)
        file.seek(0)
        file.write(data)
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
    assert "a.jpg: 20000×20000 needs at least 1,200 MB of memory, and only" in run.stderr.decode()


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.bmp"])
def test_other_formats_are_refused_too(folder, monkeypatch, name):
    monkeypatch.setattr(memory, "room", lambda: 299e6)
    with pytest.raises(PixeltoolsError, match="needs at least 300 MB of memory, and only 299 MB"):
        load(claiming(name, 10_000, 10_000))


def test_adding_alpha_counts(refused, monkeypatch):
    monkeypatch.setattr(memory, "room", lambda: 699e6)
    claiming("a.jpg", 10_000, 10_000)
    assert "at least 700 MB" in refused("fill a.jpg b.png --at 0,0 --color transparent")


def test_what_needs_little_is_not_refused(folder, monkeypatch):
    monkeypatch.setattr(memory, "room", lambda: 0)
    assert load(claiming("a.gif", 8, 8)).shape[:2] == (8, 8)
    assert open_image(claiming("a.jpg", 8000, 8000)).reduced(8).pixels.shape == (1000, 1000, 3)


V1, V2 = "sys/fs/cgroup/memory", "sys/fs/cgroup"
IN_V1, IN_V2 = {"proc/self/cgroup": "5:cpu:/x\n4:memory:/a/b\n0::/\n"}, {"proc/self/cgroup": "0::/a/b\n"}


@on_linux
@pytest.mark.parametrize(
    ("files", "gigabytes"),
    [
        ({}, 8 + 2),
        ({"proc/self/status": "Name:\tpython\nVmRSS:\t 1048576 kB\n"}, 8 + 2 + 1),
        ({"proc/meminfo": ""}, float("inf")),
        (IN_V2 | {f"{V2}/a/b/memory.max": "max\n"}, 8 + 2),
        (IN_V2 | {f"{V2}/a/b/memory.max": GB}, 1 + 2),
        (IN_V2 | {f"{V2}/a/memory.max": GB, f"{V2}/a/memory.swap.max": 0}, 1),
        (IN_V2 | {f"{V2}/memory.max": 4 * GB, f"{V2}/memory.stat": f"anon {GB}\nfile {2 * GB}\n"}, 4 - 1 + 2),
        (IN_V2 | {f"{V2}/other/memory.max": GB}, 8 + 2),
        ({"proc/self/cgroup": "0::/../a\n", f"{V2}/memory.max": GB}, 8 + 2),
        (IN_V1 | {f"{V1}/a/b/memory.limit_in_bytes": 9223372036854771712}, 8 + 2),
        (
            IN_V1 | {f"{V1}/memory.limit_in_bytes": 3 * GB, f"{V1}/memory.stat": f"total_rss {GB}\n"},
            3 - 1 + 2,
        ),
        (IN_V1 | {f"{V1}/a/memory.limit_in_bytes": GB, f"{V1}/a/memory.memsw.limit_in_bytes": 2 * GB}, 2),
    ],
)
def test_room_is_the_least_that_the_system_and_the_groups_allow(tmp_path, monkeypatch, files, gigabytes):
    monkeypatch.setattr("resource.getrlimit", lambda _: (-1, -1))
    system = {"proc/meminfo": "MemFree: 1024 kB\nMemAvailable:  8388608 kB\nSwapFree:  2097152 kB\n"}
    for name, text in (system | files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(text))
    assert memory.room(tmp_path) == gigabytes * GB
