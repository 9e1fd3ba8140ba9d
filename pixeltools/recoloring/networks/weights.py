"""Reads the weights that `training/export.py` writes."""

from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np

from ...arrays import Floats

FOLDER = Path(str(import_module("pixeltools.assets").__file__)).with_name("models")
FORMAT_VERSION = 1

Weights = dict[str, Floats]


@cache
def load(name: str) -> Weights:
    """Each layer's kernel and `LAYER_bias`."""
    with np.load(FOLDER / f"{name}.npz") as stored:
        weights = {key: stored[key].astype(np.float32) for key in stored.files}
    if weights.pop("version") != FORMAT_VERSION:
        raise RuntimeError(f"{name}.npz belongs to another version of pixeltools")
    return weights
