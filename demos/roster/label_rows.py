"""The rows in which a gradebook describes its assignments, above or below the students."""

from procedural.sheets.headings import normalize_heading
from procedural.sheets.sheet import name_rows
from procedural.sheets.tables import Row, Table

from . import translations

_NEVER_NAMES = (
    *("points possible", "max points", "due date", "manual posting", "muted"),
    *("class average", "overall average", "group average", *translations.AVERAGES),
)
_LABELS = ("date", "points", "marks", *translations.DATE_AND_POINTS, *_NEVER_NAMES)


def drop_label_rows(table: Table) -> list[Row]:
    """Return the other rows. A label that could be a student's name gets a warning."""
    rows = [row for row in table.rows if not _says_only(row, _NEVER_NAMES)]
    if table.unused:  # Canvas starts with a row that has cells only under the assignments.
        rows = rows[next((at for at, row in enumerate(rows) if row.cells), 0) :]
    has_columns = len(table.headings) + len(table.unused) > 1
    if has_columns and len(rows) > 1 and all(_says_only(row, _LABELS) for row in rows[:2]):
        rows = rows[2:]

    doubtful = set(_labels_by_place(table)) & {row.number for row in rows}
    if 2 * sum(len(row.cells) > 1 for row in rows) >= len(rows):
        doubtful |= {row.number for row in rows if len(row.cells) == 1 and _says_only(row, _LABELS)}
    if labels := [row for row in rows if row.number in doubtful]:
        texts = ", ".join(repr(text) for row in labels[:2] for text in row.cells.values())
        table.warn(
            f"passed over {name_rows([row.number for row in labels])} ({texts}), taken for a gradebook's labels. "
            "For a student, fill in another column, such as the first name or the id."
        )
    return [row for row in rows if row.number not in doubtful]


def _says_only(row: Row, labels: tuple[str, ...]) -> bool:
    texts = {cell.lower() for cell in row.cells.values()}
    return len(texts) == 1 and texts.pop() in labels


def _labels_by_place(table: Table) -> list[int]:
    """Find the labels of any language by where Canvas and Google Classroom put them."""
    top, students = table.rows[:2], table.rows[2:]
    if normalize_heading(table.headings.get("login", "")) == "sisloginid" and "id" in table.headings:
        return [row.number for row in top if len(row.cells) == 1 and "id" not in row.cells]
    needed = {"first_name" if "first_name" in table.headings else "name", "email"}
    if "email" not in table.headings and table.unused:
        needed.remove("email")  # It may be there, under a heading that is not known.
    are_filled = 2 * sum(needed <= row.cells.keys() for row in students) >= len(students) > 0
    are_bare = all(row.cells.keys() == {"last_name"} for row in top)
    return [row.number for row in top] if are_bare and are_filled else []
