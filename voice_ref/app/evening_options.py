"""A series, teams, handicaps and the dispute, as far as the command line says."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_ref.dialogue.interview.draft import Presets
from voice_ref.errors import UserError
from voice_ref.game.cards import HANDS
from voice_ref.game.evening import LIVES, Entrant, Series, with_sides
from voice_ref.language.disputes import sides_of
from voice_ref.language.phrases import name_words
from voice_ref.storage.toml_files import likely

LONGEST_TEXT = 200  # letters


@dataclass(frozen=True)
class EveningOptions:
    best_of: int | None
    tournament: bool
    winner_stays_on: bool
    teams: list[str]
    hands: list[str]
    dispute: str
    sides: list[str]
    lives: Sequence[str] = ()

    @property
    def rotates(self) -> bool:
        return self.tournament or self.winner_stays_on

    def added_to(self, presets: Presets) -> Presets:
        players = {entrant.name: entrant for entrant in presets.entrants}
        for number, team in enumerate(self.teams):
            for entrant in (_named(name, players, "--team") for name in team.split(",")):
                if entrant.team is not None:
                    raise UserError(f"{entrant.name} is in two teams, or in one twice.")
                players[entrant.name] = replace(entrant, team=number)
        for key, given, counts in (("hand", self.hands, HANDS), ("lives", self.lives, LIVES)):
            for name, _, count in (written.rpartition(":") for written in given):
                if not name or count.strip() not in map(str, counts):
                    raise UserError(
                        f"--{key} takes NAME:N, where N is from {counts[0]} to {counts[-1]}."
                    )
                entrant, change = (
                    _named(name, players, f"--{key}"),
                    dict[str, Any]({key: int(count)}),
                )
                players[entrant.name] = replace(entrant, **change)
        for name, _, words in (written.partition(":") for written in self.sides):
            held, side = _named(name, players, "--side"), _text(words, "--side")
            mates = (
                e
                for e in players.values()
                if e is held or (held.team is not None and e.team == held.team)
            )
            players |= {entrant.name: replace(entrant, side=side) for entrant in mates}
        dispute = _text(self.dispute, "--dispute").rstrip(".?!") if self.dispute else ""
        entrants = with_sides([*players.values()], () if self.rotates else sides_of(dispute))
        return replace(
            presets,
            entrants=entrants,
            series=self._series(),
            best_of=self.best_of or 0,
            dispute=dispute,
        )

    def _series(self) -> Series | None:
        wishes = (self.best_of is not None, self.tournament, self.winner_stays_on)
        wanted = [series for series, is_wanted in zip(Series, wishes, strict=True) if is_wanted]
        if wanted[1:]:
            raise UserError("Choose just one of --best-of, --tournament and --winner-stays-on.")
        if self.best_of is not None and not self.best_of % 2:
            raise UserError("--best-of takes an odd number, such as 3 or 5.")
        return next(iter(wanted), None)


def _named(name: str, players: dict[str, Entrant], option: str) -> Entrant:
    for entrant in players.values():
        if name_words(entrant.name) == name_words(name):
            return entrant
    raise UserError(f"{option} names {name.strip()!r}, who is no player. {likely(name, players)}")


def _text(written: str, option: str) -> str:
    text = " ".join("".join(c if c.isprintable() else " " for c in written).split())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise UserError(f"{option} takes 1 to {LONGEST_TEXT} letters of text.")
    return text
