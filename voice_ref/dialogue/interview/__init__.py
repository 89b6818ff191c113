"""Set-up: the interview about the house, the players and the dispute."""
