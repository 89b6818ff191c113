"""Reading one plain clause: who does what, to whom, with what and where to, in any order."""

from dataclasses import replace

from voice_ref.game.house import Exit, House
from voice_ref.game.plays import GUARDIAN, Combination
from voice_ref.language import english
from voice_ref.language.clauses import SUBJECTS, VERBS, Clause
from voice_ref.language.english import Form
from voice_ref.language.meaning import (
    ATTACK_VERBS,
    Call,
    Link,
    Reading,
    Unknown,
    Verb,
)
from voice_ref.language.verb_sense import PERSONS, Sense
from voice_ref.language.vocabulary import Kind, Part, is_an_exit

TITLES = {
    "power_attack": Call(Verb.SEND, power=True),
    "power_stun": Call(Verb.STUN, power=True),
    "knock_down": Call(Verb.KNOCK_DOWN),
    "attack_and_move": Call(Verb.HIT, combination=Combination.ATTACK_AND_MOVE),
    "move_and_attack": Call(Verb.HIT, combination=Combination.MOVE_AND_ATTACK),
    "weapon_grip": Call(Verb.WEAPON_GRIP),
}
OTHER_VERBS = {"slay": Verb.HIT, "grip_object": Verb.WEAPON_GRIP, "take": None}
PREPOSITIONS = {Kind.TO, Kind.IN, Kind.OUT, Kind.THROUGH, Kind.FROM, Kind.WITH, Kind.AT, Kind.DOWN}
ONWARD = (Kind.TO, Kind.OUT, Kind.THROUGH, Kind.FROM)
IDLE = {Kind.UNKNOWN, Kind.SMALL, Kind.CRY, Kind.ARTICLE, Kind.IT, Kind.IN, Kind.TO, Kind.BACK}


def letters(parts: list[Part], but: set[Kind]) -> int:
    """How much speech these parts are, roughly."""
    return sum(len(word) for part in parts if part.kind not in but for word in part.words)


def read(clause: Clause, house: House) -> Reading | None:
    """The clause as a call or a piece of one, or None if it is talk."""
    return _Reader(clause, house).reading()


