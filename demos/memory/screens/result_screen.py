"""The end of a game: the winners, and a review of the pairs that were missed. A child is praised first."""

import math
from contextlib import suppress
from functools import partial

from arcade import key

from demos.memory import solo
from demos.memory.layout import lay_out
from demos.memory.lesson import GROUPS
from demos.memory.rules.seats import Seat
from demos.memory.session import MissedPair, Session
from demos.ui import confetti
from demos.ui.screen import COMMAND, Action
from demos.ui.style import ALERT, CREAM, GOLD, MUTED, PANEL, RAISED
from demos.ui.widgets import grid, pager, paginate, toolbar
from pixeltools import PixeltoolsError
from procedural.boxes import Box

from .badges import paint_star, paint_stars, paint_token
from .class_screen import STANDINGS
from .icons import paint_again, paint_more_cards
from .navigation import MemoryScreen, Navigation
from .praise import paint_praise

_MAX_PER_COLUMN = 10
_PAIRS_PER_PAGE = 6
_ICONS = {"Play again": paint_again, "Next level": paint_more_cards}


class ResultScreen(MemoryScreen):
    arrows_move_focus = True

    def __init__(self, navigator: Navigation, session: Session, problem: str, best: str) -> None:
        super().__init__(navigator)
        self._session, self._missed, self._page = session, session.missed_pairs(), 0
        self.problem, self._remark = problem, problem or best
        self._shows_praise = bool(session.settings.set_name)
        self.focus = next(iter(self._next_steps()))
        self.animate(confetti.SECONDS)
        self.window.sound("win")
        if not self._shows_praise:
            self._announce_scores()
        elif problem:
            self.window.announce(problem)
        names = (seat.name for seat in self._next_group())
        self._up_next = f"Next group: {', '.join(names)}" if self._next_group() else ""
        if self._up_next:
            self.window.announce(self._up_next)
        self.window.announce(f"Press Enter to {'play again' if self.focus == 'Play again' else 'go on'}")

    def _announce_scores(self) -> None:
        if self._session.is_solo:
            self.window.announce(f"{self._stars()} of {solo.MAX_STARS} stars. {self._remark}")
        if self._missed:
            names = (" and ".join(dict.fromkeys(card.name for card in pair.cards)) for pair in self._missed)
            self.window.announce(f"Missed pairs: {'; '.join(names)}")

    def _show_scores(self) -> None:
        self._shows_praise, self.focus = False, next(iter(self._next_steps()))
        self.window.announce(". ".join(self._session.result()))
        self._announce_scores()

    def _stars(self) -> int:
        return solo.stars(len(self._session.game.cards) // 2, self._session.game.moves[0])

    def _next_group(self) -> list[Seat]:
        lesson = self.setup.lesson
        if lesson and lesson.mode == GROUPS and lesson.played and lesson.waiting:
            return lesson.seats_of(lesson.waiting[0])
        return []

    def _next_steps(self) -> dict[str, Action]:
        """Return the buttons' actions by name, the likeliest first."""
        session, lesson = self._session, self.setup.lesson
        steps: dict[str, Action] = {}
        if next_group := self._next_group():
            steps["Next group"] = partial(self.deal, next_group)
        elif lesson and lesson.mode == GROUPS and lesson.played:  # That was the last group.
            steps["Standings"] = partial(self.navigator.to_class, STANDINGS)
        steps["Play again"] = partial(self.deal, session.seats)
        if session.is_solo and (pairs := solo.next_level(session.settings)):
            steps["Next level"] = partial(self._next_level, pairs)
        if lesson:
            steps["Standings"] = partial(self.navigator.to_class, STANDINGS)
            steps["Class"] = self.navigator.to_class
        return steps | {"New game": self.navigator.to_start}

    def _next_level(self, pairs: int) -> None:
        with suppress(PixeltoolsError):
            self.setup.change_pairs(pairs)
        self.deal(self._session.seats)

    def handle_key(self, symbol: int, modifiers: int) -> None:
        if modifiers & COMMAND and symbol in (key.R, key.N):
            self._next_steps()["Play again" if symbol == key.R else "New game"]()

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        is_wide = self._shows_praise or self._missed or len(self._session.seats) > _MAX_PER_COLUMN
        width = min((1220 if is_wide else 760) * unit, stage.width - 24 * unit)
        height = min((760 if is_wide else 640) * unit, stage.height - 24 * unit)
        panel = Box((stage.width - width) / 2, (stage.height - height) / 2, width, height)
        stage.panel(panel, PANEL, 18 * unit)
        stage.ring(panel, GOLD, 18 * unit, max(2, 2 * unit))
        tools, body, _, foot = panel.inset(26 * unit, 18 * unit).rows(34, 600, 20, 56)
        if self._up_next:
            body, _, up_next = body.rows(90, 2, 8)
            stage.paragraph(self._up_next, up_next, 24 * unit, CREAM, "sans-bold")
        self._paint_next_steps(foot)
        scores, note, tools = tools.columns(120 * unit, tools.width - 360 * unit, 240 * unit)
        if self._shows_praise:
            paint_praise(self, self._session, body)
            self.button("Scores", scores, self._show_scores)
            if self.problem:
                stage.paragraph(self.problem, note.inset(10 * unit, -6 * unit), 17 * unit, ALERT)
        else:
            self._paint_scores(body)
        toolbar(self, tools)
        confetti.paint_confetti(self, since=0)

    def _paint_next_steps(self, box: Box) -> None:
        unit, steps = self.stage.unit, self._next_steps()
        box = box.inset(max(box.width - 240 * unit * len(steps), 0) / 2, 0)
        has_room = box.width >= 220 * unit * len(steps)  # for a picture beside the words
        for words, cell in zip(steps, box.columns(*[1] * len(steps)), strict=True):
            icon = partial(_ICONS[words], self.stage) if words in _ICONS and has_room else None
            self.button(
                words, cell.inset(6 * unit, 0), steps[words], main=words == next(iter(steps)), icon=icon
            )

    def _paint_scores(self, box: Box) -> None:
        top, under, _, body = box.rows(72, 34, 14, 480)
        headline, detail = self._session.result()
        self.stage.paragraph(headline, top, 54 * self.stage.unit, GOLD, "slab")
        self.stage.label(detail, under, 20 * self.stage.unit, font="sans")
        if self._missed:
            share = 50 if len(self._session.seats) > _MAX_PER_COLUMN else 34
            body, _, review = body.columns(share, 2, 98 - share)
            self._paint_review(review)
        if self._session.is_solo:
            self._paint_solo(body)
        else:
            self._paint_ranking(body)

    def _paint_solo(self, box: Box) -> None:
        unit, pairs = self.stage.unit, len(self._session.game.cards) // 2
        _, stars, _, goal, remark, _ = box.rows(22, 24, 6, 9, 17, 22)
        paint_stars(self.stage, self._stars(), stars)
        words = f"Three stars for up to {solo.star_limits(pairs)[0]} moves"
        self.stage.label(words, goal, 18 * unit, MUTED, font="sans")
        self.stage.paragraph(self._remark, remark, 26 * unit, CREAM, "sans-bold")

    def _paint_ranking(self, box: Box) -> None:
        stage, unit, scores = self.stage, self.stage.unit, self._session.game.scores
        if self._remark:
            box, note = box.rows(88, 12)
            stage.paragraph(self._remark, note, 17 * unit, GOLD)
        columns = 1 if len(scores) <= _MAX_PER_COLUMN else 2
        rows = math.ceil(len(scores) / columns)
        box = box.inset(
            max(box.width - 460 * unit * columns, 0) / 2, max(box.height - 70 * unit * rows, 0) / 2
        )
        order = sorted(range(len(scores)), key=lambda player: -scores[player])
        for player, cell in zip(order, grid(box, columns, rows), strict=False):
            self._paint_place(player, cell.inset(5 * unit, cell.height / 18))

    def _paint_place(self, player: int, row: Box) -> None:
        """Draw a player's rank and score on a plate, so that they never run into the next column's."""
        stage, game = self.stage, self._session.game
        size, has_won = min(row.height * 0.6, 25 * stage.unit), player in game.winners
        stage.panel(row, RAISED, min(row.height / 4, 9 * stage.unit), 1 if has_won else 0.45)
        place, token, name, cards = row.inset(size / 3, 0).columns(
            2 * size, 1.6 * size, row.width - 6 * size, 1.7 * size
        )
        if has_won:
            paint_star(stage, place.inset(0, row.height / 2 - size * 0.65))
        else:
            rank = 1 + sum(other > game.scores[player] for other in game.scores)
            stage.label(_ordinal(rank), place, size * 0.75, MUTED, font="sans")
        paint_token(stage, player, token, size * 1.25)
        color = GOLD if has_won else CREAM
        stage.label(self._session.seats[player].name, name.inset(size / 5, 0), size, color, align="left")
        stage.label(str(game.scores[player]), cards, size, color, align="right")

    def _paint_review(self, box: Box) -> None:
        stage, unit = self.stage, self.stage.unit
        stage.panel(box, RAISED, 12 * unit, 0.45)
        top, sheet = box.inset(14 * unit, 10 * unit).rows(9, 91)
        heading, pages_box = top.columns(62, 38)
        stage.label("Pairs that were missed", heading, 22 * unit, align="left")
        pairs, self._page, pages = paginate(self._missed, self._page, _PAIRS_PER_PAGE)
        aspect = self._session.settings.card_aspect / 2 + 0.16  # of two cards, with their caption
        cells = lay_out(min(len(self._missed), _PAIRS_PER_PAGE), sheet.inset(0, 4 * unit), aspect).places
        for pair, cell in zip(pairs, cells, strict=False):
            self._paint_missed(pair, cell)
        pager(self, pages_box, self._page, pages, partial(setattr, self, "_page"))

    def _paint_missed(self, pair: MissedPair, box: Box) -> None:
        stage, deck = self.stage, self._session.settings.deck
        stage.panel(box, PANEL, 10 * stage.unit)
        area = box._replace(height=box.height - 20 * stage.unit).inset(7 * stage.unit)
        places = lay_out(2, area, self._session.settings.card_aspect, columns=2).places
        for card, place in zip(pair.cards, places, strict=True):
            stage.card(deck[card.source], place)
        caption = Box(box.left, box.bounds[3] - 26 * stage.unit, box.width, 22 * stage.unit)
        words = {1: "once", 2: "twice"}.get(pair.times, f"{pair.times} times")
        stage.label(f"missed {words}", caption, 15 * stage.unit, MUTED, font="sans")


def _ordinal(number: int) -> str:
    ending = "th" if 10 < number < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
