import csv
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, strategies as st

from demos.memory.rules.seats import Seat
from demos.memory.session import Session
from demos.memory.settings import Settings
from demos.memory.storage import saves
from demos.roster import Roster, Student, make_deck, make_groups, standings
from demos.roster.grouping import split_evenly
from demos.roster.results import Result, record
from pixeltools import PixeltoolsError
from tests.locations import FIXTURES
from tests.scenes import noise, write

pytestmark = pytest.mark.usefixtures("folder")
PATH = Path("class.csv")


def roster_of(text, encoding="utf-8"):
    PATH.write_bytes(text.encode(encoding))
    return Roster.load(PATH)


def numbered(count):
    return roster_of(
        "id,name,section\n" + "".join(f"{n:03},Student {n:02},{'AB'[n % 2]}\n" for n in range(count))
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Student #,First Name(s),Surname\n007,Élève,01\n7,Élève,01", "utf-8"),
        ("id,name,last name\n007,Élève,01\n7,Élève 01,01", "utf-8"),
        ("id,name\n007,Élève 01\n7,Élève 01", "utf-8"),
        (
            "Spring term\r\n\r\nLast Name;First Name;Student ID;Major\r\n01;Élève;007;x\r\n01;Élève;7;",
            "cp1252",
        ),
        ('"Last, First",Student ID\n"01, Élève","=""007"""\n"01,Élève",7', "utf-8-sig"),
        ("Student\tID\tSIS User ID\nPoints Possible\n01, Élève\t007\n01, Élève\t7", "utf-16"),
    ],
)
def test_every_export_gives_the_same_students(text, encoding):
    assert roster_of(text, encoding).students == (Student("007", "Élève 01"), Student("7", "Élève 01"))


