"""The scoring command, on photos whose right scores are known."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from scoring.measures import Comparison
from tests.locations import ROOT
from tests.photos import SHIRT, X, cloth, photo

RED, BLUE = (photo((SHIRT, cloth(color))) for color in ("#c81e23", "#231ec8"))
HALF_DONE = np.where(X[..., None] < 125, BLUE, RED)


def score(*words):
    command = [sys.executable, "-m", "scoring", *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def photos(tmp_path):
    Image.fromarray(RED).save(tmp_path / "shirt.jpg", quality=95)
    rows = ["file\tflags\tchanges\tstays", "shirt.jpg\t--to green\t80,50,90,100\t0,0,60,200"]
    (tmp_path / "cases.tsv").write_text("\n".join(rows))
    return tmp_path


def test_a_thing_that_changes_whole_is_not_torn():
    result = Comparison(RED, BLUE)
    assert (result.torn_pixels(), result.false_contours()) == (0, 0)
    assert result.share(result.plain_reds()) == 1


def test_a_thing_that_changes_by_half_is_torn():
    result = Comparison(RED, HALF_DONE)
    assert result.torn_pixels() > 250
    assert result.false_contours() > 50
    assert result.share(result.plain_reds()) == pytest.approx(0.5, abs=0.02)


def test_the_table_counts_the_photos_that_pass(photos):
    assert "| Marked rectangles change or stay | 1 of 1 |" in score(photos).stdout


def test_a_bad_threshold_loses_the_photo_and_its_picture_is_kept(photos):
    settings = [
        "support.SUPPORT.max_support=-1",
        "support.SUPPORT.vivid_bonus=0",
        "own_versions.OWN_VERSION.min_area=2",
    ]
    told = score(photos, *(f"--set={one}" for one in settings), "--failures", photos / "misses").stdout
    assert "| Marked rectangles change or stay | 0 of 1 |" in told
    assert [path.name for path in photos.glob("misses/*/*")] == ["shirt.jpg"]


def test_a_misspelt_threshold_is_refused(photos):
    result = score(photos, "--set", "joining.JOINING.pul=3")
    assert result.returncode == 2
    assert "'pul'" in result.stderr
