"""Choosing a file or a folder, inside the window."""

import os
from collections.abc import Callable, Container
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pixeltools import PixeltoolsError, Region, polygon, rect
from pixeltools.errors import counted
from pixeltools.files import PICTURE_SUFFIXES
from procedural.boxes import Box

from .screen import Action, Screen
from .style import ALERT, CREAM, GOLD, MUTED, PANEL, tile_color
from .widgets import grid, pager, paginate

_COLUMNS, _ROWS = 3, 9


class FilePrompt(NamedTuple):
    """What a `FileScreen` asks for."""

    title: str
    advice: str
    suffixes: Container[str]
    takes_folders: bool


class FileScreen(Screen):
    rules = "Click a folder to go into it, or a file to open it. You can also drop one on the window."
    keys = (("Arrows, Enter", "Choose and open"), ("A letter", "Go to the first name that starts with it"))
    arrows_move_focus = True

    def __init__(
        self, prompt: FilePrompt, folder: Path, choose: Callable[[Path], object], cancel: Action
    ) -> None:
        """`choose` moves on to another screen, or raises an error, which is shown here."""
        super().__init__()
        self.title, self._prompt, self._choose, self._cancel = prompt.title, prompt, choose, cancel
        self._folder, self._page, self._problem = folder, 0, ""
        self._entries: list[tuple[Path, bool]] = []
        self._pictures = 0
        self._enter(folder)

    def _enter(self, folder: Path) -> None:
        try:
            found = [(path, os.path.isdir(path)) for path in folder.iterdir() if path.name[0] not in ".~"]
        except OSError as error:
            self._show_error(f"Cannot open {folder.name}: {error.strerror}.")
            return
        entries = [one for one in found if one[1] or one[0].suffix.lower() in self._prompt.suffixes]
        self._entries = sorted(entries, key=lambda one: (one[1], one[0].name.casefold()))
        self._folder, self._page, self._problem = folder, 0, ""
        self._pictures = sum(path.suffix.lower() in PICTURE_SUFFIXES for path, _ in found)
        self.window.announce(f"{self.title}: {folder}")

    def _pictures_note(self) -> str:
        """Say how many pictures the folder has. They are not listed, since only their folder can be chosen."""
        if not (self._pictures and self._prompt.takes_folders):
            return ""
        return f"This folder has {counted(self._pictures, 'picture')}. Press Use this folder to play."

    def _show_error(self, problem: str) -> None:
        self._problem = problem
        self.window.announce(problem)

    def handle_drop(self, path: Path) -> None:
        try:
            self._choose(path)
        except PixeltoolsError as error:
            self._show_error(str(error))

    def leave(self) -> None:
        self._cancel()

    def handle_character(self, character: str) -> None:
        for number, (path, is_folder) in enumerate(self._entries):
            if character != " " and path.name.casefold().startswith(character.casefold()):
                self._page, self.focus = number // (_COLUMNS * _ROWS), _control_name(path, is_folder)
                self.window.announce(self.focus)
                return

    def paint(self) -> None:
        stage, unit = self.stage, self.stage.unit
        page = Box(0, 0, stage.width, stage.height).inset(max(12, (stage.width - 1100 * unit) / 2), 20 * unit)
        stage.panel(page, PANEL, 18 * unit)
        title, place, _, listing, note, foot = page.inset(26 * unit, 18 * unit).rows(60, 44, 12, 480, 66, 50)
        stage.label(self.title, title, 36 * unit, GOLD, align="left", font="slab")
        entries, self._page, pages = paginate(self._entries, self._page, _COLUMNS * _ROWS)
        for (path, is_folder), cell in zip(entries, grid(listing, _COLUMNS, _ROWS), strict=False):
            self._paint_entry(path, is_folder, cell.inset(3 * unit))
        pictures = self._pictures_note()
        if not entries:
            words = pictures or "No folders or sheets in here"
            stage.paragraph(words, listing, 26 * unit, CREAM if pictures else MUTED)
        advice = self._problem or (pictures if entries else "") or self._prompt.advice
        stage.paragraph(advice, note.inset(0, 6 * unit), 18 * unit, ALERT if self._problem else MUTED)
        up, _, home, _, where = place.columns(10, 1, 11, 2, 76)
        self.button("Up", up, partial(self._enter, self._folder.parent), enabled=bool(self._folder.name))
        self.button("Home", home, partial(self._enter, Path.home()))
        stage.label(" › ".join(self._folder.parts[-4:]), where, 19 * unit, align="left", font="sans")
        cancel, _, pages_box, _, use = foot.columns(20, 12, 28, 12, 28)
        if self._prompt.takes_folders:
            self.button("Use this folder", use, partial(self.handle_drop, self._folder), main=True)
        self.button("Cancel", cancel, self._cancel)
        pager(self, pages_box, self._page, pages, partial(setattr, self, "_page"))

    def _paint_entry(self, path: Path, is_folder: bool, box: Box) -> None:
        stage, unit = self.stage, self.stage.unit
        action = partial(self._enter if is_folder else self.handle_drop, path)
        is_hovered = self.control(_control_name(path, is_folder), box, action)
        stage.panel(box, tile_color(is_hovered=is_hovered), 8 * unit)
        icon, name = box.columns(box.height, box.width - box.height - 8 * unit)
        shape, color = (_folder_icon, GOLD) if is_folder else (_page_icon, CREAM)
        stage.mark(shape, icon.inset(box.height / 4), shape, color)
        stage.label(path.name, name, 18 * unit, align="left", font="sans", keeps_end=True)


def _control_name(path: Path, is_folder: bool) -> str:
    return f"{'Folder' if is_folder else 'File'} {path.name}"


def _folder_icon(width: int, height: int) -> Region:
    tab = rect(0, 0.1 * height, 0.45 * width, 0.4 * height, 0.08 * width)
    return tab | rect(0, 0.25 * height, width, 0.65 * height, 0.08 * width)


def _page_icon(width: int, height: int) -> Region:
    corners = [(0.12, 0), (0.6, 0), (0.88, 0.3), (0.88, 1), (0.12, 1)]
    return polygon([(x * width, y * height) for x, y in corners])
