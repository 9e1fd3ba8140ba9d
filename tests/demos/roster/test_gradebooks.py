from pathlib import Path

import pytest

from demos.roster import Roster, standings
from demos.roster.results import Result, record

pytestmark = pytest.mark.usefixtures("folder")
PATH = Path("class.csv")
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\r\n"
    "#007,#ann,Lee,Ann,#\r\n#008,#bo1,Day,Bo,#\r\n#009,#bo2,Day,Bo,#\r\n"
)


def roster_of(text, **options):
    PATH.write_bytes(text.encode())
    return Roster.load(PATH, **options)


def names_of(roster):
    return [student.name for student in roster.students]


def classroom(headings, labels, has_assignments=False):
    rows = [
        headings,
        *(f"{label},," for label in labels),
        "van Dyk,Ann May,a@example.org",
        "Day,Bo,b@example.org",
    ]
    grades = [",Essay", ",", ",100", ",90", ","] if has_assignments else [""] * len(rows)
    return "\n".join(row + grade for row, grade in zip(rows, grades, strict=True))


@pytest.mark.parametrize("has_assignments", [False, True])
@pytest.mark.parametrize(
    ("headings", "labels"),
    [
        ("Last Name,First Name,Email Address", ("Date", "Points")),
        ("Apellidos,Nombre,Dirección de correo electrónico", ("Fecha", "Puntos")),
        ("Sobrenome,Nome,Endereço de e-mail", ("Data", "Pontos")),
        ("Nachname,Vorname,E-Mail-Adresse", ("Datum", "Punkte")),
        ("Nom,Prénom,Adresse e-mail", ("Date", "Points")),
        ("Прізвище,Ім'я,Електронна адреса", ("Дата", "Бали")),
        ("姓,名,メールアドレス", ("日付", "点数")),
    ],
)
def test_classroom(headings, labels, has_assignments):
    roster = roster_of(classroom(headings, labels, has_assignments))
    assert (names_of(roster), roster.warnings) == (["Ann May van Dyk", "Bo Day"], ())
    assert roster["b@example.org"].name == "Bo Day"


@pytest.mark.parametrize("has_assignments", [False, True])
@pytest.mark.parametrize("email", [{}, {"email": 3}])
def test_labels_in_an_unknown_language_are_found_by_their_place(has_assignments, email):
    text = classroom("Cyfenw,Enw cyntaf,Cyfeiriad", ("Dyddiad", "Pwyntiau"), has_assignments)
    roster = roster_of(text, columns={"last_name": "Cyfenw", "first_name": "Enw cyntaf", **email})
    assert names_of(roster) == ["Ann May van Dyk", "Bo Day"]
    assert "rows 2 and 3 ('Dyddiad', 'Pwyntiau')" in roster.warnings[0]


def test_canvas_labels_in_an_unknown_language():
    roster = roster_of('Student,ID,SIS Login ID,Quiz\n,,,Â llaw\n    Pwyntiau,,,10\n"Lee, Ann",5,ann,9')
    assert (names_of(roster), len(roster.warnings)) == (["Ann Lee"], 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name,Grade\nMarks,5\nLee,6\nDate,4", ["Marks", "Lee", "Date"]),
        (
            "Last,First,Email\nDate,Ken,\nMarks,Jo,\nLee,Ann,a@example.org",
            ["Ken Date", "Jo Marks", "Ann Lee"],
        ),
        ("Last,First,Email\nSari,,\nLee,Ann,a@example.org", ["Sari", "Ann Lee"]),
        ("Last,First\nSari,\nBudi,\nLee,Ann", ["Sari", "Budi", "Ann Lee"]),
        ("Name,Email\nSari,\nBudi,\nAnn Lee,a@example.org", ["Sari", "Budi", "Ann Lee"]),
    ],
)
def test_students_who_resemble_labels_stay(text, names):
    assert names_of(roster_of(text)) == names


def test_a_label_that_could_be_a_student_is_named():
    roster = roster_of("Last,First,Email,Quiz\nLee,Ann,a@example.org,1\nMarks,,,2\nDay,Bo,b@example.org,3")
    assert names_of(roster) == ["Ann Lee", "Bo Day"]
    assert "row 3 ('Marks')" in roster.warnings[0]


def test_brightspace_ids_lose_their_mark():
    roster = roster_of(BRIGHTSPACE)
    assert ([student.id for student in roster.students], roster.warnings) == (["007", "008", "009"], ())
    assert {roster.find(text).id for text in ("007", "#007", "ann", "#ann")} == {"007"}
    assert roster_of(BRIGHTSPACE.replace("#007", "#")).students[0].id == "Ann Lee"
    assert roster_of("id,name\n#1,Ann Lee").students[0].id == "#1"


@pytest.mark.parametrize(
    "text",
    [
        "Unique User ID,First Name,Last Name,Assignment Title\n1,Ann,Lee,A\n1,Ann,Lee,B\n2,Bo,Day,A\n2,Bo,Day,B",
        "Class 5B grades\nFull Name,First Name,Last Name,Email Address,Assignments\n"
        + "Ann Lee,Ann,Lee,a@example.org,A\nBo Day,Bo,Day,b@example.org,A\n" * 2,
    ],
    ids=["Schoology", "Teams"],
)
def test_a_row_for_each_grade_gives_each_student_once(text):
    roster = roster_of(text)
    assert names_of(roster) == ["Ann Lee", "Bo Day"]
    assert "listed above" in roster.warnings[0]


@pytest.mark.parametrize(
    ("text", "stored", "now"),
    [
        (BRIGHTSPACE, ("Ann Lee", "Ann Lee"), "007"),
        (BRIGHTSPACE, ("#007", "Ann Lee"), "007"),
        (BRIGHTSPACE, ("#bo2", "Bo Day"), "009"),
        (BRIGHTSPACE, ("#008", "Bo Day (#008)"), "008"),
        ("Unique User ID,First Name,Last Name\n1,Ann,Lee", ("Ann Lee", "Ann Lee"), "1"),
        ("Name,Vorname\nLee,Ann\nvan Dyk,Bo", ("van Dyk", "van Dyk"), "Bo van Dyk"),
        ("id,Name,First name\n1,Lee,Ann\n2,van Dyk,Bo", ("2", "van Dyk"), "2"),
        ("Apellidos,Nombre\nLee,Ann\nDay,Bo", ("Bo", "Bo"), "Bo Day"),
    ],
)
def test_results_from_before_a_column_was_understood_stay_with_their_student(text, stored, now):
    record(PATH, "game", [Result(*stored, True, 2, 1, 0)])
    assert [(row.id, row.enrolled) for row in standings(roster_of(text)) if row.games] == [(now, True)]


def test_whole_names_beside_nicknames_stay_whole():
    roster = roster_of("Name,First name\nRobert Lee,Bob\nWilliam Ng,Bill\nMargaret Day,Peggy\n")
    assert names_of(roster) == ["Robert Lee", "William Ng", "Margaret Day"]


def test_a_plain_list_has_no_label_rows():
    assert names_of(roster_of("Name\nDato\nData\nAnn\nBo\n")) == ["Dato", "Data", "Ann", "Bo"]