class _Reader(Sense):
    def reading(self) -> Reading | None:
        self._read_verb()
        self._read_parts()
        self._settle_verb()
        if self.verb is None and self.clause.parts[0].kind is Kind.DOWN and self.call.object:
            self._set(verb=Verb.KNOCK_DOWN, acted=True, card_line=True)  # "... down with the chair"
            self.aimed = True
        if self.talk or not self._says_something():
            return None
        guessed = all(part.fuzzy or part.kind in IDLE for part in self.clause.parts)
        to_exit = any(isinstance(place, Exit) for place in self.call.places)
        threat = Kind.INTENT in self.kinds and to_exit
        self._set(again=Kind.AGAIN in self.kinds)
        self._set(
            letters=letters(self.clause.parts, IDLE), unsure=self.call.unsure or guessed or threat
        )
        return Reading(
            self.call,
            self.clause.link,
            self._stands(),
            takes=self.call.verb is None and self.takes,
            heads=self.call.verb is None
            and bool(self.call.places)
            and self.kinds & {Kind.TO, Kind.CRY} == {Kind.TO},
            twice=Kind.TWICE in self.kinds
            or (self.verb is not None and self.verb.words[0] == "two"),
        )

    def _read_verb(self) -> None:
        if (verb := self.verb) is None:
            if Kind.INTENT in self.kinds:  # "I'm going to" with no verb to come
                self._set(verb=Verb.MOVE, acted=True)
                self.led = True
            return
        if verb.kind is Kind.TITLE:
            self.call = replace(TITLES[verb.value], titled=True, mend=self.call.mend)
        elif verb.kind is Kind.TURN_OF:
            self._set(verb=Verb.END_TURN, target=verb.value)
        else:
            meant = OTHER_VERBS[verb.value] if verb.value in OTHER_VERBS else Verb(verb.value)
            card_line = meant in (Verb.WEAPON_GRIP, Verb.KNOCK_DOWN) or verb.words == ("force",)
            self._set(verb=meant, acted=meant is not None, card_line=card_line)
            self._set(tentative=verb.kind is Kind.TENTATIVE)

    def _read_parts(self) -> None:
        parts = self.clause.parts
        preposition: Kind | None = None
        verb_at = next((i for i, part in enumerate(parts) if part is self.verb), -1)
        for index, part in enumerate(parts):
            before = parts[:index]
            if part.kind in PREPOSITIONS:
                outward = preposition is Kind.OUT and part.words == ("of",)
                outward |= preposition is Kind.FROM and part.kind in (Kind.OUT, Kind.IN)
                preposition = Kind.FROM if outward else part.kind
                continue
            if part.kind is Kind.PLACE:
                self._read_place(part, preposition)
            elif part.kind is Kind.ELSEWHERE and preposition is not Kind.FROM:
                self._read_unknown(part.value, preposition)
            elif part.kind is Kind.OBJECT:
                self._read_object(part, preposition)
            elif part.kind in PERSONS:
                self._read_person(part, first=index < verb_at and preposition is None)
            elif part.kind in VERBS:
                self._read_card(part, before)
            else:
                self._read_mark(part, before)
                continue
            preposition = None

    def _read_place(self, part: Part, preposition: Kind | None) -> None:
        places = part.places
        rooms = not any(isinstance(place, Exit) for place in places)
        of_room = tuple(p for p in self.call.places if isinstance(p, Exit) and p.room in places)
        self.led |= preposition is not None
        if of_room and preposition is Kind.IN:  # "the window in the bedroom"
            self._set(places=of_room)
        elif rooms and preposition in (Kind.FROM, Kind.OUT):
            return
        elif rooms and preposition is Kind.THROUGH:
            self._set(via=places)
        elif (self.call.places or self.call.elsewhere) and preposition in ONWARD:
            self._pass_through()  # "down the hall into the kitchen"
            self._set(places=places)
        elif self.call.places and self.call.places != places:
            self._set(places=(), unsure=True)  # two places, and no telling which
        else:
            self._set(places=places)

    def _read_unknown(self, name: str, preposition: Kind | None) -> None:
        is_exit, earlier = is_an_exit(name), self.call.elsewhere
        if not is_exit and preposition is Kind.OUT:
            return
        if not is_exit and preposition is Kind.THROUGH:
            self._set(elsewhere=(*earlier, Unknown(name, "via")))
        elif not is_exit and preposition is Kind.IN and (self.call.places or earlier):
            self.talk = True  # "the window in the attic" is for the tagger
        else:
            self._pass_through()
            self._set(elsewhere=(*self.call.elsewhere, Unknown(name, is_exit=is_exit)))

    def _pass_through(self) -> None:
        """A place that was named before the last is on the way there."""
        earlier = tuple(replace(one, part="via") for one in self.call.elsewhere)
        self._set(via=self.call.places or self.call.via, places=(), elsewhere=earlier)

    def _read_object(self, part: Part, preposition: Kind | None) -> None:
        if self.call.verb is Verb.BLOCK or (self.call.object and preposition is not Kind.WITH):
            return
        if preposition in (Kind.TO, Kind.IN) and self.call.verb in (Verb.MOVE, None):
            self.talk = True
        else:
            self._set(object=part.value)

    def _read_person(self, part: Part, *, first: bool) -> None:
        name = part.value or None
        announced = not self.kinds.isdisjoint(SUBJECTS)
        if first and not announced and self.verb:
            if name is None or self.verb.kind is Kind.CRY_OF_PLAY:
                self.talk = True  # "you push", "Bob blocked"
            elif self.call.verb is Verb.END_TURN and self.verb.form is Form.BASE:
                self._set(**{"actor" if self.verb.words[0] == "ends" else "target": name})
            elif self.call.verb in ATTACK_VERBS and not self._reported():
                self._set(target=name)  # "Bob, Power Stun!"
                self.aimed = True
            else:
                self._set(actor=name)
            return
        self.aimed = True
        if name and self.call.target not in (None, name):
            self._set(target=None, unsure=True)
        elif name:
            self._set(target=name)

    def _reported(self) -> bool:
        """Whether the name before the verb is who does it, as in "Alice stuns Bob"."""
        verbs = [part for part in self.clause.parts if part.kind in VERBS]
        third = any(v.form is Form.THIRD or english.is_third_person(v.words[-1]) for v in verbs)
        return third or sum(part.kind in PERSONS for part in self.clause.parts) > 1

    def _read_card(self, part: Part, before: list[Part]) -> None:
        if part is not self.verb:
            if self.call.verb is Verb.BLOCK and part.value != "take":
                named = TITLES[part.value].verb if part.kind is Kind.TITLE else part.value
                self._set(blocks=Verb(named) if named in ATTACK_VERBS else None)
            elif self.call.combination and part.value in (Verb.PUSH, Verb.SEND, Verb.STUN):
                self._set(verb=Verb(part.value), acted=True)  # "Move and Attack with a stun"
            elif part.value == Verb.MOVE and self.call.combination and self._pays_for(before):
                self._set(verb=Verb.MOVE, combination=None, titled=False, acted=True)
            elif part.value == Verb.MOVE and not self.call.combination:
                self.talk |= self.call.verb is not Verb.MOVE
            return
        played = any(p.kind in VERBS or p.kind in (Kind.ANNOUNCE, Kind.WITH) for p in before)
        as_noun = any(p.kind is Kind.ARTICLE for p in before[-1:]) and not played
        if as_noun and (self.clause.mend or self.clause.link is not Link.NONE):
            as_noun = " ".join(before[-1].words) not in ("a", "an")  # "... and then a Throw"
        said_of_someone = part.kind is Kind.CRY_OF_PLAY and not self.kinds.isdisjoint(SUBJECTS)
        whole = self.call.titled and not self.kinds.isdisjoint({Kind.OBJECT, Kind.PLACE, Kind.YOU})
        self.talk |= said_of_someone or (as_noun and not whole and Kind.PLAIN not in self.kinds)

    def _pays_for(self, before: list[Part]) -> bool:
        """Whether the card is named later, as the means: "I go there with my Attack and Move"."""
        return (
            self.verb not in before and Kind.WITH in self.kinds and self.kinds.isdisjoint(PERSONS)
        )

    def _read_mark(self, part: Part, before: list[Part]) -> None:
        match part.kind:
            case Kind.GUARDIAN if self.verb is None and Kind.YOU in self.kinds:
                self.talk = True  # "you monster"
            case Kind.GUARDIAN:
                self._set(target=GUARDIAN)
                self.aimed = True
            case Kind.CARD:
                self._set(card=part.value)
            case Kind.ME:
                self.talk = True
            case Kind.POWER:
                self._set(power=True)
            case Kind.NEXT_TURN:
                self._set(power=True, card_line=True)
            case Kind.PLAIN | Kind.THIS_TURN if not self.call.titled:
                self._set(power=False)
            case Kind.OUTSIDE if not self.call.places:
                self._set(places=self._exits())
            case Kind.FORWARD | Kind.BACK:
                self._set(forward=part.kind is Kind.FORWARD)
            case Kind.BANISH if self.verb is None:
                # "Into the hall you go" is a play; "you go into the hall" only adds to one.
                if self.call.places or any(p.kind is Kind.OUT for p in before):
                    self._set(verb=Verb.SEND, acted=True)
                    self.aimed = True
            case Kind.UNKNOWN | Kind.TALK:
                self.talk = True
            case Kind.OFF if self.verb is None:
                self._set(verb=Verb.MOVE, acted=True)
            case Kind.IT if self.call.verb is Verb.MOVE:
                self.talk = True  # "move it!"

    def _says_something(self) -> bool:
        if self.call.verb is None and self.verb and not (self.call.object or self.call.card):
            return False
        return self.call != Call(mend=self.call.mend)
