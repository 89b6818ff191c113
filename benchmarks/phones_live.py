"""What only the real server shows: whether it keeps up, and how soon a browser has a change."""

import os
import queue
import tempfile
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from scipy import signal

from benchmarks.fixtures import FIXTURES
from benchmarks.pages import TELEVISION, WEB, Client, chromium, page_url
from benchmarks.running import Running
from benchmarks.sound_server import SoundServer
from voice_ref.samples import RATE, Samples, silence

PIECE = int(0.08 * RATE)  # as the page sends it
JITTER = 0.3  # seconds, at most
PHONES = ("close", "across", "across", "next-room")
BETWEEN = 3.0  # seconds more of the room after each call, for its ruling to be spoken
SCRIPT = tomllib.loads((FIXTURES / "demo/match.toml").read_text(encoding="utf-8"))
MATCH = ["--house", "two-storey", *(w for p in SCRIPT["players"] for w in ("--player", p))]
CHANGES = 40
SHOWN = """() => {
    const afterFrame = (then) => requestAnimationFrame(() => setTimeout(then));
    new MutationObserver(() => afterFrame(() => console.log(Date.now() / 1000)))
        .observe(document.querySelector("#fighters"), { childList: true });
}"""


@dataclass(frozen=True)
class Live:
    calls: int
    right: int
    gaps: list[float]
    refused: int
    cpu: float


def stream(client: Client, sound: Samples, start: float, jitter: float = 0.0, seed: int = 0) -> int:
    """Send it as it is made, from `start` on the wall clock. Returns the pieces refused."""
    rng, refused = np.random.default_rng(seed), 0
    for at in range(0, len(sound) - PIECE, PIECE):
        end = start + (at + PIECE) / RATE
        time.sleep(max(0.0, end + rng.uniform(0, jitter) - time.time()))
        refused += client.sound(sound[at : at + PIECE], end, end, carried=True) != 204
    return refused


def four_phones(stage: Callable[[Samples, str, int], Samples]) -> Live:
    """The demo's match, heard by all five microphones at once, with the referee speaking."""
    calls = [line for line in SCRIPT["lines"] if "wish" not in line["text"]]
    dry = [soundfile.read(FIXTURES / "demo" / c["file"], dtype="float32")[0] for c in calls]
    rest = silence(int(BETWEEN * RATE))
    tracks = [
        [stage(np.concatenate((clip, rest)), place, 100 * n + i) for i, clip in enumerate(dry)]
        for n, place in enumerate(("next-room", *PHONES))
    ]
    lead = _lead(stage, dry[0])
    begins = np.cumsum([0, *map(len, tracks[0])])[:-1]
    last_words = [
        (begin + len(clip)) / RATE + lead for begin, clip in zip(begins, dry, strict=True)
    ]
    counter, *phones = map(np.concatenate, tracks)
    with tempfile.TemporaryDirectory() as home:
        with Running(Path(home), *MATCH, "--text", "--mute") as typed:
            wanted = [typed.type(call["text"])[-1]["state"] for call in calls]
        with (
            SoundServer() as room,
            Running(Path(home), *MATCH, "--web", "--port", "0", env=room.env) as referee,
            ThreadPoolExecutor(len(phones) + 2) as pool,
        ):
            clients = [Client(page_url(referee)).open() for _ in phones]
            room.wait_for_speech(0)
            room.wait_for_quiet()
            for client in clients:
                client.sound(silence(PIECE), time.time(), time.time())
                client.until("hearing")
            start, cpu = time.time(), _cpu_seconds(referee.process.pid)
            pool.submit(room.say, counter)
            sent = [
                pool.submit(stream, client, sound, start, JITTER, seed)
                for seed, (client, sound) in enumerate(zip(clients, phones, strict=True))
            ]
            rulings = _rulings(referee, start, len(counter) / RATE)
            cpu = (_cpu_seconds(referee.process.pid) - cpu) / (time.time() - start)
            refused = sum(one.result() for one in sent)
    right, gaps = 0, []
    for begin, piece, last_word, state in zip(begins, tracks[0], last_words, wanted, strict=True):
        own = [(at, after) for at, after in rulings if 0 <= at - begin / RATE < len(piece) / RATE]
        right += [after for _, after in own] == [state]
        gaps += [at - last_word for at, _ in own[-1:]]
    return Live(len(calls), right, gaps or [float("inf")], refused, cpu)


def _lead(stage: Callable[[Samples, str, int], Samples], clip: Samples) -> float:
    """How far into its room a stage puts the voice."""
    likeness = np.abs(signal.correlate(stage(clip, "close", 0), clip, "valid"))
    return int(np.argmax(likeness)) / RATE


def _rulings(referee: Running, start: float, seconds: float) -> list[tuple[float, object]]:
    rulings = []
    with suppress(queue.Empty):
        while (left := start + seconds - time.time()) > 0:
            state = referee.spoken_reply(left)["state"]
            rulings.append((time.time() - start, state))
    return rulings


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def board_delays() -> list[float]:
    """From typing a move to the end of the first frame that Chromium draws with it."""
    delays = []
    with (
        tempfile.TemporaryDirectory() as home,
        Running(Path(home), *MATCH, *WEB) as referee,
        chromium() as launch,
    ):
        page = launch().new_page(ignore_https_errors=True, **TELEVISION)
        page.goto(page_url(referee))
        page.wait_for_selector(".token")
        page.evaluate(SHOWN)
        for line in ("move to the hallway", "undo") * (CHANGES // 2):
            page.wait_for_timeout(700)
            with page.expect_console_message() as shown:
                typed = time.time()
                referee.type(line)
            delays.append(float(shown.value.text) - typed)
    return delays
