"""What passes from one screen, game or launch to the next. No window is needed."""

import shutil
from pathlib import Path

import pytest

from demos.memory import solo
from demos.memory.game_setup import GameSetup
from demos.memory.rules.seats import Seat
from demos.memory.settings import Settings, card_choice_for
from demos.memory.storage import saves
from demos.roster import Roster, standings
from pixeltools import PixeltoolsError
from procedural import Deck
from tests.locations import FIXTURES

pytestmark = pytest.mark.usefixtures("folder")


def with_class(names, file="class.csv", seed=0):
    rows = "".join(f"{n},{name},{'AB'[n % 2]}\n" for n, name in enumerate(names.split(), 1))
    Path(file).write_text(f"id,name,section\n{rows}")
    setup = GameSetup(Settings(pairs=1), seed)
    setup.open_roster_file(file)
    return setup


def finish(setup, session):
    session.play(0)
    session.play(1)
    setup.note_finished(session)
    return session


def games(file="class.csv"):
    return {row.name: row.games for row in standings(Roster.load(file))}


def test_the_seats_of_one_class_are_not_recorded_for_another():
    with_class("Cy Di Ada", "other.csv")
    setup = with_class("Ada Bo")
    seats = setup.seats = setup.lesson.seats_of(setup.lesson.students)
    teams = setup.lesson.team_seats()
    assert setup.identify_students(seats) == (seats, [])
    assert setup.identify_students(teams) == (teams, [])
    setup.open_roster_file("other.csv")
    assert len(setup.identify_students(teams)[1]) == 2
    seats, problems = setup.identify_students(seats)
    saves.save_progress(finish(setup, setup.deal(seats)))
    assert games("other.csv") == {"Cy": 0, "Di": 0, "Ada": 1}
    assert problems == ["“Bo” is not the name of one student in other.csv"]


def test_a_result_that_was_not_recorded_is_not_lost_to_the_next_game():
    setup = with_class("Ada Bo")
    session = finish(setup, setup.deal(setup.lesson.seats_of(setup.lesson.students)))
    Path("class.results.sqlite").mkdir()
    assert "kept until" in saves.save_progress(session)
    Path("class.results.sqlite").rmdir()
    saves.save_progress(GameSetup(Settings(), 0).deal([Seat("Cy")]))
    assert games() == {"Ada": 1, "Bo": 1}


@pytest.mark.parametrize("was_cut_off_at_the_end", [False, True])
def test_a_resumed_group_does_not_play_twice(was_cut_off_at_the_end):
    first = with_class("Ada Bo Cy Di Ed Flo Gus Hal Ida Jo Kit Lu")
    group = first.lesson.waiting[1]
    saves.save_progress(first.deal(first.lesson.seats_of(group)))
    second = GameSetup(Settings(), 7)
    session = saves.load()
    if was_cut_off_at_the_end:
        second.resume(finish(second, session))
    else:
        second.resume(session)
        finish(second, session)
    assert second.lesson.played == [group]
    waiting = [student for others in second.lesson.waiting for student in others]
    assert sorted(waiting + group) == sorted(second.lesson.students)


def test_a_look_at_another_section_forgets_nothing():
    setup = with_class("Ada Bo Cy Di Ed Flo Gus Hal")
    lesson = setup.lesson
    first, second = lesson.waiting
    finish(setup, setup.deal(setup.lesson.seats_of(first)))
    lesson.choose_section("A")
    assert lesson.played == []
    lesson.choose_section(None)
    assert (lesson.played, lesson.waiting) == ([first], [second])


def test_each_finished_game_moves_the_opening_seat_on():
    setup, seats = GameSetup(Settings(pairs=1), 0), [Seat("Ada"), Seat("Bo"), Seat("Cy")]
    setup.deal(seats)
    winners = [finish(setup, setup.deal(seats)).result()[0] for _ in range(4)]
    assert winners == ["Ada wins", "Bo wins", "Cy wins", "Ada wins"]


def test_a_sheet_that_is_opened_again_is_read_again():
    setup, sheet = GameSetup(Settings(), 0), Path("words.csv")
    for word in ("Hunt", "Hund"):
        sheet.write_text(f"English,Deutsch\ndog,{word}\n")
        setup.change_cards(card_choice_for(sheet))
        assert [card.name for card in setup.settings.deck] == ["dog", word]


def test_cards_are_remembered_with_the_way_to_read_them():
    Path("words.csv").write_text("English,Deutsch,Dansk\ncat,Katze,kat\n")
    reading = {"columns": {"title": "Deutsch", "pair_title": "Dansk"}, "captions": True}
    GameSetup(Settings(), 0).change_cards(card_choice_for(Path("words.csv")) | reading)
    settings = GameSetup.from_last_choices(0, {"captions": False}).settings
    assert ([card.name for card in settings.deck], settings.captions) == (["Katze", "kat"], True)


@pytest.mark.parametrize(
    ("gone", "left"), [("words.csv", {"theme": "own.toml"}), ("own.toml", {"cards": "words.csv"})]
)
def test_a_file_that_has_moved_costs_no_other_choice(gone, left):
    Path("words.csv").write_text("English,Deutsch\ndog,Hund\n")
    Path("own.toml").write_text("")
    GameSetup(Settings(), 0).change(cards="words.csv", theme="own.toml", speed="slow", pairs=3)
    Path(gone).unlink()
    setup = GameSetup.from_last_choices(0, {})
    assert setup.settings == Settings(speed="slow", pairs=3, **left)
    assert gone in setup.problem


def damage(data_folder, fixture, name, old, new):
    data_folder.mkdir(parents=True)
    path = Path(shutil.copy(FIXTURES / fixture, data_folder / name))
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"seed": 1', '"seed": 1e999'),
        ('"pairs": 3', '"pairs": "3"'),
        ('"auto_turn": null', '"auto_turn": "2"'),
        ('"cards": "set:shapes"', '"cards": 5'),
        ('"theme": "classic"', '"theme": null'),
        ('"columns": null', '"columns": {"title": 5}'),
        ('{"path"', '{"pth"'),
        ('5B.csv"}', '5B.csv", "columns": 3}'),
        ('"source": 8', '"source": 8.0'),
        ('"seats": [', '"seats": [' + 26 * '{"name": "Ed"}, '),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_save_is_set_aside(data_folder, old, new):
    damage(data_folder, "saved-game-4.json", "memory.json", old, new)
    with pytest.raises(PixeltoolsError, match="set aside"):
        saves.load()
    assert saves.load() is None


def test_damaged_numbers_in_the_choices_are_set_aside(data_folder):
    damage(data_folder, "choices-1.json", "memory-choices.json", '"auto_turn": 2', '"auto_turn": NaN')
    assert "set aside" in GameSetup.from_last_choices(0, {}).problem


def test_damaged_numbers_in_the_bests_are_set_aside(data_folder):
    damage(data_folder, "bests-1.json", "memory-bests.json", "14", "1e999")
    with pytest.raises(PixeltoolsError, match="set aside"):
        solo.read_bests()


def test_a_large_card_has_the_jumbo_index_of_a_small_one():
    def seven(deck):
        return deck["7 of spades"].render(400)

    assert (seven(Settings().deck) == seven(Deck.standard(index="jumbo"))).all()
    assert (seven(Settings().deck) != seven(Deck.standard())).any()
