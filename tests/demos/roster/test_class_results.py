"""A class's results are never lost, and never given to another child."""

import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from demos.memory.lesson import Lesson
from demos.memory.session import Session
from demos.memory.settings import Settings
from demos.memory.storage import saves
from demos.roster import Roster, results, standings
from demos.roster.class_results import ClassResults
from demos.roster.results import Result, record
from pixeltools import PixeltoolsError
from tests.locations import FIXTURES

PATH, RESULTS = Path("class.csv"), Path("class.results.sqlite")


def played(*players, game="game"):
    """Each is "id,name", and wins as many cards as their place in the list."""
    return record(PATH, game, [Result(*one.split(","), True, n, 1, 0) for n, one in enumerate(players, 1)])


def roster_of(*rows, headings="id,name"):
    PATH.write_text("\n".join([headings, *rows]), encoding="utf-8")
    return Roster.load(PATH)


def credited():
    return {row.name: row.cards for row in standings(Roster.load(PATH)) if row.enrolled and row.games}


def test_after_renumbering_nothing_is_credited_until_the_teacher_says(cli):
    played("1,Ann Lee", "2,Bob Ray", "4,Cy Same")
    roster_of("1,Abe New", "2,Ann Lee", "3,Bob Ray", "4,Cy Same")
    assert credited() == {"Cy Same": 3}
    shown = cli("roster standings class.csv")
    assert shown.out.count("not credited yet") == 2
    assert "pixeltools roster who class.csv" in shown.err
    assert "pixeltools roster who class.csv" in cli("roster groups class.csv").err
    assert "Ann Lee (1), with 1 game, is now Ann Lee (2)?" in cli("roster who class.csv").out
    assert credited() == {"Cy Same": 3}
    assert "No results are in doubt" in cli("roster who class.csv --accept").out
    assert credited() == {"Ann Lee": 1, "Bob Ray": 2, "Cy Same": 3}
    assert cli("roster standings class.csv").err == ""


@pytest.mark.parametrize(
    ("stored", "row", "headings"),
    [("7,Jon Smith", "7,John Smith", "id,name"), ("Jon Smith,Jon Smith", "John Smith", "name")],
)
def test_a_corrected_spelling_takes_one_command(stored, row, headings, cli):
    played(stored)
    roster_of(row, headings=headings)
    assert credited() == {}
    cli("roster who class.csv --accept")
    assert credited() == {"John Smith": 1}


@pytest.mark.parametrize("stored", ["ZOE MULLER", "Müller Zoë", "Zed", "Zed 2", "Zoë Müller (7)"])
def test_a_name_as_it_stood_at_the_table_needs_no_question(stored):
    played(f"7,{stored}")
    roster_of("7,Zoë Müller,Zed", headings="id,name,nickname")
    assert credited() == {"Zoë Müller": 1}


@pytest.mark.parametrize(
    ("stored", "now"), [("Pupil 1", "Pupil 2"), ("Sam", "Sam Jones"), ("Mia Orr", "Mya Orr")]
)
def test_a_like_name_is_not_the_same_child(stored, now):
    played(f"1,{stored}")
    roster_of(f"1,{now}")
    assert credited() == {}


def test_an_answer_can_be_given_again_and_a_leaver_is_not_asked_about_twice(cli, refused):
    played("1,Ann Lee", "2,Bob Ray")
    roster_of("1,Ann Marsh", "2,Cy New")
    cli("roster who class.csv --left 2 --same", "ann lee=Cy")
    assert credited() == {"Cy New": 1}
    assert "No results are in doubt" in cli("roster who class.csv --same", "Ann Lee=1").out
    assert credited() == {"Ann Marsh": 1}
    assert cli("roster standings class.csv").out.count("has left") == 1
    assert "former name" in refused("roster who class.csv --left Nobody")


def test_a_new_class_keeps_the_earlier_results_whole(cli):
    played("1,Ann Lee")
    before = RESULTS.read_bytes()
    roster_of("1,Abe New")
    assert "class-earlier-1.results.sqlite" in cli("roster who class.csv --new-class").out
    assert Path("class-earlier-1.results.sqlite").read_bytes() == before
    assert [row.games for row in standings(Roster.load(PATH))] == [0]


@given(st.lists(st.permutations("1234"), min_size=1, max_size=4))
def test_results_follow_their_students_through_any_renumberings(orders):
    names = ["Ann Lee", "Bob Ray", "Cy Fox", "Di Orr"]
    RESULTS.unlink(missing_ok=True)
    for games, order in enumerate(orders):
        rows = [f"{id},{name}" for id, name in zip(order, names, strict=True)]
        found = ClassResults(roster_of(*rows))
        assert all(cards % (names.index(name) + 1) == 0 for name, cards in credited().items())
        found.answer({question.player: question.likeliest for question in found.questions})
        played(*rows, game=str(games))
        assert credited() == {name: (games + 1) * n for n, name in enumerate(names, 1)}


def test_two_who_go_by_one_name_are_recorded_under_their_own():
    roster_of("1,Sam Lee,Sam", "2,Sam Ray,Sam", headings="id,name,nickname")
    lesson = Lesson({"path": str(PATH)}, 0)
    session = Session(Settings(pairs=1, **lesson.settings), lesson.seats_of(lesson.students[:1]), 1)
    session.play(0)
    session.play(1)
    saves.save_progress(session)
    roster_of("2,Sam Lee,Sam", "1,Sam Ray,Sam", headings="id,name,nickname")
    assert credited() == {}


