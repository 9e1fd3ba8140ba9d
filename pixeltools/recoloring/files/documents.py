"""Recolouring everything in a file: pages, palettes and animations."""

from dataclasses import replace

import numpy as np

from pixeltools.arrays.pixels import Bytes, Mask, Pixels, is_grey, pack_rgba, to_depth, with_alpha
from pixeltools.errors import PixeltoolsError
from pixeltools.files.document import Document, Encoded, Frame, IndexedPixels
from pixeltools.files.indexed import exact_palette, extended_palette, with_entries
from pixeltools.recoloring.color_maps import Votes
from pixeltools.recoloring.engine import Recolorer
from pixeltools.recoloring.layers.compositing import MaskedLayer
from pixeltools.recoloring.options.recipe import Recipe
from pixeltools.recoloring.report import Remarks
from pixeltools.recoloring.select.scope import allowed_area, restrict


class DocumentRecoloring:
    """A recipe applied to one document. It counts the pixels as the recoloured frames are read."""

    def __init__(
        self,
        document: Document,
        first: Frame,
        recipe: Recipe,
        shared: list[MaskedLayer] | None = None,
        *,
        in_place: bool = False,
    ) -> None:
        """Start from `first`, the document's first frame, decoded. `shared` is as for `Recolorer`.

        With `in_place`, a still's own pixels may be overwritten, so there can be no `preview`.
        """
        self._in_place = in_place and document.is_still and not first.palette
        self.first, self._shared = first, shared
        self.changed = self.total = 0
        if document.count == 1:
            document = replace(document, frames=lambda: iter([first]))
        self._document, self._recipe = document, recipe
        self._recolorers: dict[bytes | None, Recolorer] = {}
        self._votes: Votes | None = None
        self._first_result: tuple[Frame, int] | None = None
        if document.is_animation and not recipe.selects_nothing:
            if recipe.points_at_things:
                raise PixeltoolsError(
                    'things move in an animation, so --object, --add and --except "@X,Y" cannot name one. '
                    'Use --from "@X,Y" with --box or --mask.'
                )
            if recipe.add_mask is not None:
                raise PixeltoolsError("--add-mask is for still pictures. Use --from any with --mask.")
            if recipe.invert:
                raise PixeltoolsError(
                    "--invert is for still pictures. Use --from any --box with --except COLOR."
                )
            self._votes = Votes(self._recolorer(first).apply_to_swatches)
            if document.poster:
                self._vote(self._votes, document.poster)
            for frame in document.frames():
                self._vote(self._votes, frame)

    def result(self) -> Document:
        self.changed = self.total = 0
        return self._document.map(self._recolor_and_count)

    def changes_nothing(self) -> bool:
        """Return whether every frame stays as it is. It looks no further than the first that changes."""
        poster, total = self._document.poster, 0
        if poster and self._recolor(poster)[1]:
            return False
        for frame in self._document.frames():
            if self._recolor(frame)[1]:
                return False
            total += frame.pixels.shape[0] * frame.pixels.shape[1]
        self.total = total
        return True

    def rewrite_tables(self, strip: bool) -> Encoded | None:
        """Return the same file with other colour tables, if that is all it takes."""
        rewrite = self._document.with_new_colors
        is_by_color = not (self._recipe.is_local or self._recipe.selects_nothing)
        if rewrite is None or not is_by_color or self._recolorer(self.first).removes:
            return None
        for frame in self._document.frames():
            self._recolor_and_count(frame)
        return rewrite((self._votes or self._own_votes(self.first)).map_palette, strip)

    def preview(self) -> tuple[Bytes, Pixels]:
        """Return the first frame's selection and result."""
        after = self._recolor(self.first)[0].pixels
        if self._recipe.invert or (self._recipe.has_objects and not self._recipe.swaps):
            return self._recolorer(self.first).select(self.first.pixels), after
        selected = _differs(self.first.pixels, after)
        if not (self._votes or self.first.palette):
            selected |= self._recolorer(self.first).select(self.first.pixels) > 1
        # A soft edge is wholly selected, since only its share changes anyway. So the mask gives the same result again.
        return restrict(allowed_area(self._recipe, self.first.pixels), selected), after

    def remarks(self) -> Remarks:
        """Return the remarks, once the frames have been recoloured."""
        first = self._recolorer(self.first)
        matched = {label for recolorer in self._recolorers.values() for label in recolorer.matched}
        unmatched = tuple(label for label in first.labels if label not in matched)
        return replace(first.remarks, unmatched=unmatched)

    def _recolorer(self, frame: Frame) -> Recolorer:
        icc = frame.metadata.icc
        if icc not in self._recolorers:
            convert = None
            if icc:
                from pixeltools.files.metadata.profiles import srgb_converter  # Slow to import.

                convert = srgb_converter(icc)
            self._recolorers[icc] = Recolorer(self._recipe, self.first.pixels, convert, self._shared)
        return self._recolorers[icc]

    def _vote(self, votes: Votes, frame: Frame) -> None:
        votes.add(frame.pixels, self._recolorer(frame).apply_everywhere(frame.pixels))

    def _own_votes(self, frame: Frame) -> Votes:
        votes = Votes(self._recolorer(frame).apply_to_swatches)
        self._vote(votes, frame)
        return votes

    def _recolor_and_count(self, frame: Frame) -> Frame:
        result, changed = self._recolor(frame)
        self.changed += changed
        self.total += frame.pixels.shape[0] * frame.pixels.shape[1]
        return result

    def _recolor(self, frame: Frame) -> tuple[Frame, int]:
        """Recolour a frame, and count the pixels that changed. The first frame's result is cached."""
        if frame is not self.first:
            return self._recolor_uncached(frame)
        self._first_result = self._first_result or self._recolor_uncached(frame)
        return self._first_result

    def _recolor_uncached(self, frame: Frame) -> tuple[Frame, int]:
        recolorer, palette, storage = self._recolorer(frame), frame.palette, frame.storage
        if self._votes:
            pixels, palette = self._votes.apply(frame.pixels), None
            if self._recipe.is_local:
                pixels = recolorer.confine(frame.pixels, pixels)
            storage = storage._replace(grey=storage.grey and self._votes.stays_grey() and is_grey(pixels))
        elif self._recipe.selects_nothing:
            outcome = recolorer.apply(frame.pixels)
            if palette and not (self._recipe.dither or self._recipe.is_local):
                entries = recolorer.apply(palette.entries[None]).pixels[0]
                palette = IndexedPixels(palette.indices, with_alpha(entries))
            else:
                palette = palette and exact_palette(outcome.pixels)
            storage = storage._replace(grey=storage.grey and not self._document.is_animation)
            return frame._replace(pixels=outcome.pixels, palette=palette, storage=storage), outcome.changed
        elif palette and not self._recipe.is_local:
            palette = with_entries(palette, self._own_votes(frame).map_palette(palette.entries))
            pixels = palette.pixels()
        else:
            outcome = recolorer.apply(frame.pixels, in_place=self._in_place)
            palette = palette and extended_palette(palette, frame.pixels, outcome.pixels)
            return frame._replace(pixels=outcome.pixels, palette=palette), outcome.changed
        changed = int(np.count_nonzero(_differs(frame.pixels, pixels)))
        return frame._replace(pixels=pixels, palette=palette, storage=storage), changed


def _differs(before: Pixels, after: Pixels) -> Mask:
    result: Mask = pack_rgba(to_depth(before, np.uint8)) != pack_rgba(to_depth(after, np.uint8))
    return result
