"""The match: from calls to plays, and all that is said about them."""