def test_a_result_waits_until_it_can_be_recorded(monkeypatch, cli):
    def refuse(*_):
        raise PixeltoolsError("it is read-only.")

    roster_of("1,Ann Lee")
    with monkeypatch.context() as patch:
        patch.setattr(results, "_insert", refuse)
        assert "read-only" in played("1,Ann Lee", game="a")
        played("1,Ann Lee", game="b")
        assert credited() == {"Ann Lee": 2}
        assert "keeping 2 games" in cli("roster standings class.csv").err
    assert cli("roster standings class.csv").err == ""
    assert sqlite3.connect(RESULTS).execute("SELECT game FROM results").fetchall() == [("a",), ("b",)]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:5000], lambda data: b"text" * 99])
def test_a_damaged_file_is_named_and_left_as_it_is(damage, refused):
    roster_of("1,Ann Lee")
    played("1,Ann Lee")
    RESULTS.write_bytes(damaged := damage(RESULTS.read_bytes()))
    assert "class.results.sqlite is damaged" in refused("roster standings class.csv")
    assert "damaged" in played("1,Ann Lee", game="next")
    assert RESULTS.read_bytes() == damaged


def test_version_1_is_read_unchanged_and_upgraded_by_the_next_write():
    shutil.copy(FIXTURES / "results-1.sqlite", RESULTS)
    roster_of("000,Student 00", "001,Student 01")
    assert credited() == {"Student 00": 24, "Student 01": 30}
    assert RESULTS.read_bytes() == (FIXTURES / "results-1.sqlite").read_bytes()
    played("000,Student 00", game="next")
    assert credited() == {"Student 00": 25, "Student 01": 30}


def test_a_version_2_results_file():
    shutil.copy(FIXTURES / "results-2.sqlite", RESULTS)
    roster = roster_of("1,John Smith", "2,Cy New")
    assert (credited(), ClassResults(roster).questions) == ({"John Smith": 30}, [])


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_private_roster_has_private_results():
    roster_of("1,Ann Lee")
    PATH.chmod(0o600)
    played("1,Ann Lee")
    assert RESULTS.stat().st_mode & 0o777 == 0o600


def test_no_address_is_shown_to_the_class(cli):
    roster_of("Pupil One,a@example.org", "Pupil One,b@example.org", "Pupil Two,", headings="name,email")
    assert cli("roster groups class.csv").out == "Group 1: Pupil One (1), Pupil One (2), Pupil Two\n"
    assert (
        cli("roster groups class.csv --absent", "Pupil One (1)").out == "Group 1: Pupil One (2), Pupil Two\n"
    )
    lesson = Lesson({"path": str(PATH)}, 0)
    assert [seat.name for seat in lesson.seats_of(lesson.students)] == [
        "Pupil One (1)",
        "Pupil One (2)",
        "Pupil Two",
    ]
    cli("roster deck class.csv out --width 30")
    assert "example" not in Path("out/deck.json").read_text() + "".join(os.listdir("out"))


@pytest.mark.parametrize(
    ("leaver", "row"),
    [("Wei Li", "Li Wei,"), ("Lê Thị Hạ", "Lê Thị Hà,"), ("Sam", "Samantha Jones,Sam")],
)
def test_a_leavers_results_never_go_to_an_opponent_with_a_like_name(leaver, row, cli):
    stays = row.split(",")[0]
    played(f"{leaver},{leaver}", f"{stays},{stays}")
    roster_of(row, headings="name,nickname")
    assert credited() == {stays: 2}
    cli("roster who class.csv --accept")
    assert credited() == {stays: 2}


def test_a_namesake_who_left_is_not_taken_for_the_other(cli):
    played("1,John Smith", "2,John Smith")
    roster_of("2,John Smith")
    cli("roster who class.csv --accept")
    assert credited() == {"John Smith": 2}


def test_a_name_that_was_written_out_is_asked_about(cli):
    played("Jon Smith,Jon Smith")
    roster_of("Jonathan Smith", headings="name")
    assert "is now Jonathan Smith?" in cli("roster who class.csv").out


def test_a_game_leaves_the_permissions_that_the_teacher_gave():
    roster_of("1,Ann Lee")
    PATH.chmod(0o600)
    played("1,Ann Lee")
    RESULTS.chmod(0o660)
    played("1,Ann Lee", game="another")
    assert RESULTS.stat().st_mode & 0o777 == 0o660


@pytest.mark.parametrize("title", ["Mrs Smith,Room 12", "Biology,Fall 2025"])
def test_a_title_is_no_student(title):
    roster = roster_of("name,id", "Ann Lee,1001", "Bob Ray,S1002", headings=title)
    assert [one.name for one in roster.students] == ["Ann Lee", "Bob Ray"]


def test_an_address_beside_a_name_is_no_part_of_it():
    Path("class.txt").write_text("Ann Lee <ann@example.org>\nBob Ray (bob@example.org)\nCy Same\n")
    assert [one.name for one in Roster.load("class.txt").students] == ["Ann Lee", "Bob Ray", "Cy Same"]


def test_another_child_with_the_same_id_is_not_taken_for_a_respelling(cli):
    played("1,Ann Lee", "2,Bo Chan")
    roster_of("1,Dan Lee", "2,Jo Chan")
    cli("roster who class.csv --accept")
    assert credited() == {}
