"""What the tests in Chromium share."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from benchmarks.pages import LOOPBACK
from scripts.test_axe import AXE

SPIES = """
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern.length);
window.locks = 0;
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
navigator.wakeLock.request = (kind) => (locks++, request(kind));
window.sentences = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  sentences++;
  start.apply(this, when);
};
window.streams = [];
window.locked = false;
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (what) => {
  if (locked) throw new DOMException("locked", "NotReadableError");
  streams.push(await open(what));
  return streams.at(-1);
};
"""


def serious_faults(page):
    assert AXE.is_file(), "Run the tests with scripts/test, which fetches axe-core."
    page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        (fault["id"], [node["html"] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def by_keyboard(page, name):
    """Tab to the button with this name, and press Enter."""
    target = page.get_by_role("button", name=name, exact=True, disabled=False)
    target.wait_for()
    for _ in range(40):
        if target.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} cannot be reached by keyboard")


class Cable:
    """A way to the referee over loopback that can be pulled out, as Wi-Fi drops."""

    def __init__(self, url):
        self._listener = socket.create_server((LOOPBACK, 0))
        self._port, self._ends, self.plugged = urlsplit(url).port, [], True
        self.url = url.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    def pull(self):
        self.plugged = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection((LOOPBACK, self._port))
                self._ends += (near, far)
                for pair in ((near, far), (far, near)):
                    pair[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=_carry, args=pair, daemon=True).start()


def _carry(source, sink):
    with suppress(OSError):
        while data := source.recv(1 << 16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)
