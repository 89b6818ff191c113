"""A running referee: the conversation, wired to ears, a voice, a view and the disk."""
