"""The start screen's half for the cards and how they are played."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from demos.memory import solo
from demos.memory.rules.game import pairs_in
from demos.memory.settings import SPEEDS, STANDARD_CARDS, Settings
from demos.ui.style import CREAM, GOLD, INK, MUTED, RAISED, tile_color
from demos.ui.widgets import choices
from pixeltools import PixeltoolsError, Region, rect
from procedural import Card, Theme
from procedural.boxes import Box
from procedural.cards.artwork.sets.names import PREFIX, SETS, has_names

from .badges import paint_stars, square_in
from .language_screen import describe_languages
from .navigation import MemoryScreen

_AUTO_TURNS = (1, 2, 4)
_BUILT_IN_DECKS = {"Playing cards": None} | {name.title(): PREFIX + name for name in SETS}
_TILES_ACROSS = 4


class OptionsPanel:
    def __init__(self, screen: MemoryScreen) -> None:
        self._screen, self._setup = screen, screen.setup
        self._pictures_ready = 0
        self._own_pair: tuple[Card, ...] = ()
        self._bests: dict[solo.Challenge, int] = {}
        try:
            self._bests = solo.read_bests()
        except PixeltoolsError as error:
            screen.show_error(str(error))
        self._schedule_next_picture()

    def _schedule_next_picture(self) -> None:
        """Reveal the decks' pictures one a frame, so that the screen opens at once."""
        if self._pictures_ready <= len(_BUILT_IN_DECKS):
            self._screen.set_timer(0.02, self._reveal_next_picture)

    def _reveal_next_picture(self) -> None:
        self._pictures_ready += 1
        self._schedule_next_picture()

    def try_change(self, change: Callable[[], object], announcement: str) -> None:
        """Make a change and announce it, or show why it failed."""
        screen = self._screen
        screen.problem = ""
        try:
            change()
        except PixeltoolsError as error:
            screen.show_error(str(error))
            return
        screen.window.announce(announcement)
        if problem := self._setup.pop_problem():
            screen.show_error(problem)

    def _set(self, name: str, value: object) -> None:
        announcement = f"{name.replace('_', '-').capitalize()}: {'off' if value is None else value}"
        self.try_change(partial(self._setup.change, **{name: value}), announcement)

    def paint(self, box: Box, solo_player: str | None) -> None:
        screen, settings = self._screen, self._setup.settings
        decks, _, sizes, _, themes, _, pace = box.rows(372, 4, 92, 8, 66, 8, 66)
        self._paint_decks(decks)
        if has_names(settings.cards):
            sizes, _, language = sizes.columns(70, 2, 28)
            self._paint_language(language)
        self._paint_sizes(sizes, solo_player)
        row = partial(choices, screen, title_above=True)
        names = {name.capitalize(): name for name in Theme.names()}
        if settings.theme not in names.values():
            names[Path(settings.theme).stem] = settings.theme
        row("Theme", themes, names, settings.theme, partial(self._set, "theme"))
        speed, _, auto_turn = pace.columns(46, 4, 50)
        speeds = {name.capitalize(): name for name in SPEEDS}
        row("Computer's speed", speed, speeds, settings.speed, partial(self._set, "speed"))
        waits = sorted({*_AUTO_TURNS, *([] if settings.auto_turn is None else [settings.auto_turn])})
        options = {"Off": None} | {f"{seconds:g} s": seconds for seconds in waits}
        row("Turn a miss over", auto_turn, options, settings.auto_turn, partial(self._set, "auto_turn"))

    def _paint_decks(self, box: Box) -> None:
        screen, setup, unit = self._screen, self._setup, self._screen.stage.unit
        settings = setup.settings
        tiles = [tile.inset(4 * unit) for row in box.rows(1, 1) for tile in row.columns(*[1] * _TILES_ACROSS)]
        offers: list[tuple[str, dict[str, Any]]] = [
            (title, STANDARD_CARDS | {"cards": source}) for title, source in _BUILT_IN_DECKS.items()
        ]
        if own := setup.own_cards:
            offers.append((Path(Settings(**own).source).name, own))
        for number, ((title, choice), tile) in enumerate(zip(offers, tiles, strict=False)):
            is_chosen = Settings(**choice).source == settings.source
            choose = partial(self.try_change, partial(setup.change_cards, choice), f"Cards: {title}")
            picture = self._paint_tile(title, f"Cards: {title}", tile, choose, is_chosen)
            if number < self._pictures_ready:
                self._paint_pair(self._sample(choice, is_chosen), picture)
        picture = self._paint_tile(
            "Your own…", "Open cards", tiles[len(offers)], screen.navigator.choose_cards, False
        )
        sign, advice = picture.rows(60, 40)
        screen.stage.mark("plus", square_in(sign, 44 * unit), _plus_sign, GOLD)
        screen.stage.paragraph("Open or drop a folder or a sheet", advice, 15 * unit, MUTED)

    def _paint_tile(
        self, title: str, name: str, tile: Box, choose: Callable[[], object], is_chosen: bool
    ) -> Box:
        """Draw a deck's tile, and return the area for its picture."""
        stage, unit = self._screen.stage, self._screen.stage.unit
        is_hovered = self._screen.control(name, tile, choose)
        stage.panel(tile, tile_color(is_hovered=is_hovered, is_chosen=is_chosen), 10 * unit)
        picture, words = tile.inset(7 * unit, 5 * unit).rows(80, 20)
        if is_chosen:  # White cards would be lost on cream.
            stage.panel(picture.inset(-2 * unit, 0), RAISED, 6 * unit)
        stage.label(title, words, 18 * unit, INK if is_chosen else CREAM)
        return picture.inset(2 * unit, 0)

    def _sample(self, choice: dict[str, Any], is_chosen: bool) -> tuple[Card, ...]:
        settings = self._setup.settings
        if not Settings(**choice).has_own_cards:
            with suppress(PixeltoolsError):  # The theme's file has gone.
                language = settings.language if has_names(choice["cards"]) else None
                return _built_in_pair(choice["cards"], settings.theme, language)
        if is_chosen:
            self._own_pair = _pair_of(settings, 0)
        return self._own_pair

    def _paint_pair(self, cards: tuple[Card, ...], box: Box) -> None:
        for side, card in zip((-1, 1), cards, strict=False):
            aspect = card.size.height / card.size.width
            across, high = (0.54, 0.86) if aspect > 1 else (0.8, 0.55)
            width = min(box.width * across, box.height * high / aspect)
            place = Box(0, 0, width, width * aspect)
            down = min((box.height - place.height) / 2 - 2, place.height * (0.08 if aspect > 1 else 0.4))
            at = box.centre[0] + side * (box.width - width) / 2, box.centre[1] + side * down
            self._screen.stage.card(card, place, at=at)

    def _paint_language(self, box: Box) -> None:
        screen, (heading, button) = self._screen, box.rows(30, 70)
        screen.stage.label("Language", heading, 17 * screen.stage.unit, MUTED, align="left", font="sans")
        button = button.inset(2 * screen.stage.unit, 0)
        screen.button("", button, screen.navigator.choose_language, name="Language")
        words, size = describe_languages(self._setup.settings), 22 * screen.stage.unit
        screen.stage.paragraph(words, button.inset(4 * screen.stage.unit), size, CREAM, "sans-bold")

    def _paint_sizes(self, box: Box, solo_player: str | None) -> None:
        """Draw the table sizes. For someone alone they are levels, with the stars of their best game."""
        screen, settings, unit = self._screen, self._setup.settings, self._screen.stage.unit
        heading, row = box.rows(30, 70)
        title = "Level, in pairs" if solo_player else "Pairs on the table"
        screen.stage.label(title, heading, 17 * unit, MUTED, align="left", font="sans")
        sizes = sorted({*solo.levels(settings), settings.pairs_to_deal})
        for pairs, cell in zip(sizes, row.columns(*[1] * len(sizes)), strict=True):
            cell, is_chosen = cell.inset(2 * unit, 0), pairs == settings.pairs_to_deal
            choose = partial(self.try_change, partial(self._setup.change_pairs, pairs), f"{pairs} pairs")
            screen.button("", cell, choose, name=f"{pairs} pairs", chosen=is_chosen)
            words = f"All {pairs}" if pairs == settings.pairs_in_deck else str(pairs)
            if solo_player:
                cell, stars, _ = cell.rows(62, 28, 10)
                best = self._bests.get(solo.Challenge.of(solo_player, settings, pairs))
                earned = solo.stars(pairs, best) if best else 0
                paint_stars(screen.stage, earned, stars, "#b57600" if is_chosen else GOLD)
            screen.stage.label(words, cell.inset(4 * unit, 0), 24 * unit, INK if is_chosen else CREAM)


def _plus_sign(w: int, h: int) -> Region:
    return rect(0, 0.42 * h, w, 0.16 * h, 2) | rect(0.42 * w, 0, 0.16 * w, h, 2)


@lru_cache(maxsize=32)
def _built_in_pair(source: str | None, theme: str, language: str | None) -> tuple[Card, ...]:
    settings = Settings(theme=theme, cards=source, language=language)
    if source is None:
        return settings.deck["Queen of hearts"], settings.deck["Queen of diamonds"]
    return _pair_of(settings, 2)


def _pair_of(settings: Settings, number: int) -> tuple[Card, ...]:
    """Return a sample pair, or two different cards where partners look alike."""
    pairs = pairs_in(settings.deck)
    first, second = pairs[number % len(pairs)]
    second = pairs[(number + 1) % len(pairs)][0] if first == second else second
    return settings.deck[first.source], settings.deck[second.source]
