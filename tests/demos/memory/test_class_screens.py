"""A teacher's lesson, in the window."""

from pathlib import Path

import pytest

from demos.memory.lesson import Lesson
from demos.roster import Roster, standings
from demos.roster.results import Result, record
from tests.demos.memory.memory_table import Keyboard, Mouse, win

ONE_PAIR = [(0, 1)]


def write_class(count):
    rows = "".join(f"{n:03},Pupil {chr(65 + n // 26)}{chr(97 + n % 26)}\n" for n in range(count))
    Path("class.csv").write_text(f"id,name\n{rows}")


def games():
    return {row.name: row.games for row in standings(Roster.load("class.csv"))}


@pytest.mark.parametrize("hand_of", [Mouse, Keyboard])
def test_groups_play_in_turn_without_the_absent(sit, hand_of):
    write_class(6)
    hand = hand_of(player := sit("memory --pairs 1 --reduce-motion", size=(800, 600)))
    hand.press("Class", "File class.csv", "Pupil Ab", "Fewer in a group", "Fewer in a group")
    player.screenshot("class-groups")
    hand.press("Play")
    win(hand, ONE_PAIR)
    called = player.read("Next group: ").removeprefix("Next group: ").split(", ")
    player.screenshot("class-result")
    hand.press("Next group")
    player.look(lambda shown: "Restart" in shown.controls and {*called} <= {*shown.words})
    win(hand, ONE_PAIR)
    assert "Next group" not in player.look().controls
    assert player.look().focus == "Standings"
    hand.press("Standings")
    assert player.hear("Standings:").count("1 win") == 2
    player.screenshot("class-standings")
    assert games() == {f"Pupil A{letter}": int(letter != "b") for letter in "abcdef"}


def test_thirty_play_in_teams(sit):
    write_class(30)
    hand = Mouse(player := sit("memory --roster class.csv --pairs 1 --reduce-motion"))
    hand.press("Teams", "More teams", "Play")
    assert player.hear("columns").endswith("turn, for Team Fox")
    win(hand, ONE_PAIR)
    rows = standings(Roster.load("class.csv"))
    assert ([row.games for row in rows], sum(row.wins for row in rows)) == ([1] * 30, 6)


def test_picked_students_play(sit):
    write_class(4)
    hand = Mouse(sit("memory --roster class.csv --pairs 1 --reduce-motion"))
    hand.press("Pick players", "Pupil Ac", "Pupil Aa", "Play")
    win(hand, ONE_PAIR)
    assert games() == {"Pupil Aa": 1, "Pupil Ab": 0, "Pupil Ac": 1, "Pupil Ad": 0}


def test_a_renamed_seat_is_recorded_or_says_that_it_is_not(sit):
    write_class(3)
    hand = Mouse(player := sit("memory --roster class.csv --players aa,001 --pairs 1 --reduce-motion"))
    hand.press("New game", "Name of player 1")
    player.press("BackSpace", "c")
    hand.press("Name of player 2")
    player.press("BackSpace", "z", "Return")
    assert "“Pupil Az” is not the name of one student" in player.read("Start again")
    hand.press("Start")
    win(hand, ONE_PAIR)
    assert games() == {"Pupil Aa": 0, "Pupil Ab": 0, "Pupil Ac": 1}


def test_a_large_class_is_paged_by_keyboard_and_its_namesakes_are_told_apart(sit):
    write_class(40)
    Path("class.csv").write_text(Path("class.csv").read_text() + "040,Pupil Aa\n")
    player = sit("memory --roster class.csv --reduce-motion")
    player.press_on("Next page of groups")
    player.read("Group 9")
    player.press_on("Next page")
    player.look(lambda shown: "Pupil Aa (040)" in shown.controls and "Group 9" in shown.words)
    player.click_on("Teams")
    player.read("Aa\N{NO-BREAK SPACE}(000)")
    player.click_on("Standings")
    player.look(lambda shown: {"Games", "Pupil Aa (000)", "Pupil Aa (040)"} <= {*shown.words})


def test_an_interrupted_group_resumes_from_the_class(sit):
    write_class(2)
    hand = Mouse(player := sit("memory --roster class.csv --pairs 1 --reduce-motion"))
    hand.press("Play")
    hand.sit_down(2)
    hand.turn(0)
    hand.press("New game")
    player.read("Back to class")
    hand.press("Class")
    player.read("with 1 pair left, can be resumed")
    hand.press("Resume")
    player.read("find its match")
    hand.turn(1)
    hand.press("Class")
    player.read("Every group has played")
    assert "Resume" not in player.look().controls
    assert games() == {"Pupil Aa": 1, "Pupil Ab": 1}


def test_a_latecomer_does_not_play_alone_and_finished_groups_stay(folder):
    write_class(5)
    lesson = Lesson({"path": "class.csv"}, seed=1)
    late = lesson.students[0]
    lesson.toggle_absent(late)
    lesson.played, lesson.waiting = lesson.waiting, []
    before = list(lesson.played)
    lesson.toggle_absent(late)
    assert lesson.played == before
    assert [(group[0], len(group)) for group in lesson.waiting] == [(late, 2)]


def test_a_changed_class_is_asked_who_is_who_before_it_plays(sit, refused):
    names = ["Ann Lee", "Bob Ray", "Jon Smith", "Di Old"]
    record(
        Path("class.csv"), "game", [Result(str(n), name, True, 2, 1, 0) for n, name in enumerate(names, 1)]
    )
    Path("class.csv").write_text("id,name\n1,Bob Ray\n2,Ann Lee\n3,John Smith\n4,Diana New\n5,Eve Five")
    assert "roster who class.csv" in refused("play memory --roster class.csv --players 1,2")
    hand = Mouse(player := sit("memory --roster class.csv --pairs 1 --reduce-motion"))
    assert "Play" not in player.look(lambda shown: "is now Ann Lee (2)" in shown.words).controls
    player.screenshot("class-who")
    hand.press("Change Di Old (4)")
    player.screenshot("class-who-students")
    hand.press("Diana New (4)", "Confirm")
    player.look(lambda shown: "Play" in shown.controls)
    assert games() == {"Ann Lee": 1, "Bob Ray": 1, "John Smith": 1, "Diana New": 1, "Eve Five": 0}


def test_next_years_class_starts_afresh(sit):
    record(Path("class.csv"), "game", [Result("000", "Last Year", True, 2, 1, 0)])
    write_class(2)
    hand = Keyboard(sit("memory --roster class.csv --pairs 1 --reduce-motion", size=(800, 600)))
    hand.press("This is a new class", "Play")
    win(hand, ONE_PAIR)
    assert games() == {"Pupil Aa": 1, "Pupil Ab": 1}
    assert Path("class-earlier-1.results.sqlite").exists()


def test_a_result_waits_while_the_next_game_is_played(sit):
    write_class(2)
    hand = Mouse(player := sit("memory --roster class.csv --pairs 1 --reduce-motion"))
    hand.press("Play")
    Path("class.results.sqlite").mkdir()
    win(hand, ONE_PAIR)
    player.read("The result is kept until it can be recorded")
    player.screenshot("class-waiting")
    hand.press("Play again")
    hand.sit_down(2)
    hand.turn(0)
    player.read("find its match")
    Path("class.results.sqlite").rmdir()
    assert games() == {"Pupil Aa": 1, "Pupil Ab": 1}
