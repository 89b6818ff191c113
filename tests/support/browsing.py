"""What the tests in Chromium share."""

import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.pages import LOOPBACK
from scripts.test_axe import AXE

SPIES = """
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern.length);
window.locks = 0;
const request = navigator.wakeLock?.request.bind(navigator.wakeLock);
if (request) navigator.wakeLock.request = (kind) => (locks++, request(kind));
window.sentences = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (...when) {
  sentences++;
  start.apply(this, when);
};
window.streams = [];
window.locked = false; // or the name of the error that the microphone gives
const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (open) navigator.mediaDevices.getUserMedia = async (what) => {
  if (locked) throw new DOMException("locked", locked);
  streams.push(await open(what));
  return streams.at(-1);
};
"""


SMALL_PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
# A second tap on one spot within half a second is the rest of a double tap.
STEADY = """(button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const last = window.tapped, now = performance.now();
    const isNear = last && Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) < 30;
    const wait = Math.max(isNear ? last.at + 500 - now : 0, (button.newAt ?? 0) + 400 - now);
    return new Promise((done) => setTimeout(done, wait));
}"""
SPIES += """
addEventListener("click", ({ clientX: x, clientY: y }) => {
  window.tapped = { x, y, at: performance.now() };
}, true);
"""


def faults(page):
    """All that axe finds."""
    assert AXE.is_file(), "Run the tests with scripts/test, which fetches axe-core."
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found]


def press(button):
    """By touch where the device has it."""
    button.click(trial=True)
    button.evaluate(STEADY)
    button.tap() if button.page.evaluate("navigator.maxTouchPoints") else button.click()


def tap(page, *names):
    for name in names:
        press(page.get_by_role("button", name=name, exact=True).first)


def fits_one_screen(page):
    """Nothing scrolls, and the question and every button of the seat are whole and in view."""
    return page.evaluate(
        """() => {
            const main = document.querySelector("main");
            const parts = [...document.querySelectorAll("#question, #answers *, #seat button")];
            const cut = parts.filter((part) => part.checkVisibility()).filter((part) => {
                const { top, left, bottom, right } = part.getBoundingClientRect();
                const over = document.elementFromPoint((left + right) / 2, bottom - 3);
                return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth
                    || part.scrollHeight > part.clientHeight + 2 || !part.contains(over);
            });
            const scrolls = main.scrollHeight > main.clientHeight + 1;
            return cut.map((part) => part.outerHTML).join() || (scrolls ? "it scrolls" : true);
        }"""
    )


def room_of(page, index):
    """The room in which a token is drawn."""
    return page.evaluate(
        """(index) => {
            const token = document.querySelector(`.token.p${index} .badge`).getBoundingClientRect();
            return [...document.querySelectorAll(".room")].find((room) => {
                const { left, right, top, bottom } = room.getBoundingClientRect();
                return left <= token.left && token.right <= right
                    && top <= token.top && token.bottom <= bottom;
            })?.querySelector("h3").textContent;
        }""",
        index,
    )


def unfold(page):
    """Open the controls that a spectator does not need."""
    expect(page.locator("#banner")).not_to_have_text("Connecting…")
    if page.locator("#leave-board").is_visible():
        tap(page, "Use this screen to play")
    if page.locator("#bar .browse[aria-pressed=false]").is_visible():
        tap(page, "Board")
    if not page.locator("#more").evaluate("more => more.open"):
        page.locator("#more summary").click()


def type_line(page, line):
    unfold(page)
    page.get_by_label("Type to the referee").fill(line)
    tap(page, "Send")


def seated(page, name):
    tap(page, name)
    expect(page.locator("#seat")).to_be_visible()
    return page


def by_keyboard(page, name):
    """Tab to the button with this name, and press Enter."""
    target = page.get_by_role("button", name=name, exact=True, disabled=False).first
    target.wait_for()
    for _ in range(40):
        if target.evaluate("button => button === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"{name} cannot be reached by keyboard")


class Cable:
    """A way to the referee over loopback that can be pulled out or stalled, as Wi-Fi is."""

    def __init__(self, url):
        self._listener = socket.create_server((LOOPBACK, 0))
        self._port, self._ends, self.plugged = urlsplit(url).port, [], True
        self.flowing = threading.Event()
        self.flowing.set()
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
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                self.flowing.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
