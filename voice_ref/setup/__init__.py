"""The conversation before a match: the house, the players and the dispute."""
