"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from pixeltools import save
from procedural.art.scenery import balloon_scene
from tests.locations import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, cli):
    text = page.read_text(encoding="utf-8")
    for link, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", text):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), f"{link}#{anchor}"
    Path("pictures").mkdir()
    save(balloon_scene().render(0.3), "in.png")
    shutil.copy("in.png", "pictures/balloon.png")
    shutil.copytree(ROOT / "docs" / "examples", "docs/examples")
    names = {}
    for language, code in re.findall(r"```(python|sh)\n(.*?)```", text, re.DOTALL):
        if language == "python" and "arcade" not in code:  # That one is played in a window.
            exec(code, names)
        for line in (
            re.findall(r"^pixeltools (?!play|studio)(.*)", code, re.MULTILINE) if language == "sh" else ()
        ):
            assert cli("", *shlex.split(line, comments=True)).status == 0, line
