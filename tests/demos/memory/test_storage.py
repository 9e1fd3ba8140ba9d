"""What the memory game keeps between launches."""

import json
import shutil
from pathlib import Path

import pytest

from demos.memory import solo
from demos.memory.game_setup import GameSetup
from demos.memory.layout import lay_out, screen_areas
from demos.memory.rules.seats import Member, Seat
from demos.memory.session import HINT, TURN_OVER, Session
from demos.memory.settings import Settings
from demos.memory.storage import saves
from pixeltools import PixeltoolsError
from tests.demos.memory.memory_table import dealt
from tests.locations import FIXTURES


@pytest.fixture
def stored(data_folder):
    def copy(fixture, name):
        data_folder.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copy(FIXTURES / fixture, data_folder / name))

    return copy


def test_a_version_4_save(stored):
    stored("saved-game-4.json", "memory.json")
    session = saves.load()
    saves.check_deck(session)
    assert (session.columns, session.opener, session.settings.speed) == (3, 1, "slow")
    assert session.seats[1].members == (Member("003", "Cy", "Cy"), Member("004", "Di", "Di"))
    assert session.whose_turn == "Di's turn, for Team Owl"


def test_version_1_choices(stored):
    stored("choices-1.json", "memory-choices.json")
    setup = GameSetup.from_last_choices(0, {"theme": "tavern"})
    assert setup.settings == Settings("tavern", pairs=8, auto_turn=2, cards="set:animals", speed="fast")
    assert setup.seats == [Seat("Ada"), Seat("", "easy")]
    assert GameSetup.from_last_choices(0, {"layout": "party"}).settings == Settings(
        "garden", auto_turn=2, layout="party", speed="fast"
    )


def test_version_1_bests(stored):
    stored("bests-1.json", "memory-bests.json")
    assert solo.read_bests() == {("ada", "set:animals", 8): 14, ("ada", "", 27): 60}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"settings": {"pairs": "many"}}, "set aside"),
        ({"seats": 3}, "set aside"),
        ({"settings": {"cards": "/gone/words.csv"}}, "last cards cannot be used"),
        ({"version": 2}, "newer"),
    ],
)
def test_choices_that_cannot_be_used_give_the_usual_game(stored, change, words):
    path = stored("choices-1.json", "memory-choices.json")
    path.write_text(text := json.dumps(json.loads(path.read_text()) | change))
    setup = GameSetup.from_last_choices(0, {})
    assert setup.settings == Settings()
    assert words in setup.problem
    setup.change(speed="slow")
    assert (path.read_text() == text) == (words == "newer")


def test_cards_that_cannot_be_read_change_nothing():
    setup = GameSetup(Settings(), 0)
    with pytest.raises(PixeltoolsError):
        setup.change(cards="gone.csv")
    assert (setup.settings, setup.choices.settings) == (Settings(), {})


def test_a_best_needs_no_hints_and_misses_are_counted_by_pair():
    session = Session(Settings(pairs=3), [Seat("Ada")], 1)
    first, second, third = dealt(1, 3)
    for move in (first[0], second[0], TURN_OVER, second[1], third[0], TURN_OVER, first[0], HINT):
        session.play(move)
    for move in (third[0], TURN_OVER, second[0], third[0], TURN_OVER, *first, *second, *third):
        session.play(move)
    cards = session.game.cards
    assert [(pair.cards[0].match, pair.times) for pair in session.missed_pairs()] == [
        (cards[second[0]].match, 2),
        (cards[first[0]].match, 1),
    ]
    assert "no personal best" in solo.save_best(session)
    assert solo.read_bests() == {}


@pytest.mark.parametrize("size", [(800, 600), (1280, 800), (1920, 1080), (2560, 1440)])
@pytest.mark.parametrize("aspect", [1.4, 2 / 3])
def test_every_level_fills_its_rows(size, aspect):
    area = screen_areas(*size, min(size[0] / 1280, size[1] / 800))[0]
    columns = {pairs: lay_out(2 * pairs, area, aspect).columns for pairs in solo.levels(Settings())}
    assert columns[8] == 4
    assert [pairs for pairs in columns if 2 * pairs % columns[pairs]] == []


