"""One result for each colour, wherever and whenever it appears.

A palette can give a colour only one new value, and an animation flickers if frames disagree.
So every pixel is recoloured as usual, and each colour then takes the result that most of its pixels got.
"""

from collections.abc import Callable

import numpy as np

from pixeltools.arrays.pixel_art import changes_along_rows, count_distinct, is_pixel_art
from pixeltools.arrays.pixels import (
    Bytes,
    Indices,
    PackedColors,
    Pixels,
    has_alpha,
    pack_rgba,
    to_depth,
    unpack_rgba,
    with_alpha,
)
from pixeltools.arrays.tiles import strips

from .layers.compositing import Outcome

_SWATCH_SPACING = 12  # Colours that no pixel has are tried as lone pixels, this far from each other.
_MAX_BALLOTS = 4_000_000
_MIN_TALLY = 2**16  # Fewer ballots than this wait, as each tally sorts all that there are.


def _codes(pixels: Pixels) -> PackedColors:
    return pack_rgba(to_depth(pixels, np.uint8)).ravel()


def _run_starts(values: Indices) -> Indices:
    return np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1]]))


def _ballots(before: PackedColors, after: PackedColors) -> Indices:
    """Pack a colour in the upper 32 bits and what it became in the lower, so that sorting groups them by colour."""
    return before.astype(np.uint64) << 32 | after


def _search_sorted(known: PackedColors, codes: PackedColors) -> Indices:
    """Find where each code is among the sorted `known`. One that is not there gets the place of another."""
    return np.searchsorted(known, codes).clip(max=len(known) - 1)


class Votes:
    """A tally of what each colour's pixels became. `recolor` is asked about colours that no pixel had."""

    def __init__(self, recolor: Callable[[Pixels], Pixels]) -> None:
        self._recolor = recolor
        self._ballots: Indices = np.zeros(0, np.uint64)
        self._counts: Indices = np.zeros(0, np.int64)
        self._waiting: list[tuple[Indices, Indices]] = []
        self._winners: tuple[PackedColors, PackedColors] | None = None

    def add(self, before: Pixels, after: Pixels) -> None:
        for strip in strips(before.shape):
            ballots = _ballots(_codes(before[strip]), _codes(after[strip]))
            self._waiting.append(np.unique(ballots, return_counts=True))
            if sum(len(waiting) for waiting, _ in self._waiting) > max(len(self._ballots), _MIN_TALLY):
                self._tally()

    def _tally(self) -> None:
        piles = [(self._ballots, self._counts), *self._waiting]
        ballots = np.concatenate([ballots for ballots, _ in piles])
        counts = np.concatenate([counts for _, counts in piles])
        order = np.argsort(ballots, kind="stable")
        starts = _run_starts(ballots[order])
        self._ballots, self._counts = ballots[order][starts], np.add.reduceat(counts[order], starts)
        self._waiting, self._winners = [], None
        if len(self._ballots) > _MAX_BALLOTS:  # Film-like frames: keep only the leaders, to bound memory.
            leaders = self._leaders()
            self._ballots, self._counts = self._ballots[leaders], self._counts[leaders]

    def _leaders(self) -> Indices:
        """Find each colour's winning ballot. Changing wins if most pixels changed, however they differ in how."""
        colors = self._ballots >> 32
        starts = _run_starts(colors)
        sizes = np.diff(starts, append=len(colors))
        stays = colors == (self._ballots & 0xFFFFFFFF)
        lead_of_staying = np.add.reduceat(np.where(stays, self._counts, -self._counts), starts)
        is_on_winning_side = stays == (lead_of_staying > 0).repeat(sizes)
        score = np.where(is_on_winning_side, self._counts, -1)
        return np.lexsort((-score, colors))[starts]

    def _result(self) -> tuple[PackedColors, PackedColors]:
        if self._waiting:
            self._tally()
        if self._winners is None:
            winners = self._ballots[self._leaders()]
            self._winners = (winners >> 32).astype(np.uint32), winners.astype(np.uint32)
        return self._winners

    def map_palette(self, colors: Bytes) -> Bytes:
        """Return what `(N, 4)` palette entries become."""
        known, results = self._result()
        codes = pack_rgba(colors)
        places = _search_sorted(known, codes)
        new_colors = results[places]
        if (unseen := known[places] != codes).any():
            distinct, inverse = np.unique(codes[unseen], return_inverse=True)
            alone = np.zeros((1, _SWATCH_SPACING * len(distinct), 4), np.uint8)
            alone[0, ::_SWATCH_SPACING] = unpack_rgba(distinct)
            new_colors[unseen] = pack_rgba(self._recolor(alone)[0, ::_SWATCH_SPACING])[inverse]
        return unpack_rgba(new_colors)

    def apply(self, pixels: Pixels) -> Pixels:
        """Give each colour its result, in pixels that have voted."""
        known, results = self._result()
        moved = known != results
        if not moved.any():
            return pixels
        known, results = known[moved], results[moved]
        removes = bool((unpack_rgba(results)[:, 3] != 255).any())
        result = (with_alpha(pixels) if removes else pixels).copy()
        for window in strips(pixels.shape):
            codes = _codes(pixels[window])
            starts = _run_starts(codes)  # One search serves a whole run of a colour.
            places = _search_sorted(known, codes[starts]).repeat(np.diff(starts, append=len(codes)))
            hit = np.flatnonzero(known[places] == codes)
            new_colors = results[places[hit]]
            new = to_depth(unpack_rgba(new_colors), pixels.dtype)
            strip = result[window].reshape(len(codes), -1)
            if has_alpha(result):  # An alpha that did not change keeps all its bits.
                same_alpha = (new_colors >> 24) == (codes[hit] >> 24)
                new[:, 3] = np.where(same_alpha, strip[hit, 3], new[:, 3])
            strip[hit] = new[:, : result.shape[2]]
        return result

    def stays_grey(self) -> bool:
        results = unpack_rgba(self._result()[1])
        return bool((results[:, :2] == results[:, 1:3]).all())


def unify_pixel_art(before: Pixels, outcome: Outcome) -> Outcome:
    """Give each colour one result if the picture is pixel art, as it would have in an indexed picture."""
    if not outcome.changed or before.dtype != np.uint8:
        return outcome
    old, new = pack_rgba(before), pack_rgba(outcome.pixels)
    runs = changes_along_rows(old) | changes_along_rows(new)
    has_one_result_each = count_distinct(_ballots(old[runs], new[runs])) == count_distinct(old[runs])
    if has_one_result_each or not is_pixel_art(before):
        return outcome
    votes = Votes(lambda pixels: pixels)
    votes.add(before, outcome.pixels)
    after = votes.apply(before)
    after = with_alpha(after) if has_alpha(outcome.pixels) else after
    return Outcome(after.copy(), int(np.count_nonzero(pack_rgba(after) != old)))
