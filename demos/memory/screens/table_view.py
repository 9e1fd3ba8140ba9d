"""The cards on the table, and how they move."""

import math
from typing import NamedTuple

from demos.memory.layout import CardGrid, lay_out, screen_areas, split_reading_area
from demos.memory.rules.game import Game
from demos.memory.session import Session
from demos.ui.screen import Screen
from demos.ui.style import CREAM, GOLD, INK
from procedural import Card
from procedural.boxes import Box

from .badges import color_of

# Seconds.
FLIP, FLIGHT, DEALING, MATCH_PAUSE = 0.2, 0.45, 0.5, 0.9
Point = tuple[float, float]


class WonPair(NamedTuple):
    places: tuple[int, int]
    leaves_at: float
    face_up: bool = True


class TableView:
    def __init__(self, screen: Screen, session: Session) -> None:
        self._screen, self._stage, self._session = screen, screen.stage, session
        self._aspect = session.settings.card_aspect
        self._turned_at: dict[int, float] = {}
        self._won: WonPair | None = None
        self._dealt_at = screen.clock
        self.hovered: int | None = None
        self.cursor: int | None = None
        screen.animate(DEALING + FLIGHT)

    def _places(self) -> tuple[list[Box], CardGrid]:
        """Return the reading places, which only word cards have, and the grid on the table."""
        stage, session = self._stage, self._session
        stage.sync_size()
        reading: list[Box] = []
        area = screen_areas(stage.width, stage.height, stage.unit)[0]
        if session.settings.word_cards:
            reading, area = split_reading_area(area, self._aspect)
        return reading, lay_out(len(session.game.cards), area, self._aspect, session.columns)

    @property
    def table(self) -> CardGrid:
        return self._places()[1]

    def card_at(self, x: float, y: float) -> int | None:
        return next((index for index, place in enumerate(self.table.places) if place.contains(x, y)), None)

    @property
    def pairs_in_flight(self) -> int:
        return int(self._won is not None and self._screen.progress(self._won.leaves_at, FLIGHT) < 1)

    def show_move(self, before: Game) -> None:
        """Start the animations that lead from `before` to the game as it is."""
        screen, game = self._screen, self._session.game
        if self._won and self._won.face_up:  # Never more than two faces, however fast the next click comes.
            self._won = self._won._replace(leaves_at=min(self._won.leaves_at, screen.clock), face_up=False)
        if not before.face_up:
            self._turned_at = {}
        turned = {*before.face_up} ^ {*game.face_up}
        if game.owners != before.owners:
            self._won = WonPair(self._session.won[-1], screen.clock + MATCH_PAUSE)
            turned = {self._won.places[1]}
            screen.animate(MATCH_PAUSE + FLIGHT)
        self._turned_at |= dict.fromkeys(turned, screen.clock)
        screen.animate(FLIP)

    def paint(self, piles: list[Box]) -> None:
        stage, unit, game = self._stage, self._stage.unit, self._session.game
        reading, (places, _) = self._places()
        for place, owner in zip(places, game.owners, strict=True):
            if owner is not None:
                stage.ring(place, "black", place.width / 18, max(1, 2 * unit), opacity=0.13)
        self._paint_reading(reading)
        for index in game.on_table:
            self._paint_on_table(index, places[index])
        if self._won and self.pairs_in_flight:
            self._paint_won(self._won, places, piles)
        if game.hinted is not None:
            self._paint_hint(places[game.hinted])
        if self.cursor is not None and not game.over:
            stage.ring(places[self.cursor].inset(-7 * unit), INK, 12 * unit, 7 * unit)
            stage.ring(places[self.cursor].inset(-6 * unit), "#7fe3ff", 11 * unit, 4 * unit)

    def _face(self, index: int) -> Card:
        return self._session.settings.deck[self._session.game.cards[index].source]

    def _paint_reading(self, places: list[Box]) -> None:
        """Draw the turned cards large. A match stays until the next card is turned."""
        stage, session = self._stage, self._session
        shown = session.won[-1] if session.has_just_won else session.game.face_up
        for number, place in enumerate(places):
            if number >= len(shown):
                stage.panel(place, "black", place.width / 18, opacity=0.16)
                continue
            if session.has_just_won:
                stage.glow(place, GOLD, 14 * stage.unit)
            stage.card(self._face(shown[number]), place)

    def _paint_on_table(self, index: int, place: Box) -> None:
        screen, stage, session = self._screen, self._stage, self._session
        game, (x, y) = session.game, place.centre
        is_up = index in game.face_up
        if not (is_up or screen.window.options.reduce_motion):
            dealt = screen.progress(self._dealt_at + DEALING * index / len(game.cards), FLIGHT)
            middle = screen_areas(stage.width, stage.height, stage.unit)[0].centre[0]
            x, y = interpolate((middle, stage.height + place.height), (x, y), dealt)
        can_turn = not is_up and len(game.face_up) < 2 and not session.is_computers_turn
        if index == self.hovered and can_turn and (x, y) == place.centre:
            stage.glow(place, CREAM, 9 * stage.unit, 0.9)
        self._paint_card(index, place, is_up, (x, y))

    def _paint_won(self, won: WonPair, places: list[Box], piles: list[Box]) -> None:
        screen, owner = self._screen, self._session.game.owners[won.places[0]] or 0
        flown = screen.progress(won.leaves_at, FLIGHT)
        brightness = screen.progress(won.leaves_at - MATCH_PAUSE + FLIP / 2, FLIP) * max(1 - 6 * flown, 0)
        if screen.window.options.reduce_motion:
            brightness = 1
        for index in won.places if won.face_up else ():
            self._stage.glow(places[index], color_of(owner), 24 * self._stage.unit, brightness)
        for index in won.places:
            place, pile = places[index], piles[owner]
            smallest = min(pile.height / place.height, 1)
            at = interpolate(place.centre, pile.centre, flown)
            self._paint_card(index, place, won.face_up, at, 1 + (smallest - 1) * flown)

    def _paint_card(self, index: int, place: Box, face_up: bool, at: Point, scale: float = 1) -> None:
        turned = self._screen.progress(self._turned_at.get(index, -math.inf), FLIP)
        face = self._face(index)
        self._stage.card(
            face if face_up == (turned >= 0.5) else self._session.settings.back_of(face),
            place,
            at=at,
            squeeze=abs(math.cos(math.pi * turned)),
            scale=scale * (1 + 0.08 * math.sin(math.pi * turned)),
        )

    def _paint_hint(self, place: Box) -> None:
        stage, side = self._stage, min(place.width, place.height)
        stage.ring(place.inset(-6 * stage.unit), GOLD, 11 * stage.unit, 12 * stage.unit)
        tag = Box(place.left, place.centre[1] - side * 0.2, place.width, side * 0.4)
        stage.panel(tag, GOLD)
        stage.label("Match", tag.inset(2, 0), side * 0.27, INK)


def interpolate(start: Point, end: Point, share: float) -> Point:
    if share >= 1:
        return end
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