@pytest.mark.parametrize(("pairs", "columns"), [(8, 6), (27, 9)])
def test_an_old_save_keeps_the_grid_that_it_was_played_on(stored, pairs, columns):
    path = stored("saved-game-1.json", "memory.json")
    cards = [card._asdict() for card in Session(Settings(pairs=pairs), [Seat("Ada")], 1).game.cards]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"cards": cards, "moves": [0]}))
    assert saves.load().columns == columns


def test_a_version_5_save(stored):
    stored("saved-game-5.json", "memory.json")
    assert [seat.students for seat in saves.load().seats] == [
        (Member("001", "Ada", "Ada Lovelace"),),
        (Member("002", "Bo", "Robert Müller"),),
    ]


def test_a_first_level_of_counting_has_small_numbers():
    tables = [
        Session(Settings(cards="set:counting", pairs=3), [Seat("Ada")], seed).game.cards for seed in range(9)
    ]
    assert {card.name.split()[0] for table in tables for card in table} == set("12345")


def test_a_released_save_of_an_exported_folder_keeps_its_cards(stored, cli):
    cli("deck cards --cards set:shapes --width 40 --quiet")
    path = stored("saved-game-1.json", "memory.json")
    document = json.loads(path.read_text())
    names = sorted(file.stem for file in Path("cards").glob("*.png"))
    cards = [{"name": name, "match": name, "source": names.index(name)} for name in ("back", "star")]
    document["settings"]["cards"] = str(Path("cards").absolute())
    path.write_text(json.dumps(document | {"cards": 2 * cards, "moves": [0]}))
    saves.save(saves.load())
    saves.check_deck(session := saves.load())
    assert session.settings.deck[session.game.cards[0].source].name == "back"


def finished_game(player):
    session = Session(Settings(pairs=1), [Seat(player)], 1)
    session.play(0)
    session.play(1)
    return session


def test_a_game_that_ends_unsaved_leaves_another_windows_save(monkeypatch):
    def disk_is_full(*_):
        raise PixeltoolsError("the disk is full.")

    other = Session(Settings(pairs=3), [Seat("Bo")], 2)
    saves.save(other)
    monkeypatch.setattr("demos.memory.storage.json_files.write_file", disk_is_full)
    with pytest.raises(PixeltoolsError):
        saves.save_progress(finished_game("Ada"))
    assert saves.load().id == other.id


def test_a_new_best_keeps_the_others():
    for player in ("Ada", "Bo"):
        solo.save_best(finished_game(player))
    assert solo.read_bests() == {("ada", "", 1): 1, ("bo", "", 1): 1}


def test_each_damaged_save_is_set_aside_under_its_own_name(data_folder):
    data_folder.mkdir(parents=True, exist_ok=True)
    for text in ("first", "second"):
        saves.save_path().write_text(text)
        with pytest.raises(PixeltoolsError, match="set aside"):
            saves.load()
    assert {path.read_text() for path in data_folder.iterdir()} == {"first", "second"}


@pytest.mark.parametrize("seed", range(5))
def test_a_perfect_memory_misses_nothing(seed):
    session, seen = Session(Settings(), [Seat("Ada")], seed), set()

    def known_match(place):
        game = session.game
        others = (one for one in seen - {place} if one in game.on_table)
        return next((one for one in others if game.cards[one].match == game.cards[place].match), None)

    while not session.game.over:
        unseen = [place for place in session.game.on_table if place not in seen]
        known = [place for place in session.game.on_table if place in seen and known_match(place) is not None]
        first = (known or unseen)[0]
        second = unseen[1] if known_match(first) is None else known_match(first)
        for move in (first, second, TURN_OVER):
            session.play(move)
        seen |= {first, second}
    assert session.game.moves[0] > 27
    assert session.missed_pairs() == []
