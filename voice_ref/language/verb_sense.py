"""What the verb of a clause does, given the parts that `clause_parser` has found around it."""

from dataclasses import replace
from typing import Any

from voice_ref.game.house import Exit, House, Place
from voice_ref.game.plays import GUARDIAN
from voice_ref.language.clauses import SUBJECTS, VERBS, Clause
from voice_ref.language.english import Form
from voice_ref.language.meaning import (
    ATTACK_VERBS,
    FORCES,
    VAGUE,
    Call,
    Verb,
)
from voice_ref.language.vocabulary import Kind, Part

PERSONS = {Kind.PLAYER, Kind.YOU}


class Sense:
    def __init__(self, clause: Clause, house: House) -> None:
        self.clause, self.house = clause, house
        self.kinds = {part.kind for part in clause.parts}
        self.verb = self._main_verb()
        self.call = Call(mend=clause.mend)
        self.aimed = False  # at someone, named or not
        self.led = False  # a preposition led to the place
        self.takes = self.verb is not None and self.verb.value == "take"
        self.talk = False

    def _set(self, **changes: Any) -> None:
        self.call = replace(self.call, **changes)

    def _main_verb(self) -> Part | None:
        verbs = [part for part in self.clause.parts if part.kind in VERBS]
        if verbs and verbs[0].value in (Verb.BLOCK, Verb.NO_BLOCK):
            return verbs[0]
        if titles := [part for part in verbs if part.kind is Kind.TITLE]:
            return titles[-1]
        # "I hit you with a Power Stun" is the card; "a quick jab" leaves the verb as it was.
        cards = [part for part in verbs if part.kind is not Kind.EVERYDAY_VERB]
        return cards[-1] if cards else next(iter(verbs), None)

    def _exits(self) -> tuple[Place, ...]:
        return self.house.exits or (Exit("", ""),)

    def _settle_verb(self) -> None:
        """Let the other parts say what the verb does: "knock you down", "throw you out"."""
        call, last = self.call, self._last_kind()
        if call.via and not call.places and call.verb is not None and not call.power:
            self._set(places=call.via, via=())
        loose = call.verb in FORCES | VAGUE and not call.titled and self.aimed
        loose &= not (call.target == GUARDIAN and self._summons())
        if call.verb is Verb.MOVE and self.aimed and self._moves_someone():
            self._set(verb=Verb.SEND)
        elif loose and not self.call.places and (self._ends(Kind.DOWN) or self._ends(Kind.OVER)):
            self._set(verb=Verb.KNOCK_DOWN, card_line=True)
        elif loose and Kind.SENSELESS in self.kinds:
            self._set(verb=Verb.STUN)
        elif loose and last is Kind.OUT and not self.call.places:
            knocks = self.verb is not None and self.verb.words[0].startswith("knock")
            self._set(**({"verb": Verb.STUN} if knocks else {"places": self._exits()}))
        elif call.target == GUARDIAN and self._summons():
            self._set(verb=Verb.SUMMON, target=None, acted=self.verb is not None)
        elif call.verb is Verb.SUMMON:
            self.talk = True
        if self.verb and self.verb.value == "slay" and call.target != GUARDIAN:
            self.talk |= Kind.IT not in self.kinds  # "I'll destroy you" is a taunt
            self._set(target=GUARDIAN)
        if self.call.verb is Verb.MOVE:
            self.talk |= call.object is not None or (last is Kind.OVER and not self.call.places)
        elif self.call.verb not in ATTACK_VERBS | {None, Verb.FOLLOW, Verb.SUMMON}:
            self.talk |= bool(self.call.places) and self.call.verb is not Verb.BLOCK
            self.talk |= self.call.verb is Verb.END_TURN and call.object is not None

    def _last_kind(self) -> Kind | None:
        quiet = (Kind.SMALL, Kind.CRY, Kind.PLAYER)
        return next((p.kind for p in reversed(self.clause.parts) if p.kind not in quiet), None)

    def _ends(self, kind: Kind) -> bool:
        """Whether the word stands for itself, and does not lead to "the stairs"."""
        kinds = [part.kind for part in self.clause.parts]
        return kind in kinds and kinds[kinds.index(kind) + 1 :][:1] not in (
            [Kind.ARTICLE],
            [Kind.YOU],
        )

    def _moves_someone(self) -> bool:
        parts = self.clause.parts
        after = parts[parts.index(self.verb) + 1 :] if self.verb else []
        return bool(after) and after[0].kind in PERSONS and bool(self.call.places)

    def _summons(self) -> bool:
        if self.verb is None:  # "Guardian!" is the card, and "the Guardian" a target
            if not self.kinds.isdisjoint(PERSONS):
                return False
            mine = any(part.words == ("my",) for part in self.clause.parts)
            return (
                mine
                or self.kinds.isdisjoint({Kind.ARTICLE, Kind.AT})
                or Kind.ANNOUNCE in self.kinds
            )
        return self.verb.value in ("summon", "take") or self.verb.words[0].startswith("put")

    def _stands(self) -> bool:
        call, verb = self.call, self.verb
        if call.verb is None or (verb and verb.kind is Kind.TENTATIVE and verb.words[0] == "is"):
            return False
        if verb and verb.kind is Kind.CRY_OF_PLAY:
            return self.clause.alone and self.kinds.isdisjoint({Kind.ARTICLE, *PERSONS})
        everyday = verb is None or verb.kind is Kind.EVERYDAY_VERB
        subject = not self.kinds.isdisjoint(SUBJECTS) or call.actor is not None
        if call.verb is Verb.MOVE and everyday:
            enters = verb is not None and verb.words[0].startswith("enter")
            bare = Kind.ARTICLE not in self.kinds  # "I run upstairs", but not "I run the kitchen"
            somewhere = bool(call.places) and (self.led or enters or (bare and subject))
            return somewhere or (subject and call.forward is not None and not call.elsewhere)
        if call.verb is Verb.FOLLOW:
            return subject and (self.aimed or bool(call.places))
        if call.verb in ATTACK_VERBS and not call.titled:
            if call.object and not self.aimed and Kind.WITH not in self.kinds:
                return (
                    call.verb is Verb.THROW and not call.places and self._last_kind() is Kind.OBJECT
                )
            if everyday or (verb and verb.form is not Form.BASE and not subject):
                return self.aimed
        if verb and verb.value == "grip_object":
            return call.object is not None
        return not (verb and verb.form is Form.THIRD and not call.actor)
