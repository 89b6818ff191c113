"""Facts about a house: what each does to it, and how it is told, in set-up or a match."""
