"""Sound to words. It is given phrases, and a way to ask whether words are complete."""
