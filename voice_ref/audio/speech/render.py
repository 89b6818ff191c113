"""The process that runs pyttsx3, so that a hung speech engine can be killed.

It reads a JSON line of text, speed and path, and answers with a line once the file is written.
"""

import json
import os
import sys
import threading
from pathlib import Path

WORDS_A_MINUTE = 185
# On Linux a race between pyttsx3 and espeak's thread leaves about one file in fifty empty.
TRIES = 5
HEADER = 4096 if sys.platform == "darwin" else 46  # bytes, in a file with no sound


def main() -> None:
    # The engine prints to standard output, which carries our answers.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    import pyttsx3

    engine = pyttsx3.init()
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    for line in sys.stdin:
        job = json.loads(line)
        engine.setProperty("rate", round(WORDS_A_MINUTE * job["speed"]))
        for _ in range(TRIES):
            finished.clear()
            if sys.platform == "darwin":  # or it begins at once, and the loop's start cuts it off
                engine.proxy.setBusy(True)
            engine.save_to_file(job["text"], job["path"])
            engine.runAndWait()
            if sys.platform == "linux":  # there, runAndWait can return before the work is done
                finished.wait()
                sys.modules["pyttsx3.drivers._espeak"].Synchronize()
            if Path(job["path"]).stat().st_size > HEADER:
                break
        print("done", file=answers, flush=True)


if __name__ == "__main__":
    main()
