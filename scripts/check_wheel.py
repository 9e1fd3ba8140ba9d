"""Builds the wheel, checks that no file is left out, and uses it away from the source."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
INSTALLED_AS = {
    "pixeltools": "pixeltools",
    "procedural": "procedural",
    "demos": "demos",
    "assets": "pixeltools/assets",
}
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
USES = [
    "recolor site/pixeltools/assets/example.png out.png --quiet",
    "recolor site/pixeltools/assets/example.png out.png --object 90,60 --quiet",
    "deck cards --width 60 --theme midnight --back-text Ab --quiet",
    "deck cards.pdf --dpi 30 --quiet",
    "deck --new trivia quiz --quiet",
    "deck quiz.pdf --layout quiz --vector --quiet",
    "play hangman --solo --text",
]
RUN = """import os, sys, demos, pixeltools, procedural
assert all("site" in module.__file__.split(os.sep) for module in (demos, pixeltools, procedural))
from pixeltools.cli.main import main
sys.exit(main(sys.argv[1:]))"""


def check_studio(folder: Path, environment: dict[str, str]) -> None:
    command = [sys.executable, "-c", RUN, "studio", "--no-browser", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes) as studio:
        try:
            address = studio.stdout.readline().strip()
            browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            browser.open(address).close()  # The key works once, and sets a cookie.
            for path in ("", "page/main.js", "fonts/NotoSans-Bold.ttf", "api/layouts/sample"):
                browser.open(address.partition("?")[0] + path).close()
        finally:
            studio.terminate()  # Not SIGINT, which it would ignore if this script was started so.


def check(folder: Path) -> None:
    # A copy, because setuptools would pack whatever an earlier build left behind.
    source = folder / "source"
    for name in INSTALLED_AS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    wanted = {
        f"{home}/{file.relative_to(source / name).as_posix()}"
        for name, home in INSTALLED_AS.items()
        for file in (source / name).rglob("*")
        if file.is_file()
    }
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    (wheel,) = folder.glob("*.whl")
    if missing := wanted - set(zipfile.ZipFile(wheel).namelist()):
        sys.exit(f"The wheel lacks {', '.join(sorted(missing))}. Add them to pyproject.toml.")
    subprocess.run([*PIP, "install", "--no-deps", "--target", folder / "site", wheel], check=True)
    environment = os.environ | {"PYTHONPATH": str(folder / "site")}
    for use in USES:
        command = [sys.executable, "-c", RUN, *use.split()]
        subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            check=True,
        )
    check_studio(folder, environment)
    print(f"{wheel.name} holds all {len(wanted)} files, and works.")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        check(Path(name))
