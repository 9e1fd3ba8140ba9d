"""A photo that the model has encoded, and the masks that it predicts there."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import numpy as np

from pixeltools.arrays.grids import dilate, erode, label_components, resize_bilinear
from pixeltools.arrays.pixels import Floats, Mask, Pixels, flatten_alpha, to_depth
from pixeltools.matting.proxy import Cell, Proxy
from pixeltools.recoloring.networks.sam import decoder, encoder
from pixeltools.recoloring.networks.sam.checkpoint import load_weights
from pixeltools.recoloring.networks.sam.decoder import PointLabel, PromptPoint
from pixeltools.recoloring.select.analysis import analyze
from pixeltools.recoloring.select.people import SKIN, predict_cells
from pixeltools.recoloring.select.scene import Scene
from pixeltools.recoloring.select.segmentation import features_of

SIDE = 768  # The model was trained at 1024, which takes nearly twice as long.
_SURE_SKIN = 0.8  # likelihood
_SURE_LOGIT, _DOUBTFUL_LOGIT = 8, 1.5
_MIN_DOUBTFUL_AREA = 150  # of the model's 192 × 192
_BEHIND_TRANSPARENCY = (200, 200, 200)
_KEPT_PHOTOS, _KEPT_RESULTS = 4, 64  # A photo takes about 25 MB, and a result about 1.

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom, in cells."""


class Prompt(NamedTuple):
    inside: tuple[Cell, ...] = ()
    outside: tuple[Cell, ...] = ()
    box: Bounds | None = None


@dataclass(frozen=True)
class MaskPrediction:
    logits: Floats
    overlap: float
    """The model's own estimate of the mask's intersection over union."""
    proxy: Proxy

    @cached_property
    def cells(self) -> Mask:
        return self.cells_above(0)

    def cells_above(self, threshold: float) -> Mask:
        """Threshold the logits. An unsure area would come out speckled, so it is taken or left as a whole."""
        logits = self.logits - np.float32(threshold)
        doubtful = np.abs(logits) < _DOUBTFUL_LOGIT
        areas = label_components(dilate(erode(doubtful, 2), 2))
        is_large = np.bincount(areas.ravel()) > _MIN_DOUBTFUL_AREA
        guides = np.sign(np.bincount(areas.ravel(), logits.ravel())) * _DOUBTFUL_LOGIT
        logits = np.where((areas > 0) & is_large.take(areas), guides.take(areas), logits)
        return (resize_bilinear(logits, *self.proxy.shape) > 0) & self.proxy.visible


class MaskPredictions(NamedTuple):
    """The mask for several prompts together, and what one point may mean: a person, a pocket, or a coat."""

    joint: MaskPrediction
    whole: MaskPrediction
    detail: MaskPrediction
    part: MaskPrediction


class Photo:
    def __init__(self, pixels: Pixels, proxy: Proxy, threads: int | None) -> None:
        self.proxy, self.analysis = proxy, analyze(proxy, True, threads)
        skin, hair = predict_cells(proxy, SKIN.view).likelihoods
        self.skin, self.hair = skin > _SURE_SKIN, hair > 0.5
        with ThreadPoolExecutor(1) as pool:
            image = pool.submit(_model_input, pixels)
            load_weights()  # In this thread, so that Ctrl-C can stop a download.
        self._encoding = encoder.encode(image.result(), threads)
        self._height, self._width = (length / proxy.step for length in pixels.shape[:2])  # in cells
        self._results: dict[Hashable, Any] = {}

    @cached_property
    def features(self) -> Floats:
        """Each cell's colour, as `features_of` gives it."""
        return features_of(self.proxy.colors)

    def mask_at(self, cell: Cell) -> Mask:
        cells = np.zeros(self.proxy.shape, bool)
        cells[cell] = True
        return cells

    def cached(self, function: Callable[["Photo", *Arguments], Result], *arguments: *Arguments) -> Result:
        """Cache `function(self, *arguments)`, so that a further point costs only its own step."""
        key, results = (function, arguments), self._results
        if key not in results:
            results[key] = function(self, *arguments)
        if len(results) > _KEPT_RESULTS:
            self._results = {}
        result: Result = results[key]
        return result

    def predict_at(self, cell: Cell) -> MaskPredictions:
        return self.cached(Photo.predict, Prompt((cell,)))

    def predict(self, prompt: Prompt, earlier: Mask | None = None) -> MaskPredictions:
        """Ask the model for its masks. With `earlier`, the model refines that mask."""
        points = self._points(prompt.inside, PointLabel.INSIDE)
        points += self._points(prompt.outside, PointLabel.OUTSIDE)
        if prompt.box:
            left, top, right, bottom = prompt.box
            points.append(PromptPoint(left / self._width, top / self._height, PointLabel.TOP_LEFT))
            points.append(PromptPoint(right / self._width, bottom / self._height, PointLabel.BOTTOM_RIGHT))
        hint = (
            None
            if earlier is None
            else (2 * resize_bilinear(earlier, SIDE // 4, SIDE // 4) - 1) * _SURE_LOGIT
        )
        masks = decoder.decode(self._encoding, points, hint)
        pairs = zip(masks.logits, masks.overlaps.tolist(), strict=True)
        return MaskPredictions._make(MaskPrediction(logits, overlap, self.proxy) for logits, overlap in pairs)

    def _points(self, cells: Sequence[Cell], kind: PointLabel) -> list[PromptPoint]:
        return [PromptPoint((x + 0.5) / self._width, (y + 0.5) / self._height, kind) for y, x in cells]


def _model_input(pixels: Pixels) -> Floats:
    """Return the picture as a square, which is how the model was trained."""
    from PIL import Image  # Slow to import, and points into flat art do without.

    stride = max(1, min(pixels.shape[:2]) // (2 * SIDE))
    image = Image.fromarray(
        flatten_alpha(to_depth(pixels[::stride, ::stride], np.uint8), _BEHIND_TRANSPARENCY)
    )
    return np.asarray(image.resize((SIDE, SIDE), Image.Resampling.BICUBIC, reducing_gap=2), np.float32)


_photos: OrderedDict[Hashable, Photo] = OrderedDict()
_photos_lock = threading.Lock()
_one_at_a_time = threading.Lock()  # Encoding uses every core, and two requests for one photo should share it.


def encode_photo(scene: Scene) -> Photo:
    """Encode a picture, unless it is one of the last few."""
    key = scene.proxy, scene.pixels.shape, scene.checksum  # The proxy misses fine detail and soft alpha.
    if photo := _recall(key):  # It need not wait while another is encoded.
        return photo
    with _one_at_a_time:
        photo = _recall(key) or Photo(scene.pixels, scene.proxy, scene.threads)
        with _photos_lock:
            _photos[key] = photo
            if len(_photos) > _KEPT_PHOTOS:
                _photos.popitem(last=False)
        return photo


def _recall(key: Hashable) -> Photo | None:
    with _photos_lock:
        if key in _photos:
            _photos.move_to_end(key)
        return _photos.get(key)
