"""Words to meaning, and events to words, from the files in grammars/."""
