"""Which dealt hands are secret. That is part of the match, and only a hand's owner gives it up."""

from voice_ref.dialogue.preferences import Preferences
from voice_ref.game.corrections import Correction, CorrectionKind, correct
from voice_ref.game.history import Change, MatchHistory, Secrets, Step


def guard_new_hands(match: MatchHistory, preferences: Preferences) -> None:
    """Where there are seats to take, a hand is secret from the deal, so there is time to sit."""
    players = match.state.players
    for player in players[match.seats_met :] if preferences.has_seats else ():
        if player.pockets and not (player.bot or preferences.of(player.name).open_hand):
            set_secret(match, player.name, is_secret=True)
    match.seats_met = len(players)


def keep_secrets(old: MatchHistory, new: MatchHistory) -> None:
    for name in old.secret & {player.name for player in new.state.players}:
        set_secret(new, name, is_secret=True)


def conceal(match: MatchHistory, preferences: Preferences, name: str) -> bool:
    """For a player who has sat down. Whether they get other cards, since theirs were read out."""
    state, was_chosen = match.state, preferences.of(name).open_hand
    if was_chosen:
        preferences.set(name, open_hand=False)
    if not state.player(name).pockets or name in match.secret:
        return False
    set_secret(match, name, is_secret=True)
    if was_chosen or state.is_over or state.player(name).out:
        return False
    fresh = Correction(CorrectionKind.FRESH_HAND, name)
    match.enter(Change((Step(fresh, correct(match.game, state, fresh)),), by_bot=True))
    return True


def set_secret(match: MatchHistory, name: str, *, is_secret: bool) -> None:
    seat = {at for at, player in enumerate(match.state.players) if player.name == name}
    seats = match.secret_seats | seat if is_secret else match.secret_seats - seat
    if seats != match.secret_seats:
        match.enter(Secrets(seats))