def test_a_workbook_keeps_the_zeros_that_it_shows():
    book = openpyxl.Workbook()
    for row in (["Student ID", "Name"], [7, "Student 01"], ["012", "Student 02"]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save("class.xlsx")
    assert [student.id for student in Roster.load("class.xlsx").students] == ["007", "012"]


def test_repeats_name_both_rows():
    with pytest.raises(PixeltoolsError, match="Row 2 and row 4 have the same id"):
        roster_of("id,name\n1,A\n2,B\n1,C")
    with pytest.raises(PixeltoolsError, match="Row 2 and row 3 have the same name"):
        roster_of("name\nA\nA")
    assert roster_of("name\nA\nB")["B"].name == "B"


@given(st.integers(1, 60), st.integers(1, 9), st.integers(0, 99))
def test_groups_hold_everyone_and_differ_by_at_most_one(count, size, seed):
    roster = numbered(count)
    groups = make_groups(roster, size, seed=seed)
    assert sorted(student for group in groups for student in group) == list(roster.students)
    sizes = sorted(map(len, groups))
    if size == 2 and count % 2 and count > 1:
        assert sizes == [2] * (count // 2 - 1) + [3]
    else:
        assert sizes[-1] <= min(size, sizes[0] + 1)
    assert sizes[0] >= min(2, size, count)
    assert groups == make_groups(roster, size, seed=seed)


def test_groups_mix_strong_and_weak(cli):
    roster = numbered(12)
    record(PATH, "g", [Result(one.id, one.name, False, 2 * int(one.id), 20, 0) for one in roster.students])
    for seed in range(5):
        for group in make_groups(roster, 3, seed=seed):
            assert [int(one.id) // 4 for one in group] == [0, 1, 2]
    assert cli("roster groups class.csv --group-size 6 --section a").out.count("(0") == 6


def test_a_seed_keeps_giving_the_released_groups():
    groups = make_groups(numbered(8), 3, seed=1)
    assert [[int(one.id) for one in group] for group in groups] == [[2, 6, 7], [3, 4, 5], [0, 1]]


NAMESAKES = """id,name,nickname,email,section
001,Ada Lovelace,,ada@example.org,A
002,Ada van der Berg,,,B
003,Robert Müller,Bo,,A
004,José Núñez,,,A
005,Jose O’Neil,,,B
006,Anne-Marie Sørensen,,,A
007,Bo Lovelace,,,B
008,王小明,,,A
"""


def test_a_student_is_found_by_what_a_person_would_type():
    roster = roster_of(NAMESAKES)
    ways = {
        "001": ["001", " 001 ", "ADA@example.org", "ada  lovelace", "Lovelace, Ada", "lovelace,ada"],
        "002": ["van der Berg", "Ada Berg", "van der Berg, Ada"],
        "003": ["Bo", "robert", "Muller", "MUELLER", "Mu\u0308ller", "Bo Müller"],
        "004": ["José", "josé", "nunez", "Jose Nunez"],
        "005": ["Jose", "o'neil"],
        "006": ["anne marie sorensen", "Anne", "Soerensen"],
        "007": ["Bo Lovelace"],
        "008": ["王 小明"],
    }
    for id, texts in ways.items():
        assert {text: roster.find(text).id for text in texts} == dict.fromkeys(texts, id)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ada", "fits Ada Lovelace (001), Ada van der Berg (002)."),
        ("Robrt", "Did you mean Robert Müller (003)?"),
        ("7", "Did you mean '007', Bo Lovelace?"),
        ("Xq\nz", "Give a name or an id"),
        (",", "Give a name or an id"),
        ("-", "Give a name or an id"),
        (" ", "name or id"),
    ],
)
def test_a_name_that_fits_several_or_none_gets_one_line(text, said):
    with pytest.raises(PixeltoolsError) as error:
        roster_of(NAMESAKES).find(text)
    assert said in str(error.value) and "\n" not in str(error.value)


def test_absent_students_are_left_out(cli):
    roster = roster_of(NAMESAKES)
    out = cli("roster groups class.csv --group-size 2 --absent robert,004, --absent 王小明").out
    assert [number for number in range(1, 9) if f"(00{number})" in out] == [1, 2, 5, 6, 7]
    assert out.count("Group") == 2
    # Only one Ada is in the section, and 005 is in another.
    (group,) = make_groups(roster, section="A", absent=["Ada", "005"])
    assert {one.id for one in group} == {"003", "004", "006", "008"}
    assert len(make_groups(roster, 9, absent="Robert")[0]) == 7
    with pytest.raises(PixeltoolsError, match="every student is absent"):
        make_groups(roster, section="B", absent=["002", "005", "007"])


def test_teams_are_as_many_as_asked_for_and_mix_strong_and_weak():
    roster = numbered(12)
    record(PATH, "g", [Result(one.id, one.name, False, 2 * int(one.id), 20, 0) for one in roster.students])
    playing = roster.students[:9]
    for count in range(1, 10):
        teams = split_evenly(roster, playing, count, 1)
        assert len(teams) == count and max(map(len, teams)) - min(map(len, teams)) <= 1
        assert sorted(one for team in teams for one in team) == list(playing)
    assert all(
        [int(one.id) // 3 for one in team] == [0, 1, 2] for team in split_evenly(roster, playing, 3, 1)
    )
    for count in (0, 10):
        with pytest.raises(PixeltoolsError, match="9 students"):
            split_evenly(roster, playing, count, 1)


def test_the_deck_pairs_each_face_with_its_own_name():
    write("a.jpg", noise(700, 500))
    deck = make_deck(
        roster_of("id,name,nickname,photo\n1,Student 01,One,a.jpg\n2,Student 02,,gone.jpg\n3,Student 02,,")
    )
    assert [card.name for card in deck][1::2] == ["One", "Student 02 (1)", "Student 02 (2)"]
    assert [card.match for card in deck][::2] == [card.match for card in deck][1::2]
    assert len({card.match for card in deck}) == 3
    assert len({card.render(60).tobytes() for card in deck}) == 6
    assert "gone.jpg" in deck.warnings[0]


def test_two_sided_cards_have_the_name_behind_the_photo(cli):
    write("a.jpg", noise(700, 500))
    roster = roster_of("id,name,photo\n1,Student 01,a.jpg\n2,Student 02,")
    paired, deck = make_deck(roster), make_deck(roster, two_sided=True)
    assert [card.back.name for card in deck] == ["Student 01", "Student 02"]
    assert [side.render(60).tobytes() for card in deck for side in (card, card.back)] == [
        card.render(60).tobytes() for card in paired
    ]
    assert "Wrote 2 cards" in cli(f"roster deck {PATH} out.pdf --two-sided --dpi 20").err


def test_standings_keep_leavers_and_text_stays_text(cli, refused):
    roster_of("id,name\n007,=1+1\n008,Élève 02")
    before = PATH.read_bytes()
    record(
        PATH,
        "a",
        [Result("007", "=1+1", True, 30, 20, 2), Result("009'; --", "Student 09", False, 24, 24, 0)],
    )
    record(PATH, "b", [Result("007", "=1+1", False, 10, 20, 1)])
    cli("roster standings class.csv --csv out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(Path("out.csv").read_text("utf-8-sig").splitlines()))[1:] == [
        ["007", "'=1+1", "2", "1", "40", "50%", "3", ""],
        ["008", "Élève 02", "0", "0", "0", "", "0", ""],
        ["009'; --", "Student 09", "1", "0", "24", "50%", "0", "has left"],
    ]
    assert "another name" in refused("roster standings class.csv --csv ./class.csv", status=2)
    assert PATH.read_bytes() == before


def test_games_ending_at_once_and_a_kill_in_mid_write_lose_nothing():
    roster = numbered(2)
    both = [Result(one.id, one.name, True, 2, 1, 0) for one in roster.students]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: record(PATH, f"game {number % 20}", both), range(40)))
    script = """import os, pathlib
from demos.roster.results import record
class Fatal:
    def __conform__(self, protocol): os._exit(9)
record(pathlib.Path("class.csv"), "cut", [("000", "x" * 9_000_000, 1, 2, 1, 0), ("001", Fatal(), 1, 2, 1, 0)])"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert [row.games for row in standings(roster)] == [20, 20]


def test_a_game_cut_off_as_it_ended_is_recorded_once():
    roster = numbered(1)
    session = Session(
        Settings(pairs=1, roster=str(PATH.absolute())), [Seat("A", student="000", full_name="Student 00")], 1
    )
    session.play(0)
    session.play(1)
    for _ in range(2):
        saves.save(session)
        saves.save_progress(saves.load())
    assert (standings(roster)[0].games, saves.load()) == (1, None)


def test_a_version_1_results_file():
    shutil.copy(FIXTURES / "results-1.sqlite", "class.results.sqlite")
    assert standings(numbered(2))[0][:7] == ("001", "Student 01", 1, 1, 30, 25, 2)


def test_a_resumed_game_in_a_window_is_recorded(sit, refused):
    roster = roster_of("id,name,preferred name\n007,Student 07,Seven\n008,Student 08,")
    assert "Did you mean '007'" in refused("play memory --roster class.csv --players 7", status=2)
    first = sit("memory --roster class.csv --players 007,008 --pairs 1")
    first.press("space", "h")
    first.hear("Seven takes a hint")
    first.process.kill()
    first.process.wait()
    second = sit("memory")
    second.press("Tab", "Return", "Right", "space")
    second.hear("Seven wins")
    assert [row[:7] for row in standings(roster)] == [
        ("007", "Student 07", 1, 1, 2, 1, 1),
        ("008", "Student 08", 1, 0, 0, 0, 0),
    ]


def test_a_recorded_game_is_never_rewritten():
    roster = numbered(1)
    record(PATH, "game", [Result("000", "Student 00", True, 8, 5, 0)])
    record(PATH, "game", [Result("000", "Student 00", False, 2, 5, 0)])
    assert (standings(roster)[0].wins, standings(roster)[0].cards) == (1, 8)


def test_results_under_a_name_that_two_students_share_go_to_neither():
    record(PATH, "game", [Result("Sam Lee", "Sam Lee", True, 8, 5, 0)])
    rows = standings(roster_of("id,name\n1,Sam Lee\n2,Sam Lee\n"))
    assert [(row.id, row.games) for row in rows] == [("1", 0), ("2", 0), ("Sam Lee", 1)]


def test_standings_are_not_written_as_a_false_workbook(refused):
    numbered(2)
    assert ".csv" in refused("roster standings class.csv --csv out.xlsx", status=2)
    assert not Path("out.xlsx").exists()
