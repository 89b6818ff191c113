"""Fetching the model, from a server on loopback."""

import hashlib
import io
import os
import shutil
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from commands import run

from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer
from voice_ref.cli import models as command
from voice_ref.errors import UserError
from voice_ref.storage.folders import models_folder
from voice_ref.storage.models import Download, fetch, manifest, own_model

PARTS = ("am/final.mdl", "graph/HCLr.fst", "graph/Gr.fst")


def zipped(parts=PARTS):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for part in parts:
            archive.writestr(f"small/{part}", os.urandom(100_000))
    return buffer.getvalue()


BODY = zipped()


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/wrong": BODY[::-1], "/long": BODY * 2}.get(self.path, BODY)
        self.send_response(404 if self.path == "/gone" else 200)
        if self.path != "/cut-unsized":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(
            body[: len(body) // 2] if self.path.startswith(("/cut", "/stall")) else body
        )
        if self.path == "/stall":
            self.server.done.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch, tmp_path):
    monkeypatch.setenv("VOICE_REF_MODELS", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.done = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        sha256 = hashlib.sha256(BODY).hexdigest()
        root = f"http://127.0.0.1:{server.server_port}"
        yield lambda *paths: Download(
            "small", [f"{root}/{path}" for path in paths], sha256, len(BODY), "", zipped=True
        )
        server.done.set()
        server.shutdown()


def test_a_download_is_unpacked_and_shows_its_progress(site, tmp_path):
    (tmp_path / ".small-left-by-a-kill").mkdir()
    sizes = []
    fetch(site("whole"), sizes.append)
    model = tmp_path / "small"
    assert (model / "am/final.mdl").is_file()
    assert list(tmp_path.iterdir()) == [model]
    assert sizes[0] < sizes[-1] == len(BODY)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("cut", "cut short"),
        ("cut-unsized", "cut short"),
        ("stall", "stalled"),
        ("wrong", "checksum"),
        ("long", "checksum"),
        ("gone", "404"),
    ],
)
def test_a_failed_download_names_its_cause_and_leaves_nothing(site, tmp_path, path, cause):
    with pytest.raises(UserError, match=cause):
        fetch(site(path), lambda _: None, stall=1)
    assert list(tmp_path.iterdir()) == []


def test_an_interrupted_download_leaves_nothing(site, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(site("whole"), interrupt)
    assert list(tmp_path.iterdir()) == []


def test_a_real_model_loads_from_a_zip(model, tmp_path):
    with zipfile.ZipFile(tmp_path / "model.zip", "w") as archive:
        for path in model.rglob("*"):
            archive.write(path, path.relative_to(model.parent))
    assert VoskRecognizer(own_model(tmp_path / "model.zip")).knows("kitchen")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BODY[:5000], "not a whole zip"),
        (zipped(["README"]), "no Vosk model"),
        (zipped(["am/final.mdl", "graph/HCLG.fst"]), "takes no grammar"),
    ],
    ids=["cut", "empty", "large"],
)
def test_a_zip_that_will_not_do_is_explained(tmp_path, content, cause):
    (tmp_path / "model.zip").write_bytes(content)
    with pytest.raises(UserError, match=cause):
        own_model(tmp_path / "model.zip")
    assert list(models_folder().glob("*zip-*")) == []


def test_a_damaged_model_is_explained(model, tmp_path):
    shutil.copytree(model, tmp_path / "model")
    (tmp_path / "model/am/final.mdl").write_bytes(b"not a model")
    with pytest.raises(UserError, match="damaged"):
        VoskRecognizer(tmp_path / "model")


@pytest.mark.parametrize("first", ["gone", "wrong", "cut"])
def test_the_second_address_is_tried_when_the_first_fails(site, tmp_path, first):
    fetch(site(first, "whole"), lambda _: None)
    assert (tmp_path / "small/am/final.mdl").is_file()


def test_the_cause_is_given_for_each_address(site):
    with pytest.raises(UserError, match=r"404.*checksum"):
        fetch(site("gone", "wrong"), lambda _: None)


def test_vosk_has_addresses_on_two_sites():
    assert len({url.split("/")[2] for url in manifest()["vosk"].urls}) == 2


def test_fetching_all_goes_on_past_a_failure_and_lists_what_is_there(site, monkeypatch, capsys):
    downloads = {"a": replace(site("gone"), name="lost"), "b": site("whole")}
    monkeypatch.setattr(command, "manifest", lambda: downloads)
    with pytest.raises(UserError, match="404"):
        command.fetch()
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert [(row[0], row[3]) for row in rows] == [("missing", "lost"), ("there", "small")]


def test_the_list_looks_in_the_folder_that_is_named(tmp_path):
    (tmp_path / manifest()["vosk"].name).mkdir()
    listing = run("models", "list", VOICE_REF_MODELS=str(tmp_path)).stdout
    assert listing.count("there ") == 1
    assert listing.count("missing ") == len(manifest()) - 1
