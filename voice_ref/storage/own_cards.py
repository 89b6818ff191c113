"""The [own_cards] of a deck file or a house file."""

from voice_ref.errors import UserError
from voice_ref.game.cards import CARDS, LONGEST_CARD_NAME, MOST_OWN_CARDS, OwnCard, objects_of
from voice_ref.game.plays import Action
from voice_ref.language.card_names import written_cards
from voice_ref.language.phrases import name_words
from voice_ref.language.vocabulary import is_card_word, object_named
from voice_ref.storage.toml_files import likely, names, table, tidy_name

PLAYS = {
    name_words(a.replace("_", " ")): a
    for a in (Action.POWER_ATTACK, Action.POWER_STUN, Action.KNOCK_DOWN)
}


def read_own_cards(value: object) -> tuple[OwnCard, ...]:
    cards: list[OwnCard] = []
    if len(tables := table(value, "own_cards")) > MOST_OWN_CARDS:
        raise UserError(f"It defines over {MOST_OWN_CARDS} cards. Keep those that you play with.")
    for written, data in tables.items():
        cards.append(_card(tidy_name(written, "A card's name"), data, cards))
    return tuple(cards)


def _card(name: str, value: object, others: list[OwnCard]) -> OwnCard:
    where, words = f'The card "{name}"', name_words(name)
    if written_cards(name) or is_card_word(words) or words in (name_words(c.name) for c in others):
        raise UserError(f"{where} has a name that already means something. Rename it.")
    if len(name) > LONGEST_CARD_NAME:
        raise UserError(f"{where} has over {LONGEST_CARD_NAME} letters. Shorten its name.")
    data = table(value, where, ("objects", "reach", "plays"))
    written = names(data.get("objects", [name]), f'the objects of "{name}"')
    objects = tuple(dict.fromkeys(object_named(thing.lower()) for thing in written))
    used = {
        *objects_of(card for card in CARDS if card.reach),
        *(o for c in others for o in c.objects),
    }
    if taken := used.intersection(objects):
        raise UserError(
            f"{where} uses the {min(taken)}, which another card has. Choose another object."
        )
    if not objects:
        raise UserError(f'{where} has no object. Add one, as in: objects = ["sofa"]')
    reach = str(data.get("reach", "melee")).strip().lower()
    if reach not in ("melee", "throw"):
        raise UserError(f'{where} has the reach {reach!r:.40}. It must be "melee" or "throw".')
    said = names(data.get("plays", ["Power Attack", "Power Stun"]), f'the plays of "{name}"')
    for play in said:
        if name_words(play.replace("_", " ")) not in PLAYS:
            known = (" ".join(words).title() for words in PLAYS)
            raise UserError(f"{where} cannot play {play!r:.40}. {likely(play, known)}")
    plays = dict.fromkeys(PLAYS[name_words(play.replace("_", " "))].value for play in said)
    return OwnCard(name, objects, "melee" if reach == "melee" else "throw", tuple(plays))
