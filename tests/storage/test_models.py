"""Fetching the model, from a server on loopback."""

import hashlib
import io
import os
import re
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from commands import run

from voice_ref.audio.recognition.vosk_recognizer import VoskRecognizer
from voice_ref.cli import models as command
from voice_ref.errors import UserError
from voice_ref.storage import downloads
from voice_ref.storage.folders import models_folder
from voice_ref.storage.models import Download, fetch, fetched, manifest, own_model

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
        self.server.asked.append(wanted := self.headers.get("Range"))
        body = {"/wrong": BODY[::-1], "/long": BODY * 2}.get(self.path, BODY)
        start = int(wanted[6:-1]) if wanted and self.path in ("/flaky", "/whole") else 0
        is_busy = self.path == "/busy" and len(self.server.asked) < 3
        self.send_response(
            404 if self.path == "/gone" else 503 if is_busy else 206 if start else 200
        )
        if self.path != "/cut-unsized":
            self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        if self.path.startswith(("/cut", "/stall")):
            body = body[: len(body) // 2]
        self.wfile.write(body[start : start + 70_000] if self.path == "/flaky" else body[start:])
        if self.path == "/stall":
            self.server.done.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def asked():
    """The Range of each request."""
    return []


@pytest.fixture
def site(monkeypatch, tmp_path, asked):
    monkeypatch.setattr(downloads, "REST", 0)
    monkeypatch.setenv("VOICE_REF_MODELS", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.done, server.asked = threading.Event(), asked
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
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == [model]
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
def test_a_failed_download_names_its_cause_and_leaves_no_model(site, monkeypatch, path, cause):
    monkeypatch.setattr(downloads, "STALL", 0.3 if path == "stall" else 60)
    with pytest.raises(UserError, match=cause):
        fetch(site(path), lambda _: None)
    assert not site().path.exists()


def test_an_interrupted_download_goes_on_from_where_it_stopped(site, asked):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(site("whole"), interrupt)
    assert not site().path.exists()
    fetch(site("whole"), lambda _: None)
    assert site().is_there and asked == [None, f"bytes={downloads.CHUNK}-"]


@pytest.mark.parametrize("path", ["flaky", "busy"])
def test_a_connection_that_breaks_or_is_busy_is_tried_again(site, path, asked):
    fetch(site(path), lambda _: None)
    assert site().is_there and len(asked) >= 3


def test_a_bad_part_from_an_earlier_run_is_fetched_anew(site, tmp_path):
    (tmp_path / ".small.part").write_bytes(b"rubbish")
    fetch(site("whole"), lambda _: None)
    assert site().is_there


def test_two_fetches_at_once_make_one_download(site, asked):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: fetch(site("whole"), lambda _: None), range(2)))
    assert site().is_there and len(asked) == 1


def test_a_file_that_is_cut_short_is_not_there_and_is_fetched_again(site):
    download = replace(site("whole"), zipped=False)
    download.path.write_bytes(BODY[:-1])
    assert not download.is_there
    assert fetched(download).read_bytes() == BODY


def test_every_address_on_a_model_hub_names_a_revision():
    urls = [url for one in manifest().values() for url in one.urls if "/resolve/" in url]
    assert urls and all(re.search("/resolve/[0-9a-f]{40}/", url) for url in urls)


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
    assert list(models_folder().glob("zip-*")) == []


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
    listed = {"a": replace(site("gone"), name="lost"), "b": site("whole")}
    monkeypatch.setattr(command, "manifest", lambda: listed)
    with pytest.raises(UserError, match="404"):
        command.fetch()
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert [(row[0], row[3]) for row in rows] == [("missing", "lost"), ("there", "small")]


def test_the_list_looks_in_the_folder_that_is_named(tmp_path, model):
    shutil.copytree(model, tmp_path / manifest()["vosk"].name)
    (tmp_path / manifest()["piper"].name).touch()
    listing = run("models", "list", VOICE_REF_MODELS=str(tmp_path)).stdout
    assert (listing.count("there "), listing.count("damaged ")) == (1, 1)
    assert listing.count("missing ") == len(manifest()) - 2
