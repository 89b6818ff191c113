"""Houses of awkward shapes, for the floor plan."""

import tomli_w

from voice_ref.game.house import House, Room

THINGS = ("lamp", "chair", "table", "tv", "shelves", "desk", "broom", "garbage can", "piano")
MANSION = {
    "entrance hall": ["porch", "cloakroom", "drawing room", "dining room", "gallery", "stairs"],
    "drawing room": ["library", "music room"],
    "library": ["study", "snug"],
    "music room": ["conservatory"],
    "dining room": ["kitchen"],
    "gallery": ["kitchen", "ballroom", "billiard room"],
    "kitchen": ["pantry", "scullery"],
    "scullery": ["garage", "cellar"],
    "stairs": ["landing"],
    "landing": ["main bedroom", "nursery", "guest room", "bathroom", "corridor"],
    "main bedroom": ["dressing room", "balcony"],
    "corridor": ["attic", "box room", "gym"],
}


def house(name, doors):
    names = list(dict.fromkeys([*doors, *(room for rooms in doors.values() for room in rooms)]))
    ways_out = {"porch": "front door", "garage": "garage door", "balcony": "railing"}
    if "garage" not in names:
        ways_out = {names[1]: "front door", names[-1]: "window"}
    rooms = (
        Room(
            room,
            tuple(doors.get(room, ())),
            tuple(THINGS[(at * 2 + n) % len(THINGS)] for n in range(at % 4)),
            (ways_out[room],) if room in ways_out else (),
        )
        for at, room in enumerate(names)
    )
    return House(name, tuple(rooms))


NAMES = [room.name for room in house("", MANSION).rooms if room.name != "garage"]
LONG = [
    "grandmother's second-best sitting room",
    "the cupboard under the stairs",
    "upstairs guest bathroom",
    "Donaudampfschifffahrtsmuseum",
    "conservatory",
]


def ring(count):
    return house("Ring", {NAMES[at]: [NAMES[(at + 1) % count]] for at in range(count)})


SHAPES = {
    "three": house("Bedsit", {"hall": ["kitchen", "bedroom"]}),
    "triangle": ring(3),
    "ring": ring(9),
    "star": house("Star", {NAMES[0]: NAMES[1:11]}),
    "row": house("Row", {NAMES[at]: [NAMES[at + 1]] for at in range(19)}),
    "mansion": house("The Mansion", MANSION),
    "long": house("A House with a Very Long Name Indeed", {LONG[0]: LONG[1:4], LONG[3]: LONG[4:]}),
    "knot": house("Knot", {room: NAMES[at + 1 : 6] for at, room in enumerate(NAMES[:5])}),
}


def house_file(house, folder):
    rooms = {
        room.name: {"doors": room.doors, "objects": room.objects, "exits": room.exits}
        for room in house.rooms
    }
    path = folder / "house.toml"
    path.write_text(tomli_w.dumps({"name": house.name, "rooms": rooms}))
    return str(path)
