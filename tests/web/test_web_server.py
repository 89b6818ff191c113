"""The page's server, as a phone, a guest and a careless user meet it."""

import json
import re
import socket
import ssl
import stat
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from commands import SEATS, TYPED, fails, run
from listening import clip, in_a_room

from benchmarks.pages import LOOPBACK, WEB, Client, page_url, unchecked_tls
from benchmarks.phones_live import PIECE, stream
from benchmarks.running import Running
from simulation.driver import Driver
from voice_ref.app.lineup_options import presets_from
from voice_ref.app.session import Session
from voice_ref.app.startup import new_engine, open_match
from voice_ref.audio.loading import RecognizerChoice, VoiceName
from voice_ref.samples import silence
from voice_ref.storage.web_access import ANOTHER_DAY, update_access
from voice_ref.terminal.lines import JsonLines
from voice_ref.web import site
from voice_ref.web.access import CODE_LIFE, GUESSES, SECOND_TAP, Allowance, Code
from voice_ref.web.address import likeliest
from voice_ref.web.certificate import certificate_for
from voice_ref.web.routes import LONGEST_ASK, MOST_PAGES
from voice_ref.web.seats import AWAY, Seats
from voice_ref.web.server import CONNECTIONS
from voice_ref.web.startup import AddressDisplay, attach_web, show_address

pytestmark = pytest.mark.xdist_group("server")
STORED = Path(__file__).parents[1] / "stored/web-access-1.json"
ROUTES = {
    "GET": [
        *("/", "/static/main.js", "/events", "/plan", "/replay", "/join", "/nothing"),
        *("/matches", "/invitation", "/picture"),
    ],
    "POST": ["/ask", "/pulse", "/sound"],
}


@pytest.fixture(scope="module")
def referee(tmp_path_factory):
    with Running(tmp_path_factory.mktemp("home"), *SEATS, *WEB) as referee:
        yield referee


@pytest.fixture
def client(referee):
    client = Client(page_url(referee)).open()
    yield client
    client.close()


def code_from(referee):
    (reply,) = referee.type("show the board")
    return "".join(re.findall(r"\d", reply["say"].partition("The code is")[2]))


def served_certificate(port):
    return ssl.get_server_certificate((LOOPBACK, port))


def test_every_route_needs_the_token(client):
    for method, paths in ROUTES.items():
        for path in paths:
            for cookie in (None, "__Host-voice-ref=wr\xf6ng"):
                response = client.request(method, f"{path}?token=", Cookie=cookie)
                assert (response.status, "Alice" in response.text) == (401, False), path
    page = client.request("GET", f"/?token={client.token}", Cookie=None)
    assert page.status == 200
    assert {"Secure", "HttpOnly"} <= set(page.headers["Set-Cookie"].split("; "))
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_another_sites_page_is_refused(client):
    body = json.dumps({"ask": "type", "line": "stun"})
    for origin in (None, "null", f"https://{LOOPBACK}:1"):
        assert client.request("POST", "/ask", body, Origin=origin).status == 403
        assert client.request("POST", "/join", "code=1", Origin=origin).status == 403
    assert client.request("GET", "/plan", Origin=None, Sec_Fetch_Site="same-site").status == 403
    assert client.request("GET", "/", Origin=None, Sec_Fetch_Site="cross-site").status == 200


def test_the_spoken_code_lets_one_page_in(referee, client):
    code = code_from(referee)
    assert client.request("POST", "/join", "code=12", Cookie=None).status == 403
    joined = client.request("POST", "/join", f"code={code[:3]}+{code[3:]}", Cookie=None)
    assert joined.status == 303 and client.token in joined.headers["Set-Cookie"]
    assert client.request("POST", "/join", "code=12", Cookie=None).status == 403
    again = client.request("POST", "/join", f"code={code}", Cookie=None)
    assert again.status == 403 and "used up" in again.text


def test_only_a_second_tap_from_the_same_phone_may_use_the_code_again():
    code = Code(0)
    assert code.admits(code.digits, 1, "phone") and code.admits(code.digits, 2, "phone")
    assert not code.admits(code.digits, 2, "another")
    assert not code.admits(code.digits, 1 + SECOND_TAP, "phone")


