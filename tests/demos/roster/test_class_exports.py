from pathlib import Path

import openpyxl
import pytest
from openpyxl.drawing.image import Image

from demos.roster import Roster, make_deck, standings
from demos.roster.class_results import class_path_of
from demos.roster.results import Result, record
from tests.scenes import RED, blocks, write

pytestmark = pytest.mark.usefixtures("folder")
PATH = Path("class.csv")
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)
,,,,,Manual Posting
    Points Possible,,,,,10
"One, Pupil",501,S1,p1,Lab A,9
"Two, Pupil",502,S2,p2,"Lab A, Lab AB, and Lecture",8
"Student, Test",599,,4c96f8db,Lab A and Lecture,
"""
MOODLE = """"First name","Last name","ID number",Institution,"Email address"
Pupil,One,,,p1@example.org
Pupil,Two,,,p2@example.org
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Availability"
"One"\t"Pupil"\t"p1"\t""\t""\t"Yes"
"Two"\t"Pupil"\t"p2"\t""\t""\t"Yes"
"Teacher_PreviewUser"\t"A"\t"teacher_previewuser"\t""\t""\t"Yes"
"""
CLASSROOM = """Last Name,First Name,Email Address,Essay
Date,,,4 Mar 2024
Points,,,100
One,Pupil,p1@example.org,90
Two,Pupil,p2@example.org,
Class average,,,90
"""


def roster_of(text, saved_as="utf-8", **options):
    PATH.write_bytes(text.encode(saved_as))
    return Roster.load(PATH, **options)


@pytest.mark.parametrize(
    ("export", "encoding", "ids", "warnings"),
    [
        (CANVAS, "utf-8", ["502", "S2", "p2"], 1),
        (MOODLE, "utf-8-sig", ["Pupil Two", "p2@example.org"], 0),
        (BLACKBOARD, "utf-16", ["Pupil Two", "p2"], 1),
        (CLASSROOM, "utf-8", ["Pupil Two", "p2@example.org"], 0),
    ],
    ids=["Canvas", "Moodle", "Blackboard", "Classroom"],
)
def test_each_systems_export(export, encoding, ids, warnings):
    roster = roster_of(export, encoding)
    assert [student.name for student in roster.students] == ["Pupil One", "Pupil Two"]
    assert {roster[one].id for one in ids} == {ids[0]}
    assert len(roster.warnings) == warnings


def test_a_student_is_in_each_of_their_sections():
    roster = roster_of(CANVAS)
    assert [len(roster.in_section(name)) for name in ("lab a", "Lab AB", "Lecture")] == [2, 1, 1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Name,Surname\nMartina,Martin", "Martina Martin"),
        ("Name,Surname\nMartin,Martin", "Martin Martin"),
        ("Name,Surname\nPupil One,One", "Pupil One"),
        ('Name,First name\n"One, Pupil",Pip', "Pupil One"),
        ("Name,Surname\nPupil One-Two,One", "Pupil One-Two"),
        ("Name,First name\nOne,Pupil", "Pupil One"),
        ('Name\n"One, Pupil Jr."', "Pupil One Jr."),
        ('Name\n"One Jr., Pupil"', "Pupil One Jr."),
        ('Name\n"One, Jr., Pupil"', "Pupil One Jr."),
        ('Name\n"Pupil One, III"', "Pupil One III"),
        ('First,Last\n"Pupil, Jr.",One', "Pupil One Jr."),
        ("First,Last\nPupil,Ii", "Pupil Ii"),
    ],
)
def test_names(text, name):
    assert roster_of(text).students[0].name == name


def test_results_stored_under_a_misread_name_stay_with_their_student():
    keys = ["Martina", "Jiøí Dvoøák", "Pupil Jr. One", "Martina Martin"]
    for game, key in enumerate(keys):
        record(PATH, str(game), [Result(key, key, True, 2, 1, 0)])
    roster = roster_of(
        "Name,Surname\nMartina,Martin\nJiří,Dvořák\nPupil Jr.,One", "cp1250", encoding="cp1250"
    )
    assert [(row.name, row.games, row.enrolled) for row in standings(roster)] == [
        ("Martina Martin", 2, True),
        ("Jiří Dvořák", 1, True),
        ("Pupil One Jr.", 1, True),
    ]


def test_results_follow_a_student_who_gets_an_id():
    record(PATH, "game", [Result("Pupil One", "Pupil One", True, 2, 1, 0)])
    assert standings(roster_of("id,name\n77,Pupil One"))[0][:3] == ("77", "Pupil One", 1)


def test_an_id_keeps_its_results_whatever_its_format():
    book = openpyxl.Workbook()
    for row in (["id", "name"], [202400001, "Pupil One"], [1234567, "Pupil Two"]):
        book.active.append(row)
    book.active["A2"].number_format, book.active["A3"].number_format = "0.00E+00", "000-0000"
    book.save("class.xlsx")
    record(
        PATH,
        "game",
        [Result("202400001", "Pupil One", True, 2, 1, 0), Result("1234567", "Pupil Two", True, 2, 1, 0)],
    )
    assert [row[:3:2] for row in standings(Roster.load("class.xlsx"))] == [("202400001", 1), ("123-4567", 1)]


def test_namesakes_and_gaps():
    roster = roster_of("id,name,email\n,Pupil One,a@example.org\n,Pupil One,b@example.org\n3,Pupil Two,\n4,,")
    assert [student.id for student in roster.students] == ["a@example.org", "b@example.org", "3"]
    assert ["row 5" in roster.warnings[0], "rows 2 and 3" in roster.warnings[1]] == [True, True]


def test_each_sheet_is_a_class_with_its_own_results_and_photos():
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("5.B")):
        sheet.append(["id", "name"])
        sheet.append([1, f"Pupil of {sheet.title}"])
    write("face.png", blocks(RED, side=800))
    sheet.add_image(Image("face.png"), "C2")
    book.save("class.xlsx")
    record(class_path_of(Roster.load("class.xlsx")), "game", [Result("1", "Pupil of Sheet", True, 2, 1, 0)])
    book.move_sheet(sheet, -1)
    sheet._images[0].ref = "face.png"
    book.save("class.xlsx")
    assert [standings(Roster.load(f"class.xlsx#{name}"))[0].games for name in ("Sheet", "5.B")] == [1, 0]
    assert tuple(make_deck(Roster.load("class.xlsx#5.B"))[0].render(60)[40, 30, :3]) == RED


def test_a_game_takes_the_rosters_columns(sit):
    PATH.write_bytes("7;Łucja\n8;Jiří".encode("cp1250"))
    flags = "--encoding cp1250 --no-header --column id=1 --column name=2"
    player = sit(f"memory --roster class.csv --players 7,8 --pairs 1 {flags}")
    player.press("space")
    player.hear("Łucja turns")
