"""The page for screens and phones. Only this folder needs the extra voice-ref[web].

`startup`, `site`, `board` and `phones` run on the main thread. All the rest serves requests on a
thread of its own, and reaches the referee only by posting to its queue.
"""
