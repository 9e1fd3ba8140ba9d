"""deck.json: which file holds each card, and reading a deck back from it."""

import json
import os
import re
import unicodedata
from collections.abc import Container, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from pixeltools import Picture, PixeltoolsError, image_paint, load, rect
from pixeltools.arrays import Pixels, has_alpha
from pixeltools.errors import check_name_length, check_version
from pixeltools.files import audit_read, is_svg_name, open_image, open_svg
from pixeltools.runtime import quote_path
from procedural.sheets.text_encodings import read_text

from .card import Card, Drawing
from .card_sheets import pictures_in
from .pieces import Piece
from .shapes import parse_shape
from .sizes import DPI, MIN_PRINT_DPI, MM, TOO_SMALL_TO_PRINT, Size, parse_length
from .trimming import square_corners

VERSION = 2
"""It adds sizes and cuts. A deck that needs neither is still written as version 1."""
FILE_NAME = "deck.json"
BACK = "back"
_LONGEST_STEM = 100  # bytes
_OTHER_EXPORTS = re.compile(r"preview\.|atlas|tts_|retro_")
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
_RESERVED_STEMS = {BACK, "preview", *_WINDOWS_DEVICES}


class CardFiles(NamedTuple):
    """The cards that an export draws, with their file names: every face, the deck's back, then own backs."""

    cards: Sequence[Card]
    backs: dict[Card, str]
    drawn: list[tuple[str, Card]]
    """Each with a distinct, safe file name, without an extension."""

    @staticmethod
    def of(cards: Sequence[Card], back: Card) -> "CardFiles":
        """Name a file for each card and each distinct back."""
        owners: dict[Card, list[Card]] = {}
        for card in cards:
            if card.back and card.back is not back:
                owners.setdefault(card.back, []).append(card)
        names = [card.name for card in cards]
        # A back that several cards share goes by its own name.
        names += [
            f"{own[0].name} back" if len(own) == 1 else f"back {one.name}" for one, own in owners.items()
        ]
        stems = _unique_stems(names)
        backs = [(BACK, back), *zip(stems[len(cards) :], owners, strict=True)]
        return CardFiles(
            cards, {one: stem for stem, one in backs}, [*zip(stems, cards, strict=False), *backs]
        )

    def names(self, suffix: str) -> list[str]:
        return [stem + suffix for stem, _ in self.drawn]

    @property
    def faces(self) -> list[Card]:
        return [card for _, card in self.drawn]

    def described(self, suffix: str, bleed: float) -> dict[str, Any]:
        """Return the contents of deck.json. `bleed` is in pixels."""
        entries = []
        for (stem, _), card in zip(self.drawn, self.cards, strict=False):
            entry = {"name": card.name, "file": stem + suffix, "match": card.match, "count": card.count}
            if card.back and self.backs[card.back] != BACK:
                entry["back"] = self.backs[card.back] + suffix
            entries.append(entry)
        document = {"version": 1, "back": BACK + suffix, "cards": entries}
        back = next(iter(self.backs))
        if any(card.piece != Piece(back.size) for card in self.faces):
            document |= {"version": VERSION, **_describe_piece(back.piece)}
            for entry, card in zip(entries, self.cards, strict=True):
                entry |= _describe_piece(card.piece)
        return document | {"bleed": round(bleed, 3)} if bleed else document


def _describe_piece(piece: Piece) -> dict[str, Any]:
    size = {"size": [round(side / MM, 4) for side in piece.size]}
    return size | {"cut": piece.cut} if piece.cut else size


def _read_piece(entry: dict[str, Any]) -> Piece:
    width, height = (parse_length(f"{side}mm") for side in entry["size"])
    if not (width and height):
        raise ValueError(f"{entry['size']} is not a size")
    return Piece(Size(width, height), parse_shape(entry["cut"]) if "cut" in entry else "")


def _unique_stems(names: Sequence[str]) -> list[str]:
    """Turn card names into distinct file names that are safe on every system."""
    taken, repeats, result = set(_RESERVED_STEMS), dict[str, int](), []
    for written in names:
        name = unicodedata.normalize("NFKC", written).casefold()
        words = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in name).split()
        stem = base = "_".join(words).encode()[:_LONGEST_STEM].decode(errors="ignore") or "card"
        while stem in taken:
            repeats[base] = repeats.get(base, 1) + 1
            stem = f"{base}_{repeats[base]}"
        taken.add(stem)
        result.append(stem)
    return result


def is_export(source: Path) -> bool:
    """Say whether this is a deck that we exported, or its manifest. Other programs have a deck.json too."""
    for path in (source / FILE_NAME, source / "atlas.json") if source.is_dir() else (source,):
        if path.suffix.lower() == ".json" and path.is_file():
            audit_read(path)
            text = path.read_bytes()
            if all(key in text for key in (b'"version"', b'"back"', b'"match"')):
                return True
    return False


def unlisted_picture_warnings(folder: Path, listed: Container[Path]) -> list[str]:
    """Warn of pictures in an exported deck's folder that its manifest does not list."""
    pictures = pictures_in(folder)[0] if folder.is_dir() else []
    names = [path.name for path in pictures if path not in listed and not _OTHER_EXPORTS.match(path.name)]
    if not names:
        return []
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    advice = f"To take every picture, move {FILE_NAME} away."
    return [f"left out {', '.join(names[:3])}{more}, which {FILE_NAME} does not list. {advice}"]


