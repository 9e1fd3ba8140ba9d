"""The model's weights: found on this machine, or downloaded once."""

import hashlib
import logging
import os
import sys
import threading
from functools import cache
from pathlib import Path

import imagecodecs

from pixeltools.arrays.pixels import Floats
from pixeltools.errors import PixeltoolsError

REPOSITORY, REVISION = "facebook/sam2.1-hiera-tiny", "de431c4043854a71d8101e17995dfe596bf101a5"
FILE_NAME, MEGABYTES = "model.safetensors", 156
SHA_256 = "48c14467e5cf9e51870511feb72c89688e82dd74523142c0538b663e193ac2a7"
_CRC_32 = 0xB28DA804
FOLDER_VARIABLE = "PIXELTOOLS_MODEL_DIR"
_ADDRESS = f"https://huggingface.co/{REPOSITORY}/resolve/{REVISION}/{FILE_NAME}"
_VIDEO_LAYERS = ("memory_", "object_pointer", "temporal_")
_loading = threading.Lock()
_received: dict[str, float] = {}  # The bytes so far, while a file is being downloaded.

Weights = dict[str, Floats]


def load_weights() -> Weights:
    """Load the layers that still pictures need, by their names in the file. They are read once in a process."""
    with _loading:
        return _read_weights()


@cache
def _read_weights() -> Weights:
    from safetensors import safe_open  # Like the Hub's client, it is slow to import and seldom needed.

    with safe_open(find_checkpoint(), "numpy") as file:
        names = file.keys()
        return {name: file.get_tensor(name) for name in names if not name.startswith(_VIDEO_LAYERS)}


def find_checkpoint() -> Path:
    """Find the intact file. The network is used only if no folder is named and the cache has none."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        path = Path(folder, FILE_NAME).expanduser()
        if not _is_intact(path):
            fault = "is damaged, or is another model" if path.exists() else "does not exist"
            raise PixeltoolsError(f"{path} {fault}. Save {_ADDRESS} there, or unset {FOLDER_VARIABLE}.")
        return path

    cached = _cached_file()
    return cached if cached and _is_intact(cached) else _download(replace=cached is not None)


def needs_download() -> bool:
    return not os.environ.get(FOLDER_VARIABLE) and _cached_file() is None


def download_progress() -> float | None:
    """Return the share of the model that has arrived, or None if it is not being downloaded."""
    received = _received.get(FILE_NAME)
    return None if received is None else min(received / (MEGABYTES * 10**6), 1)


def _cached_file() -> Path | None:
    """Return the file in the client's documented cache layout. Its own look-up would take 0.2 s to import."""
    from huggingface_hub.constants import HF_HUB_CACHE

    path = Path(HF_HUB_CACHE, f"models/{REPOSITORY}".replace("/", "--"), "snapshots", REVISION, FILE_NAME)
    return path if path.is_file() else None


def _download(*, replace: bool) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.utils.tqdm import tqdm

    class CountingBar(tqdm):
        def update(self, n: float = 1) -> None:
            _received[FILE_NAME] += n
            super().update(n)

    by_hand = f"Try again online, or save {_ADDRESS} in a folder and set {FOLDER_VARIABLE} to it."
    verbosity = hub.logging.get_verbosity()
    hub.logging.set_verbosity(logging.CRITICAL)  # It would report each of its retries.
    try:
        # With no network this fails at once, whereas the download would try for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(REPOSITORY, FILE_NAME, revision=REVISION))
        print(f"Downloading SAM 2.1, which outlines things ({MEGABYTES} MB, once).", file=sys.stderr)
        _received[FILE_NAME] = 0
        path = Path(
            hub.hf_hub_download(
                REPOSITORY, FILE_NAME, revision=REVISION, force_download=replace, tqdm_class=CountingBar
            )
        )
    except Exception as error:  # The client's errors have no common base.
        message = f"selecting a thing in a photo needs a model ({MEGABYTES} MB) that could not be downloaded."
        raise PixeltoolsError(f"{message} {by_hand}") from error
    finally:
        hub.logging.set_verbosity(verbosity)
        _received.clear()
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != SHA_256:
            raise PixeltoolsError(f"the model was damaged as it was downloaded. {by_hand}")
    return path


def _is_intact(path: Path) -> bool:
    """Check a file's CRC, which shows damage in a sixth of the time that SHA-256 takes."""
    checksum = 0
    try:
        with path.open("rb") as file:
            while block := file.read(2**20):
                checksum = imagecodecs.deflate_crc32(block, checksum)
    except OSError:
        return False
    return checksum == _CRC_32
