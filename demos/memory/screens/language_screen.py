"""Choosing the language of a children's set's names, or two for bilingual pairs."""

from demos.memory.layout import lay_out
from demos.memory.rules.game import pairs_in
from demos.memory.settings import Settings
from demos.ui.style import GOLD, PANEL
from demos.ui.widgets import centred_page, choices
from procedural.cards.artwork.sets.names import LANGUAGES

from .navigation import MemoryScreen, Navigation


def describe_languages(settings: Settings) -> str:
    return " + ".join(LANGUAGES[code] for code in settings.languages)


class LanguageScreen(MemoryScreen):
    arrows_move_focus = True

    def __init__(self, navigator: Navigation) -> None:
        super().__init__(navigator)
        self.focus = "Done"
        self.window.announce(
            f"Language: {describe_languages(self.setup.settings)}. Choose with Tab and Enter."
        )

    def leave(self) -> None:
        self.navigator.to_start()

    def _choose_first(self, code: str) -> None:
        """Choose the first language. If it was the second, the two change places."""
        first, *second = self.setup.settings.languages
        self._change(code, *([first] if code in second else second))

    def _choose_second(self, code: str | None) -> None:
        self._change(self.setup.settings.languages[0], code)

    def _change(self, *codes: str | None) -> None:
        self.setup.change(language=",".join(filter(None, codes)))
        self.window.announce(f"Language: {describe_languages(self.setup.settings)}")

    def show_error(self, problem: str) -> None:
        self.notify(problem)

    def paint(self) -> None:
        stage, unit, settings = self.stage, self.stage.unit, self.setup.settings
        page = centred_page(stage, 1100)
        page = page.inset(0, max(page.height - 760 * unit, 0) / 2)
        stage.panel(page, PANEL, 18 * unit)
        title, _, sample, _, first_row, _, second_row, _, foot = page.inset(26 * unit, 20 * unit).rows(
            56, 16, 340, 14, 86, 10, 86, 36, 56
        )
        stage.label("The names on the cards", title, 40 * unit, GOLD, font="slab")
        deck = settings.deck
        places = lay_out(2, sample, settings.card_aspect, columns=2).places
        for card, place in zip(pairs_in(deck)[0], places, strict=True):
            stage.card(deck[card.source], place)
        first, second = settings.languages[0], next(iter(settings.languages[1:]), None)
        names = {name: code for code, name in LANGUAGES.items()}
        others = {"None": None} | {name: code for name, code in names.items() if code != first}
        choices(self, "Language", first_row, names, first, self._choose_first, title_above=True)
        choices(self, "Second language", second_row, others, second, self._choose_second, title_above=True)
        self.button("Done", foot.columns(3, 2, 3)[1], self.leave, main=True)