def to_json(value: object) -> bytes:
    # A file name's stray byte is half a character, which JSON can hold only as an escape.
    return (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def read_manifest(source: str | os.PathLike[str]) -> tuple[list[Card], Card]:
    """Read an exported deck's cards and its back. Their pictures are read only when they are drawn."""
    check_name_length(path := Path(source))
    if not path.is_file():
        found = [path / name for name in (FILE_NAME, "atlas.json") if (path / name).is_file()]
        path = max(found, key=lambda file: file.stat().st_mtime_ns, default=path)  # the later export
    if not path.is_file():
        raise PixeltoolsError(
            f"{source} holds no {FILE_NAME}. Make a deck there with: pixeltools deck {quote_path(source)}"
        )
    try:
        document = json.loads(read_text(path))
        manifest = document["meta"]["deck"] if "frames" in document else document
        has_pieces = str(manifest["version"]).strip().removesuffix(".0") != "1"
        if has_pieces:
            check_version(manifest["version"], VERSION, path.name)
        places = _atlas_cells(path, document) if "frames" in document else None

        def place_of(file: str) -> tuple[Path, tuple[int, ...] | None]:
            name, cell = places[file] if places else (file, None)
            return _resolve_inside(path.parent, name), cell

        back, cell = place_of(manifest["back"])
        bleed = float(manifest.get("bleed", 0))
        width, height, scale = _measure_back(back, cell)
        usual = Piece(Size((width - 2 * bleed) * scale, (height - 2 * bleed) * scale))
        blurred = f"the exported deck {TOO_SMALL_TO_PRINT} (about {DPI / scale:.0f} dpi). Export it larger."
        warnings = (blurred,) if DPI / scale < MIN_PRINT_DPI else ()

        def face(file: str, piece: Piece) -> Drawing:
            picture, cell = place_of(file)
            draw = partial(_draw_stored_face, picture, picture.stat().st_mtime_ns, cell, piece, bleed * scale)
            return Drawing(
                piece.size, draw, sources=(picture, path.absolute()), warnings=warnings, cut=piece.cut
            )

        cards, backs = [], dict[str | None, Card]()
        for one in manifest["cards"]:
            piece, file = _read_piece(one) if has_pieces else usual, one.get("back")
            if "back" in one and file not in backs:
                backs[file] = Card(
                    Path(file).stem.removeprefix(f"{BACK}_") or BACK, face(file, piece.reverse())
                )
            front = face(one["file"], piece)
            cards.append(Card(one["name"], front, one.get("match", ""), one.get("count", 1), backs.get(file)))
        return cards, Card("Back", face(manifest["back"], _read_piece(manifest) if has_pieces else usual))
    except PixeltoolsError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, ZeroDivisionError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise PixeltoolsError(f"{path} is damaged ({cause}). Export the deck again.") from None


def _measure_back(back: Path, cell: tuple[int, ...] | None) -> tuple[float, float, float]:
    """Return the back's width and height in its own units, and the dots in one unit."""
    if is_svg_name(back):
        width, height = open_svg(back).units
        return width, height, 1
    frame = open_image(back).first()
    width, height = cell[2:] if cell else frame.pixels.shape[1::-1]
    return width, height, DPI / round((frame.metadata.dpi or (DPI,))[0], 1)


def _resolve_inside(folder: Path, name: str) -> Path:
    """Find a file that the manifest names, and refuse one outside its folder."""
    parts = re.split(r"[/\\]", name)
    if ".." in parts or not parts[0] or ":" in name:
        raise PixeltoolsError(f"the deck in {folder} names {name!r}, which is outside it. Move the file in.")
    if not (path := folder.joinpath(*parts)).is_file():
        raise PixeltoolsError(
            f"the deck's file {path} is missing. Put it back, or take its card out of {FILE_NAME}."
        )
    return path.absolute()


def _atlas_cells(path: Path, first: dict[str, Any]) -> dict[str, tuple[str, tuple[int, ...]]]:
    """Map each frame's name to its atlas image, and its `(x, y, width, height)` there."""
    others = [
        json.loads(read_text(_resolve_inside(path.parent, name)))
        for name in first["meta"].get("related_multi_packs", [])
    ]
    return {
        name: (sheet["meta"]["image"], tuple(int(entry["frame"][key]) for key in "xywh"))
        for sheet in (first, *others)
        for name, entry in sheet["frames"].items()
    }


@lru_cache(maxsize=2)
def _load_atlas(path: Path, changed: int) -> Pixels:
    """Load an atlas image once for all its cards. `changed` is only part of the cache's key."""
    return load(path)


def _draw_stored_face(
    path: Path, changed: int, cell: tuple[int, ...] | None, piece: Piece, bleed: float, _: float
) -> Picture:
    size = piece.size
    picture, outer = Picture(*size, "transparent"), (size.width + 2 * bleed, size.height + 2 * bleed)
    if is_svg_name(path):
        return picture.fill(rect(-bleed, -bleed, *outer), image_paint(path, -bleed, -bleed, *outer))
    if cell:
        x, y, width, height = cell
        pixels = _load_atlas(path, changed)[y : y + height, x : x + width].copy()
    else:
        pixels = load(path)
    if not piece.cut:
        square_corners(pixels)
    elif has_alpha(pixels):  # Its colours go on outside the cut, and serve as a bleed.
        pixels[..., 3] = pixels[..., 3].max()
    return picture.fill(rect(-bleed, -bleed, *outer), image_paint(pixels, -bleed, -bleed, *outer))
