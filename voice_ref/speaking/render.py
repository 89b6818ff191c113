"""The process that runs pyttsx3, so that a hung speech engine can be killed.

It reads a JSON line of text, speed and path, and answers with a line once the file is written.
"""

import json
import os
import sys
import threading

WORDS_A_MINUTE = 185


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
        finished.clear()
        engine.setProperty("rate", round(WORDS_A_MINUTE * job["speed"]))
        engine.save_to_file(job["text"], job["path"])
        engine.runAndWait()
        if sys.platform == "linux":
            # There, runAndWait can return before the work is done, and espeak's thread goes on
            # after that, when it would cut the next sentence short.
            finished.wait()
            sys.modules["pyttsx3.drivers._espeak"].Synchronize()
        print("done", file=answers, flush=True)


if __name__ == "__main__":
    main()
