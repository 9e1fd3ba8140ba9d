"""The studio's answers, without a browser: downloads against the commands shown, and odd input."""

import io
import json
import os
import sys
import threading
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from flask import Flask
from werkzeug.exceptions import Gone

from demos.studio.jobs import DownloadJob, JobRunner
from demos.studio.pictures import subsample
from demos.studio.recent import RecentItems
from demos.studio.request_lock import hold_lock
from pixeltools import PixeltoolsError, save
from tests.scenes import RED, blocks, write


def downloaded(server, path, body):
    """The files by name, and the warnings. A zip is unpacked."""
    job = server.ask(path, body)["job"]
    while not (state := server.ask(f"/jobs/{job}"))["name"]:
        assert not state["error"]
        time.sleep(0.02)
    status, _, content = server.request(f"/api/jobs/{job}/file")
    assert status == 200
    if not state["name"].endswith(".zip"):
        return {state["name"]: content}, state["warnings"]
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}, state["warnings"]


def test_clear_colours_and_their_colourways_are_the_commands(studio, written_by):
    save(np.full((16, 16, 3), (255, 0, 0), np.uint8), "mug.jpg")
    server = studio("mug.jpg")
    picture = f"/pictures/{server.ask('/pictures', {'id': 'given/mug.jpg'})['number']}"
    choices = {"steps": [{"kind": "color", "color": "#f00"}], "target": "#00000000"}
    teal = {"colorways": [{"color": "teal"}]}
    commands = server.ask(f"{picture}/commands", choices | teal)
    for route, body, command, names in (
        (f"{picture}/save", choices, "one", ["mug-recolored.png"]),
        (
            "/pictures/save-all",
            {"pictures": [choices | {"id": "given/mug.jpg"}]} | teal,
            "colorways",
            ["mug-teal.jpg", "sheet.png"],
        ),
    ):
        files, _ = downloaded(server, route, body)
        assert list(files) == names
        assert files == written_by(commands[command])


def test_tabletop_simulator_is_pointed_at_a_folder_that_lasts(studio, written_by, folder):
    Path("cards").mkdir()  # The usual name of the export, too.
    write("cards/cat.png", blocks(RED))
    server = studio(".")
    export = {"deck": {"cards": "given/cards"}, "format": "tts", "width": 40}
    files, warnings = downloaded(server, "/decks/export", export)
    assert files == written_by(server.ask("/decks/command", export)["command"])
    assert f"named deck in {folder.resolve()}." in warnings[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_is_downloaded(studio):
    write("a.png", blocks(RED))
    os.rename("a.png", b"caf\xe9.png")
    server = studio(".")
    picture = f"/pictures/{server.ask('/pictures', server.ask('/start')['files'][0])['number']}"
    choices = {"steps": [{"kind": "color", "color": "red"}], "id": server.ask("/start")["files"][0]["id"]}
    assert len(downloaded(server, f"{picture}/save", choices)[0]) == 1
    everything = {"pictures": [choices], "colorways": [{"color": "teal"}]}
    assert list(downloaded(server, "/pictures/save-all", everything)[0]) == ["caf -teal.png", "sheet.png"]


def test_unusable_requests_get_one_line_and_a_lost_layout_does_not_stop_the_page(studio):
    Path("layout.toml").write_text("")
    server = studio("layout.toml")
    for body in (
        "{",
        "[]",
        "[" * 100_000,
        json.dumps({"width": 10**400}),
        '{"width": "1"}',
        '{"format": "x"}',
    ):
        status, _, answer = server.request("/api/decks/export", body)
        assert (status, b"unusable" in answer) == (422, True), body[:20]
    retro = {"deck": {"cards": "set:animals"}, "format": "retro"}
    assert "only the standard cards" in server.ask("/decks/export", retro)["error"]
    Path("layout.toml").unlink()
    assert server.ask("/start")["given"]["kind"] == "layout"


def test_a_thin_picture_has_a_smaller_copy():
    assert subsample(np.zeros((1, 900, 3), np.uint8), 100).shape == (1, 300, 3)


def test_a_request_that_is_given_up_while_it_waits_is_skipped():
    app, lock, given_up, outcomes = Flask(__name__), threading.Lock(), threading.Event(), []

    def wait():
        with app.test_request_context(environ_base={"waitress.client_disconnected": given_up.is_set}):
            try:
                with hold_lock(lock):
                    outcomes.append("worked")
            except Gone:
                outcomes.append("skipped")

    with app.test_request_context(), hold_lock(lock):
        (waiting := threading.Thread(target=wait)).start()
        waiting.join(0.1)
        given_up.set()
    waiting.join()
    assert outcomes == ["skipped"]


def test_old_downloads_and_pictures_are_let_go(folder):
    jobs, recent = JobRunner(), RecentItems(2)
    for name in "abcdefg":
        (folder / name).mkdir()
        jobs.start(DownloadJob(folder / name, 1), lambda job: job.folder / "file")
        jobs.stop()
        recent.add(name)
    assert sorted(os.listdir(folder)) == list("cdefg")
    with pytest.raises(PixeltoolsError, match="gone"):
        jobs[1]
    with pytest.raises(Gone):
        recent[5]
    assert recent[6] == "f"


def test_stopping_cancels_a_running_job_and_waits_for_its_end(folder):
    def work(job):
        try:
            for _ in range(job.total):
                time.sleep(0.01)
                job.advance()
        finally:
            time.sleep(0.05)  # As an export tidies up.
        return job.folder / "file"

    jobs, job = JobRunner(), DownloadJob(folder, 300)
    jobs.start(job, work)
    jobs.stop()
    assert (job.error, job.file) == ("stopped.", None)
