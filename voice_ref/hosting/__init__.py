"""Leading from one conversation to the next: set-up, lesson and match."""
