"""Who picks their plays by number or by a switch, and reading the choices out to them."""

from voice_ref.dialogue.messages import Outcome, Verdict
from voice_ref.dialogue.preferences import Preferences
from voice_ref.dialogue.prompts import Intent, Menu, Prompt, choice_of, numbered, scanned
from voice_ref.game.state import State
from voice_ref.language.meaning import Request


class Choosing:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self.by_number: set[str] = set()  # players whose last play was picked by number

    def picks(self, player: str) -> bool:
        return self._preferences.scans(player) or player in self.by_number

    def chooser(self, state: State) -> str:
        """The person whom the choices are for."""
        people = [player.name for player in (state.to_act, *state.players) if not player.bot]
        helped = [name for name in people if self.picks(name)]
        return (helped or people)[0] if state.winner else people[0]

    def read_out(self, player: str, choices: Menu) -> Outcome:
        """In the way that this player picks."""
        scans = self._preferences.scans(player)
        if scans and not choices.at and choices.nested:
            choices = Menu((*choices.choices, choice_of("choices")))
        prompt = scanned(choices) if scans else numbered(choices)
        return Outcome(Verdict.ANSWERED, prompt.text, prompt)

    def switch_pressed(
        self, player: str, prompt: Prompt | None, *, paused: bool
    ) -> tuple[Intent, ...]:
        command = (
            "yes" if prompt and prompt.yes else "play_on" if paused and not prompt else "choices"
        )
        return (Request(command),) if self._preferences.scans(player) else ()
