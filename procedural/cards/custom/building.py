"""Turns entries into cards: checks everything first, and decides which cards match."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pixeltools import PixeltoolsError
from pixeltools.messages import Message, advise
from pixeltools.runtime import in_threads, quote_word
from procedural.cards.artwork.easel import Design
from procedural.cards.card import MAX_CARDS, Card
from procedural.cards.photos.loading import PictureFile
from procedural.cards.themes.theme import check_theme_font
from procedural.sheets.sheet import name_rows
from procedural.sheets.tables import raise_together

from .designs import StandardDesigns
from .entries import CardContent, CardEntry, CardSource


def build_custom_cards(
    source: CardSource, name: object, design: Design, fit: str | None, pairs: bool, two_sided: bool = False
) -> list[Card]:
    """Make the source's cards. Warnings are added to it, and all its problems are raised together."""
    entries = [
        entry._replace(copies=entry.copies * (2 if pairs and entry.row and not entry.partner else 1))
        for entry in source.entries
        if entry.copies
    ]
    if two_sided:
        entries = _as_flashcards(entries, source, name)
    total = sum(entry.copies * (2 if entry.partner and not two_sided else 1) for entry in entries)
    if total > MAX_CARDS:
        raise PixeltoolsError(f"{name} makes {total:,} cards, over the limit of {MAX_CARDS:,}. Split it.")
    problems = [
        *source.problems,
        *_text_problems(source, entries, design),
        *_picture_problems(source, entries),
    ]
    raise_together(name, sorted(problems, key=_row_of), source.files)

    designs = StandardDesigns(design, fit, is_game=any(entry.is_game_card for entry in entries))
    cards = []
    for entry, match in zip(entries, _match_keys(entries), strict=True):
        front = Card(entry.front.name, designs.drawing(entry.front), match, entry.copies)
        source.card_rows += [entry.row] * (2 if entry.partner and not two_sided else 1)
        if not entry.partner:
            cards.append(front)
            continue
        drawing = designs.drawing(entry.partner, is_partner=True)
        partner = Card(entry.partner.name, drawing, match, entry.copies)
        cards += [replace(front, back=partner)] if two_sided else [front, partner]
    if two_sided and (lone := [entry.row for entry in entries if not entry.partner]):
        source.warnings.append(
            f"there is nothing for the reverse in {name_rows(lone)}, so that is the deck's back."
        )
    source.warnings += designs.warnings
    return cards


def _as_flashcards(entries: list[CardEntry], source: CardSource, name: object) -> list[CardEntry]:
    """Give entries a reverse if none has a partner: a title's text, or else a picture's title."""
    if "corner" in source.headings and any(entry.front.corner for entry in entries):
        heading = source.headings["corner"]
        source.warnings.append(
            advise(
                f"the column {heading!r} makes the fronts game cards.",
                "ignore",
                f"For plain flashcards, add --column {quote_word(f'ignore={heading}')}.",
            )
        )
    if any(entry.partner for entry in entries):
        return entries
    if all(entry.front.text and entry.front.title and not entry.front.image for entry in entries):
        return [_move_to_reverse(entry, "text") for entry in entries]
    if not all(entry.front.image and entry.front.title for entry in entries):
        raise PixeltoolsError(
            advise(
                f"{name} has nothing for the reverse of its cards.",
                "column",
                "Give it a second column, headed Back, "
                "or name both sides with --column title=HEADING --column pair_title=HEADING.",
            )
        )
    return [_move_to_reverse(entry, "title") for entry in entries]


def _move_to_reverse(entry: CardEntry, field: Literal["title", "text"]) -> CardEntry:
    front = entry.front._replace(title="") if field == "title" else entry.front._replace(text="")
    return entry._replace(front=front, partner=CardContent(getattr(entry.front, field), color=front.color))


def _row_of(problem: str) -> int:
    return int(problem.split()[1].rstrip(",")) if problem.startswith("Row ") else 0


def _sides_of(entry: CardEntry) -> Iterator[tuple[str, CardContent]]:
    """Yield an entry's front and its partner, each with the prefix of its columns."""
    yield "", entry.front
    if entry.partner:
        yield "pair_", entry.partner


def _text_problems(source: CardSource, entries: list[CardEntry], design: Design) -> Iterator[str]:
    for entry in entries:
        for prefix, content in _sides_of(entry):
            for field, font in (("title", "title"), ("text", "text"), ("corner", "index")):
                try:
                    check_theme_font(getattr(content, field), design.theme, font)
                except PixeltoolsError as error:
                    place = source.place(entry.row, prefix + field) or f"{content.name}: "
                    yield Message(f"{place}{error}", error)


def _picture_problems(source: CardSource, entries: list[CardEntry]) -> Iterator[str]:
    places = {
        content.image: source.place(entry.row, f"{prefix}image")
        for entry in reversed(entries)
        for prefix, content in _sides_of(entry)
        if content.image
    }
    pictures = list(places)[::-1]
    problems = in_threads(PictureFile.problem, map(PictureFile.of, pictures))
    return (places[picture] + problem for picture, problem in zip(pictures, problems, strict=True) if problem)


def _match_keys(entries: list[CardEntry]) -> list[str]:
    """Return each entry's match key. Entries that share a face share a key, since players cannot tell them apart."""
    parents: dict[CardContent, CardContent] = {}  # a union-find forest

    def root(content: CardContent) -> CardContent:
        while parents.setdefault(content, content) != content:
            content = parents[content]
        return content

    # Among partners, the frame's colour is decoration: 56 is 56.
    entries = [
        CardEntry(e.front._replace(color=""), e.partner._replace(color="")) if e.partner else e
        for e in entries
    ]
    for entry in entries:
        if entry.partner:
            parents[root(entry.front)] = root(entry.partner if entry.partner in parents else entry.front)
            parents[root(entry.partner)] = root(entry.front)
    keys: dict[CardContent, str] = {}
    uses = Counter[str]()
    for entry in entries:
        if (group := root(entry.front)) not in keys:
            uses[group.name] += 1
            # No name has two spaces, so a numbered key is no other card's name.
            keys[group] = group.name if uses[group.name] == 1 else f"{group.name}  {uses[group.name]}"
    return [keys[root(entry.front)] for entry in entries]
