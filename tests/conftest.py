import os
import shutil
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from pixeltools.cli.main import main

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("repeatable")
_BROWSER_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True, scope="session")
def state_folder(tmp_path_factory):
    """Keeps the tests out of the user's own record of written files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


@pytest.fixture(autouse=True, scope="session")
def stoppable_children():
    """Lets tests send signals to their child processes, also where pytest was started with nohup.

    A child inherits a signal that is ignored, but not a handler. So a handler that does nothing takes its place.
    """
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Runs the command in this process: `cli("recolor a.png b.png", "--from", "dark red")`."""

    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must fail with one line, and returns that line."""

    def run(line, *more, status=1):
        result = cli(line, *more)
        assert (result.status, result.err.count("\n")) == (status, 1), result
        return result.err

    return run


@pytest.fixture(scope="session")
def browser():
    names = "chromium-headless-shell", "chromium", "chromium-browser"  # The first is the quickest.
    program = next(filter(None, map(shutil.which, names)), None)
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        program = None
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "needs playwright, and: apt-get install chromium"
        )
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_BROWSER_FLAGS)
