"""The page for screens and phones. Only this folder needs the extra voice-ref[web]."""
