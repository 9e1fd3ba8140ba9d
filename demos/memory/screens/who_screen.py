"""Asks the teacher whose results are whose, after the class list has changed."""

from collections.abc import Callable
from functools import partial

from demos.memory.lesson import Lesson
from demos.roster.class_results import IdentityQuestion
from demos.roster.results import Player
from demos.roster.students import Student, shown_names
from demos.ui.style import ALERT, GOLD, MUTED, PANEL, RAISED
from demos.ui.widgets import centred_page, grid, pager, paginate, toolbar
from pixeltools.errors import counted
from procedural.boxes import Box

from .navigation import MemoryScreen, Navigation

_ROWS, _STUDENT_COLUMNS = 10, 3
_HAS_LEFT = "Has left"


class WhoScreen(MemoryScreen):
    arrows_move_focus = True
    rules = (
        "A result belongs to an id and a name. These no longer go together in the class list. "
        "Check each suggestion, click one to change it, and confirm. A new class sets all the earlier results aside."
    )
    keys = (("Arrows, Space", "Choose and press a button"),)

    def __init__(self, navigator: Navigation, lesson: Lesson) -> None:
        super().__init__(navigator)
        self._lesson, self._names = lesson, shown_names(lesson.roster, with_ids=True)
        self._answers = {question.player: question.likeliest for question in lesson.results.questions}
        self._changing: Player | None = None
        self._page = self._student_page = 0
        listed = (f"{_public_name(old)}: {self._answer_text(new)}" for old, new in self._answers.items())
        self.window.announce(f"Who is who? {'; '.join(listed)}")

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        page = centred_page(stage, 1100)
        stage.panel(page, PANEL, 18 * unit)
        top, note, body, pages_box, _, foot = page.inset(20 * unit, 16 * unit).rows(42, 56, 540, 40, 12, 52)
        pages_box = pages_box.columns(2, 1, 2)[1].inset(0, 3 * unit)
        if self._changing:
            title, advice = f"Who is {_public_name(self._changing)} now?", "Click the student."
            self._paint_students(body, pages_box, foot)
        else:
            title = "Who is who?"
            advice = f"{self._lesson.roster.path.name} has changed since these results. Click an answer to change it."
            self._paint_questions(body, pages_box, foot)
        heading, tools = top.columns(70, 30)
        stage.label(title, heading, 36 * unit, GOLD, align="left", font="slab")
        color = ALERT if self.problem else MUTED
        stage.label(self.problem or advice, note, 19 * unit, color, align="left", font="sans")
        toolbar(self, tools)

    def _paint_questions(self, body: Box, pages_box: Box, foot: Box) -> None:
        unit = self.stage.unit
        questions, self._page, pages = paginate(self._lesson.results.questions, self._page, _ROWS)
        for question, row in zip(questions, grid(body, 1, _ROWS), strict=False):
            self._paint_question(question, row.inset(0, 3 * unit))
        pager(self, pages_box, self._page, pages, partial(setattr, self, "_page"))
        close, new, _, confirm = (cell.inset(3 * unit, 0) for cell in foot.columns(20, 30, 22, 28))
        results = self._lesson.results
        if self._page + 1 < pages:  # Nothing is confirmed unseen.
            self.button("Next", confirm, partial(setattr, self, "_page", self._page + 1), main=True)
        else:
            store = partial(results.answer, self._answers)
            self.button("Confirm", confirm, partial(self._finish, store), main=True)
        self.button("This is a new class", new, partial(self._finish, results.start_afresh))
        self.button("Close class", close, self.close_class)

    def _paint_question(self, question: IdentityQuestion, row: Box) -> None:
        stage, unit, player = self.stage, self.stage.unit, question.player
        stage.panel(row, RAISED, 8 * unit, 0.45)
        before, games, answer = row.inset(4 * unit).columns(42, 16, 42)
        stage.label(_public_name(player), before.inset(10 * unit, 0), 20 * unit, align="left", keeps_end=True)
        stage.label(counted(question.games, "game"), games, 17 * unit, MUTED, font="sans")
        student = self._answers[player]
        words = f"is now {self._answer_text(student)}" if student else "has left"
        self.button(words, answer, partial(setattr, self, "_changing", player), name=f"Change {player}")

    def _paint_students(self, body: Box, pages_box: Box, foot: Box) -> None:
        unit = self.stage.unit
        students, self._student_page, pages = paginate(
            self._lesson.roster.students, self._student_page, _STUDENT_COLUMNS * _ROWS
        )
        for student, cell in zip(students, grid(body, _STUDENT_COLUMNS, _ROWS), strict=False):
            self.button(self._answer_text(student), cell.inset(3 * unit), partial(self._choose, student))
        pager(self, pages_box, self._student_page, pages, partial(setattr, self, "_student_page"))
        back, _, left = (cell.inset(3 * unit, 0) for cell in foot.columns(20, 52, 28))
        self.button(_HAS_LEFT, left, partial(self._choose, None))
        self.button("Back", back, partial(setattr, self, "_changing", None))

    def _answer_text(self, student: Student | None) -> str:
        return self._names[student] if student else _HAS_LEFT

    def _choose(self, student: Student | None) -> None:
        if player := self._changing:
            self._answers[player], self._changing, self.focus = student, None, f"Change {player}"
            self.window.announce(f"{_public_name(player)}: {self._answer_text(student)}")

    def _finish(self, store: Callable[[], object]) -> None:
        store()
        self._lesson.reread_results()
        self.navigator.to_class()


def _public_name(player: Player) -> str:
    """Return a player's name and id, but never an email address, since the class may be watching."""
    return player.name if "@" in player.id else str(player)
