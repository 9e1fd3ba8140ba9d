import gc
import subprocess
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from pixeltools import PixeltoolsError, recolor_files
from tests.scenes import BLUE, RED, WHITE, blocks, centres, noise, read, write


@pytest.fixture
def pairs(folder):
    for number in range(5):
        write(f"{number}.png", blocks(RED, WHITE))
    (folder / "2.png").write_text("not a picture")
    return [(folder / f"{number}.png", folder / "out" / "deep" / f"{number}.png") for number in range(5)]


def check(pairs, reports):
    assert [(report.input, report.output) for report in reports] == pairs
    assert [report.share for report in reports] == [0.5, 0.5, 0, 0.5, 0.5]
    assert "2.png: this is not an image" in reports[2].error
    assert centres(read(pairs[4][1])) == [BLUE, WHITE]


def test_one_bad_file_does_not_stop_the_rest(pairs):
    seen = []
    check(pairs, recolor_files(iter(pairs), progress=seen.append))
    assert len(seen) == 5


def test_spawned_workers(pairs):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        check(pairs, recolor_files(pairs, executor=pool))


def test_a_dask_cluster(pairs):
    distributed = pytest.importorskip("distributed", reason="installed with the dev extra")
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        check(pairs, recolor_files(pairs, executor=client.get_executor(pure=False)))


def test_collisions_are_refused_before_any_work(pairs, folder):
    with pytest.raises(PixeltoolsError, match="would both be written"):
        recolor_files([("0.png", "x.png"), ("1.png", "./x.png")])
    with pytest.raises(PixeltoolsError, match="overwrite the input"):
        recolor_files([("0.png", "1.png"), ("1.png", "x.png")])
    assert not (folder / "x.png").exists()


@pytest.mark.parametrize("extension", ["jpg", "png", "webp"])
def test_a_picture_is_freed_without_the_garbage_collector(folder, extension):
    name, pixels = f"in.{extension}", blocks(RED, WHITE, side=600)
    write(name, pixels)
    recolor_files([(name, f"first.{extension}")])
    gc.disable()
    tracemalloc.start()
    try:
        recolor_files([(name, f"second.{extension}")])
        assert tracemalloc.get_traced_memory()[0] < pixels.nbytes / 2
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory differently")
def test_the_memory_of_the_command_does_not_grow_with_the_folder(folder):
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )

    def peak_bytes(count):
        (folder / str(count)).mkdir()
        for number in range(count):
            write(f"{count}/{number}.tif", pixels)
        command = ["-m", "pixeltools", "recolor", str(count), "--out-dir", f"out-{count}", "--jobs", "2"]
        return 1024 * int(subprocess.check_output([sys.executable, "-c", script, sys.executable, *command]))

    pixels = noise(1000, 1000) // 16
    assert peak_bytes(20) < peak_bytes(4) + 4 * pixels.nbytes
