"""What `voice-ref house check` prints."""

from collections.abc import Iterator
from dataclasses import asdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_ref.audio.recognition.names import confusable
from voice_ref.errors import UserError
from voice_ref.game import RULEBOOKS
from voice_ref.game.house import House, HouseRules
from voice_ref.game.plays import Action, SetupError
from voice_ref.language.phrases import spoken


def house_report(house: House) -> Iterator[str]:
    """The lines of the report. Raises UserError if neither rulebook can be played here."""
    games, unplayable = [], []
    for rulebook in RULEBOOKS.values():
        try:
            games.append(rulebook(house))
        except SetupError as error:
            unplayable.append(str(error))
    if not games:
        raise UserError(unplayable[0])
    yield f"{house.name}: {len(house.rooms)} rooms, {len(house.exits)} Exits."
    for room in house.rooms:
        lists = {"doors": house.adjacent[room.name], "objects": room.objects, "exits": room.exits}
        yield f"  {room.name}. " + " ".join(
            f"{k.title()}: {', '.join(v)}." for k, v in lists.items() if v
        )
    for game in games:
        line = f", along {', '.join(game.line)}" if game.line else ""
        yield f"Ready for the {game.name} rules{line}."
    yield from unplayable if house.complete else _still_unknown(house)
    usual = asdict(HouseRules())
    for rule, setting in asdict(house.rules).items():
        if setting != usual[rule]:
            yield f"House rule: {rule} = {str(setting).lower()}."
    useful = {
        thing for game in games for action in Action for thing in game.fitting_objects(action)
    }
    if idle := sorted({thing for room in house.rooms for thing in room.objects} - useful):
        yield f"No card uses: {', '.join(idle)}."
    for thing in idle:
        if near := process.extractOne(thing, sorted(useful), scorer=OSA.distance, score_cutoff=1):
            yield f'For "{thing}", did you mean "{near[0]}"?'
    for first, second in confusable(map(spoken, house.room)):
        yield f'"{first}" and "{second}" sound alike. Renaming one will spare you mishearings.'


def _still_unknown(house: House) -> Iterator[str]:
    yield "This house is still being learnt: plays add its rooms, doors and objects."
    if house.cut_off:
        yield f"No door is known yet from the rest to: {', '.join(house.cut_off)}."
    if bare := [room.name for room in house.rooms if not room.objects]:
        yield f"No objects are known yet in: {', '.join(bare)}."
