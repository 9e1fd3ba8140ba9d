"""A class: who is here, who plays next, and the standings."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from demos.memory.lesson import GROUP_SIZES, GROUPS, MODES, PICK, TEAM_COUNTS, TEAMS, Lesson
from demos.memory.rules.seats import Seat
from demos.roster.ranking import standings
from demos.roster.results import Standing
from demos.roster.students import Student, sections_of
from demos.ui.style import ALERT, CREAM, GOLD, INK, MUTED, PANEL, RAISED, tile_color
from demos.ui.widgets import centred_page, grid, pager, paginate, stepper, toolbar
from pixeltools import PixeltoolsError
from pixeltools.errors import counted
from procedural.boxes import Box

from .navigation import MemoryScreen, Navigation, describe_save
from .standings_view import STANDINGS_PER_PAGE, paint_standings

STANDINGS = "Standings"
_STUDENT_COLUMNS, _STUDENT_ROWS = 3, 12
_GROUPS_PER_PAGE = 8


class ClassScreen(MemoryScreen):
    arrows_move_focus = True
    rules = (
        "Groups play one after another. Teams all play in one game, and their students take turns. "
        "In both, click a student who is absent. Or pick the players yourself. Each finished game is recorded."
    )
    keys = (("Arrows, Space", "Choose and press a student or a button"),)

    def __init__(self, navigator: Navigation, lesson: Lesson, view: str | None = None) -> None:
        super().__init__(navigator)
        self._lesson, self._view = lesson, lesson.mode
        self._page = self._group_page = 0
        self._standings: list[Standing] = []
        self.focus = "Play"
        self._show(view or lesson.mode)
        saved = self.saved_game()
        self._saved = saved if saved and saved.settings.roster == lesson.settings["roster"] else None
        self.problem = self.problem or next(iter(lesson.roster.warnings), "")

    def _show(self, view: str) -> None:
        lesson = self._lesson
        self._view, self._page, self._group_page, self.problem = view, 0, 0, ""
        self._full_names, self._short_names = _names_of(lesson)
        if view == GROUPS:
            self._group_page = len(lesson.played) // _GROUPS_PER_PAGE
        if view != STANDINGS:
            lesson.mode = view
            self.window.announce(
                f"{view}, for {counted(len(lesson.present), 'student')} of {lesson.roster.path.name}"
            )
            return
        try:
            names = self._full_names
            rows = standings(lesson.roster)
            self._standings = [
                row._replace(name=names[row.id]) for row in rows if row.enrolled and row.id in names
            ]
        except PixeltoolsError as error:
            self.show_error(str(error))
        played = (f"{row.name}, {counted(row.wins, 'win')}" for row in self._standings if row.games)
        self.window.announce(f"Standings: {'; '.join(played) or 'no games yet'}")

    def handle_drop(self, path: Path) -> None:
        try:
            self.setup.open_roster_file(str(path))
        except PixeltoolsError as error:
            self.show_error(str(error))
        else:
            self.navigator.to_class()

    def _next_seats(self) -> list[Seat]:
        lesson = self._lesson
        if lesson.mode == GROUPS:
            return lesson.seats_of(lesson.waiting[0]) if lesson.waiting else []
        return lesson.team_seats() if lesson.mode == TEAMS else lesson.seats_of(lesson.picked)

    def paint(self) -> None:
        stage, unit, lesson = self.stage, self.stage.unit, self._lesson
        page = centred_page(stage, 1300)
        stage.panel(page, PANEL, 18 * unit)
        top, _, tabs, note, body, _, foot = page.inset(20 * unit, 16 * unit).rows(42, 10, 44, 42, 540, 12, 52)
        self._paint_footer(foot)
        views, _, section = tabs.columns(68, 4, 28)
        for view, cell in zip((*MODES, STANDINGS), views.columns(1, 1, 1, 1), strict=True):
            self.button(view, cell.inset(2 * unit, 0), partial(self._show, view), chosen=view == self._view)
        if len(sections_of(lesson.roster)) > 1:
            words = f"Section: {lesson.section}" if lesson.section else "All sections"
            self.button(words, section, self._next_section, name="Section")
        color = ALERT if self.problem else MUTED
        stage.label(self.problem or self._advice(), note, 17 * unit, color, align="left", font="sans")
        if self._view == STANDINGS:
            table, pages_box = body.rows(93, 7)
            shown, self._page, pages = paginate(self._standings, self._page, STANDINGS_PER_PAGE)
            paint_standings(stage, shown, self._standings, table)
            pager(self, pages_box.columns(2, 1, 2)[1], self._page, pages, partial(setattr, self, "_page"))
        else:
            students, _, groups = body.columns(52, 2, 46)
            self._paint_groups(groups)
            self._paint_students(students)
        title, tools = top.columns(74, 26)
        name = Path(str(lesson.settings["roster"])).stem
        stage.label(name, title, 36 * unit, GOLD, align="left", font="slab")
        toolbar(self, tools)

    def _advice(self) -> str:
        lesson = self._lesson
        if self._view == STANDINGS:
            return "By wins, and then by cards won. A tie is a win for each."
        unfinished = f" {describe_save(self._saved)}, can be resumed." if self._saved else ""
        if self._view == PICK:
            return f"Click the students who play.{unfinished}"
        if self._view == GROUPS and lesson.played and not lesson.waiting:
            return "Every group has played. See the Standings, or press New round."
        count = f"{len(lesson.present)} of {len(lesson.students)} are here."
        return f"{count} Click a student who is absent.{unfinished}"

    def _paint_footer(self, box: Box) -> None:
        lesson, seats = self._lesson, self._next_seats()
        options, another, close, resume, play = (
            cell.inset(3 * self.stage.unit, 0) for cell in box.columns(24, 19, 16, 15, 26)
        )
        words = f"Play group {len(lesson.played) + 1}" if lesson.mode == GROUPS and seats else "Play"
        self.button(words, play, partial(self.deal, seats), enabled=bool(seats), main=True, name="Play")
        if self._saved:
            self.button("Resume", resume, partial(self.resume, self._saved), chosen=True)
        self.button("Cards and options", options, self.navigator.to_start)
        self.button("Another list…", another, self.navigator.choose_roster, name="Another list")
        self.button("Close class", close, self.close_class)

    def _next_section(self) -> None:
        sections = [None, *sections_of(self._lesson.roster)]
        self._lesson.choose_section(sections[(sections.index(self._lesson.section) + 1) % len(sections)])
        self._show(self._view)

    def _paint_students(self, box: Box) -> None:
        sheet, pages_box = box.rows(93, 7)
        students, self._page, pages = paginate(
            self._lesson.students, self._page, _STUDENT_COLUMNS * _STUDENT_ROWS
        )
        for student, cell in zip(students, grid(sheet, _STUDENT_COLUMNS, _STUDENT_ROWS), strict=False):
            self._paint_student(student, self._full_names[student.id], cell.inset(2 * self.stage.unit))
        pager(self, self._pager_in(pages_box), self._page, pages, partial(setattr, self, "_page"))

    def _pager_in(self, box: Box) -> Box:
        return box.inset(box.width / 4, 3 * self.stage.unit)

    def _paint_student(self, student: Student, words: str, box: Box) -> None:
        stage, unit, lesson = self.stage, self.stage.unit, self._lesson
        is_picked = self._view == PICK and student in lesson.picked
        is_absent = self._view != PICK and student.id in lesson.absent
        is_hovered = self.control(words, box, partial(self._toggle, student))
        fill = tile_color(is_hovered=is_hovered, is_chosen=is_picked)
        stage.panel(box, fill, 7 * unit, 0.35 if is_absent else 1)
        if is_picked:
            color = INK
        elif is_absent:
            color = MUTED
        else:
            color = CREAM
        inside = box.inset(8 * unit, 0)
        width = stage.label(words, inside, 18 * unit, color, align="left", font="sans", keeps_end=True)
        if is_absent:
            stage.panel(Box(inside.left - 2, box.centre[1], width + 4, max(1, 2 * unit)), ALERT)

    def _toggle(self, student: Student) -> None:
        lesson, self.problem = self._lesson, ""
        if self._view == PICK:
            lesson.toggle_picked(student)
            state = "plays" if student in lesson.picked else "does not play"
        else:
            lesson.toggle_absent(student)
            state = "is absent" if student.id in lesson.absent else "is here"
        self.window.announce(f"{student.name} {state}")

    def _paint_groups(self, box: Box) -> None:
        lesson, unit = self._lesson, self.stage.unit
        if self._view == PICK:
            self.stage.panel(box, RAISED, 10 * unit, 0.45)
            names = self._join_names(lesson.picked)
            self.stage.paragraph(
                names or "Nobody yet", box.inset(20 * unit), 26 * unit, CREAM if names else MUTED
            )
            return
        top, sheet, pages_box = box.rows(8, 85, 7)
        self._paint_sizes(top.inset(0, 2 * unit))
        groups = lesson.teams if self._view == TEAMS else [*lesson.played, *lesson.waiting]
        numbers, self._group_page, pages = paginate(range(len(groups)), self._group_page, _GROUPS_PER_PAGE)
        cells = sheet.rows(*[1] * max(min(len(groups), _GROUPS_PER_PAGE), 4))
        for number, cell in zip(numbers, cells, strict=False):
            self._paint_group(number, groups[number], cell.inset(0, 2 * unit))
        turn_to = partial(setattr, self, "_group_page")
        pager(self, self._pager_in(pages_box), self._group_page, pages, turn_to, "page of groups")

    def _paint_sizes(self, box: Box) -> None:
        lesson = self._lesson
        counter, _, shuffle = box.columns(60, 4, 36)
        if self._view == TEAMS:
            words, change = f"{lesson.team_count} teams", partial(self._set_size, "team_count")
            area = stepper(self, "teams", counter, lesson.team_count, TEAM_COUNTS, change)
        else:
            words, change = f"Groups of {lesson.group_size}", partial(self._set_size, "group_size")
            area = stepper(self, "in a group", counter, lesson.group_size, GROUP_SIZES, change)
        self.stage.label(words, area, 20 * self.stage.unit)
        words = "New round" if lesson.played else "Shuffle"
        self.button(words, shuffle, lesson.start_new_round, name="Shuffle")

    def _set_size(self, name: str, value: int) -> None:
        setattr(self._lesson, name, value)
        self._lesson.regroup()
        self.window.announce(str(value))

    def _paint_group(self, number: int, group: Sequence[Student], box: Box) -> None:
        stage, unit, lesson = self.stage, self.stage.unit, self._lesson
        is_team = self._view == TEAMS
        has_played = not is_team and number < len(lesson.played)
        title = lesson.team_seats()[number].name if is_team else f"Group {number + 1}"
        stage.panel(box, RAISED, 8 * unit, 0.2 if has_played else 0.45)
        widths = (24, 75, 1) if is_team else (19, 63, 18)
        heading, names, state = box.inset(10 * unit, 3 * unit).columns(*widths)
        stage.label(title, heading, 18 * unit, MUTED if has_played else GOLD, align="left")
        listed = self._join_names(group)
        stage.paragraph(listed, names.inset(6 * unit, 0), 18 * unit, MUTED if has_played else CREAM)
        if has_played:
            stage.label("played", state, 16 * unit, MUTED, font="sans")
        elif not is_team:
            button = state.inset(0, max(state.height - 36 * unit, 0) / 2)
            play = partial(self.deal, lesson.seats_of(group))
            self.button("Play", button, play, name=f"Play {title.lower()}")

    def _join_names(self, students: Sequence[Student]) -> str:
        """List the students, with no name split between lines. Some may have been picked in another section."""
        names = (self._short_names.get(student.id, student.name) for student in students)
        return ", ".join(name.replace(" ", "\N{NO-BREAK SPACE}") for name in names)


def _names_of(lesson: Lesson) -> tuple[dict[str, str], dict[str, str]]:
    """Return, by id, the full names and the short names, each one unique."""
    uses = Counter(one.short_name for one in lesson.students)
    full = {one.id: lesson.names[one] for one in lesson.students}
    short = {one.id: full[one.id] if uses[one.short_name] > 1 else one.short_name for one in lesson.students}
    return full, short
