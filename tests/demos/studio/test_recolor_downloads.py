"""The recolour page's downloads, against its commands, for selections that need masks."""

from pathlib import Path

import pytest
from PIL import Image
from skimage import data

from tests.demos.studio.test_server import downloaded

STEPS = [
    {"kind": "click", "points": [[40, 175]]},
    {"kind": "stroke", "points": [[20, 170], [90, 200]], "size": 12, "spares": True},
    {"kind": "color", "color": "#203060"},
    {"kind": "stroke", "points": [[200, 20], [230, 60]], "size": 9},
]
LOGO = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><rect width="1" height="1" fill="#d22"/></svg>'
)


@pytest.mark.parametrize("cuts_out", [False, True], ids=["colourways", "cut-out"])
def test_a_brushed_photo_is_the_commands(cuts_out, studio, written_by):
    Image.fromarray(data.astronaut()[::2, ::2]).save("suit.jpg", quality=92)
    server = studio("suit.jpg")
    picture = f"/pictures/{server.ask('/pictures', {'id': 'given/suit.jpg'})['number']}"
    choices = {"id": "given/suit.jpg", "steps": STEPS, "cut_out": cuts_out, "match": True}
    colorways = {"colorways": [{"color": "teal"}, {"color": "#e1ad01", "name": "Old gold"}]}
    commands = server.ask(f"{picture}/commands", choices | colorways)
    if cuts_out:
        files, _ = downloaded(server, f"{picture}/save", choices)
    else:
        files, _ = downloaded(server, "/pictures/save-all", {"pictures": [choices]} | colorways)
    for name in ("suit-mask.png", "suit-add-mask.png"):
        Path(name).write_bytes(files.pop(name))
    assert files == written_by(commands["one" if cuts_out else "colorways"])


def test_a_drawings_colourways_stay_drawings_and_get_a_sheet(studio):
    Path("logo.svg").write_text(LOGO)
    choices = {"id": "given/logo.svg", "steps": [{"kind": "color", "color": "#d22"}]}
    everything = {"pictures": [choices], "colorways": [{"color": "#123456", "name": "ink"}]}
    files, _ = downloaded(studio("logo.svg"), "/pictures/save-all", everything)
    assert files.pop("sheet.png") and files == {"logo-ink.svg": LOGO.replace("#d22", "#123456").encode()}