def test_the_code_expires_and_allows_few_guesses():
    code = Code(0)
    assert not code.admits(code.digits, CODE_LIFE)
    code = Code(0)
    assert not any([*(code.admits("x", 1) for _ in range(GUESSES)), code.admits(code.digits, 1)])


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/ask", "{", 400),
        ("/ask", b'{"ask": "type", "line": "\xff"}', 400),
        ("/ask", "[" * 3000, 400),
        ("/ask", '{"ask": "press", "offer": 1, "path": [-1]}', 400),
        ("/ask", '{"ask": "leave"}', 400),
        ("/ask", "x" * (LONGEST_ASK + 1), 413),
        ("/ask", iter([b"x" * (LONGEST_ASK - 1)] * 2), 413),
        ("/pulse?now=nan", "", 400),
        ("/sound?now=5&end=5&rate=1", "xx", 400),
        ("/sound?now=5&end=5&rate=16000", "xxx", 400),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_bad_input_gets_a_clear_refusal(client, path, body, status):
    response = client.request("POST", path, body)
    assert (response.status, bool(response.text)) == (status, True)


def test_a_page_cannot_have_a_file_read(referee, client):
    assert client.request("GET", "/static/..%2Faccess.py").status == 404
    client.ask("type", line=f"@{__file__}")
    view = client.sees(lambda view: view["captions"][-1]["kind"] == "ignored")
    assert "sound" not in view["captions"][-1]["say"]


def test_late_sound_is_dropped(client):
    now = time.time()
    assert client.sound(silence(PIECE), now - 3, now) == 408


def test_an_allowance_runs_out_and_comes_back():
    allowance = Allowance(each_second=2, most=3)
    assert [allowance.take(10) for _ in range(4)] == [True, True, True, False]
    assert [allowance.take(10.5) for _ in range(2)] == [True, False]


def test_requests_and_pages_are_limited(home):
    with Running(home, *SEATS, *WEB) as referee:
        clients = [Client(page_url(referee)).open() for _ in range(MOST_PAGES)]
        refused = clients[0].request("GET", f"/events?secret={'s' * 32}")
        assert refused.status == 503 and "Close one" in refused.text
        assert any(clients[0].ask("voice", on=False) == 429 for _ in range(500))


@pytest.mark.real_time
def test_a_phone_is_heard_while_another_has_stalled(home, model):
    with Running(home, *SEATS, *WEB) as referee:
        stalled, phone = (Client(page_url(referee)).open() for _ in range(2))
        for client in (stalled, phone):
            client.sound(silence(PIECE), time.time(), time.time())
            client.until("hearing")
        stream(stalled, in_a_room(clip("stun"))[:24000], time.time())
        stream(phone, in_a_room(clip("push")), time.time())
        assert referee.spoken_reply()["say"] == "Alice pushed Bob into the hallway."
    assert {path.suffix for path in home.rglob("*.*")} <= {".json", ".jsonl", ".lock"}


def test_the_token_the_seats_and_the_certificate_outlast_a_restart(home):
    with Running(home, *SEATS, *WEB) as referee:
        alice = Client(page_url(referee)).open().sit("Alice")
        certificate = served_certificate(alice.port)
    stored = home / "web/access.json"
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600
    assert alice.secret not in stored.read_text()
    with Running(home, *SEATS, *WEB) as referee:
        again = Client(page_url(referee), alice.secret).open()
        assert (again.token, again.view["seat"]["name"]) == (alice.token, "Alice")
        assert served_certificate(again.port) == certificate


def test_locking_the_board_sends_everyone_away(home):
    with Running(home, *SEATS, *WEB) as referee:
        alice, code = Client(page_url(referee)).open().sit("Alice"), code_from(referee)
        referee.type("lock the board")
        alice.until("end")
        assert alice.request("GET", "/").status == 401
        assert alice.request("POST", "/join", f"code={code}").status == 403
        assert Client(page_url(referee), alice.secret).open().view["free"] == ["Alice", "Bob"]


def test_a_seat_is_free_again_when_its_phone_has_long_gone():
    seats = Seats({"Alice": "a", "Bob": "b"})
    assert not seats.take("Alice", "c")
    assert seats.lapse({"b"}, AWAY - 1) == []
    assert seats.lapse({"b"}, 1) == ["Alice"]
    assert seats.take("Alice", "b") and seats.holders == {"Alice": "b"}


def test_the_stored_sample_is_read_and_a_newer_one_is_left_alone(home):
    (home / "web").mkdir(parents=True)
    (path := home / "web/access.json").write_text(STORED.read_text())
    access = update_access()
    assert (access.token, list(access.seats_at(access.seated_at + 60))) == (
        "a-token-for-the-tests",
        ["Alice"],
    )
    assert not access.seats_at(access.seated_at + ANOTHER_DAY)
    for text, message in (('{"version": 2}', "newer voice-ref"), ("[", "Delete it")):
        path.write_text(text)
        assert message in fails("play", *SEATS, *WEB)
        assert path.read_text() == text


def test_a_certificate_is_made_anew_only_when_it_must_be():
    first = certificate_for("192.168.1.5")
    assert certificate_for("192.168.1.5", first) == first
    assert certificate_for("192.168.1.5", first, datetime.now(UTC) + timedelta(900)) != first
    second = certificate_for("192.168.1.9", first)
    assert second != first and certificate_for("192.168.1.5", second) == second


def test_a_certificate_of_ones_own_is_served_and_names_the_host(home):
    (home / "web").mkdir(parents=True)
    (own := home / "web/own.pem").write_text("not one")
    assert "own.pem must hold" in fails("play", *SEATS, *WEB)
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=x -addext subjectAltName=DNS:ref.example"
    made = subprocess.run(["openssl", *make.split(), "-keyout", "-"], capture_output=True)
    own.write_bytes(made.stdout)
    with Running(home, *SEATS, *WEB) as referee:
        assert referee.events[-1]["url"].startswith("https://ref.example:")
        assert served_certificate(Client(page_url(referee)).port) in own.read_text()


def test_a_new_address_gets_a_new_url_and_certificate(monkeypatch):
    engine, view = Driver(new_engine()), JsonLines()
    open_match(
        engine, presets_from("flat", None, ["Alice:kitchen", "Bob:kitchen"], []), resume=False
    )
    monkeypatch.setattr(site, "own_address", lambda: "192.168.1.5")
    with Session(engine, view, RecognizerChoice(), None) as session:
        attach_web(session, 0, VoiceName.SYSTEM, AddressDisplay.NONE)()
        before, port = view.url, Client(view.url).port
        certificate = served_certificate(port)
        monkeypatch.setattr(site, "own_address", lambda: "192.168.1.9")
        monkeypatch.setattr(site, "LOOK_AGAIN", 0)
        for chore in session.periodic_jobs:
            chore()
        assert view.url == before.replace(".1.5:", ".1.9:") != before
        assert served_certificate(port) != certificate


def test_the_home_networks_address_is_preferred():
    others = [("lo", LOOPBACK), ("docker0", "172.17.0.1"), ("eth0", "169.254.3.3")]
    assert likeliest([*others, ("wlan0", "10.0.0.7"), ("vboxnet0", "192.168.56.1")]) == "10.0.0.7"
    assert likeliest([]) == LOOPBACK


def test_another_process_can_show_the_address(home, capsys, tmp_path):
    with Running(home, *SEATS, *WEB) as referee:
        show_address(Client(page_url(referee)).port, tmp_path / "code.png")
    assert capsys.readouterr().out.splitlines()[-1] == referee.events[-1]["url"]
    assert (tmp_path / "code.png").read_bytes().startswith(b"\x89PNG")


def test_the_qr_code_is_printed_where_it_does_no_harm():
    usual, as_json, plain = (run("play", *SEATS, *WEB, *o) for o in ([], ["--json"], ["--plain"]))
    assert "█" in usual.stdout and "█" in as_json.stderr and "█" not in plain.stdout + plain.stderr
    assert all(map(json.loads, as_json.stdout.splitlines())) and "https://" in plain.stdout


def test_nothing_listens_until_it_is_asked_to(home):
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "Name another with --port" in fails("play", *SEATS, *TYPED, "--web", "--port", port)
        with Running(home, *SEATS, *TYPED, "--port", port) as referee:
            assert "url" not in referee.events[-1]
            assert "is locked" in referee.type("lock the board")[0]["say"]
            assert "Name another" in referee.type("show the board")[0]["say"]
            taken.close()
            assert "The code is" in referee.type("show the board")[0]["say"]
            assert Client(page_url(referee)).request("GET", "/").status == 200


def test_without_the_extra_all_else_works_and_the_cure_is_named():
    hidden = ["ifaddr", "segno", "starlette", "sse_starlette", "uvicorn", "cryptography"]
    script = f"import sys; sys.modules |= dict.fromkeys({hidden}); import voice_ref.__main__"
    command = [sys.executable, "-c", script, "play", *SEATS, *TYPED]
    asked = subprocess.run(command, input="show the board\nstun\n", capture_output=True, text=True)
    assert "voice-ref[web]" in asked.stdout and "Alice stunned Bob" in asked.stdout
    flagged = subprocess.run([*command, "--web"], input="", capture_output=True, text=True)
    assert flagged.returncode == 2 and "voice-ref[web]" in flagged.stderr


def test_connections_that_send_nothing_or_half_a_request_are_dropped(home):
    with Running(home, *SEATS, *WEB) as referee, ExitStack() as stack:
        client, idle = Client(page_url(referee)), []
        for _ in range(CONNECTIONS + 5):
            line = socket.create_connection((LOOPBACK, client.port), timeout=60)
            idle.append(stack.enter_context(unchecked_tls().wrap_socket(line)))
        idle[-1].sendall(b"GET / HTTP/1.1\r\n")
        for line in idle:
            with suppress(ConnectionError, ssl.SSLError):
                assert line.recv(1) == b""
        assert client.request("GET", "/").status == 200
