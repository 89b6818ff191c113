"""More lines for the tagger, made from the written ones."""

import random
import re
from dataclasses import replace
from itertools import groupby

from training.examples import Piece
from training.tagged import Line, parsed, pools
from voice_ref.language.free_speech import PLAYS
from voice_ref.language.phrases import load
from voice_ref.language.statements import STATEMENTS

Run = tuple[Piece, ...]

# What a listener makes of the game's words.
MISHEARD = {
    "stun": "stung stunt stand stone stan son done start stint",
    "you": "ye ya your",
    "your": "you're",
    "you're": "your",
    "block": "blog black lock bloke",
    "push": "pushed bush put",
    "turn": "term ten",
    "end": "and",
    "and": "in end",
    "into": "in",
    "shove": "show shoved shut",
    "i": "eye a",
}
UNDOINGS = (
    "I won't...|I can't...|I cannot...|I don't...|I didn't...|I never...|I barely...|I nearly...|"
    "I might...|I could...|I should...|I would...|I usually...|I always...|I almost...|"
    "I will not...|I can't really...|I can't wait to...|I wish I could...|"
    "I'm not going to...|I refuse to...|I forgot to...|sorry, I can't...|"
    "if I...|maybe I...|next turn I...|one day I'll...|no way do I...|"
    "I'll... next turn|I'll... later|I'll... next time|I'll... if you do that|"
    "I..., just kidding|I..., only joking|I..., no I don't|I..., scratch that"
)
PAST = {
    **{verb: f"{verb}ed" for verb in ("push", "knock", "attack", "kick", "punch", "smash")},
    **{"toss": "tossed", "walk": "walked", "move": "moved", "shove": "shoved", "force": "forced"},
    **{"stun": "stunned", "go": "went", "run": "ran", "throw": "threw", "end": "ended"},
}
LINKS = (", ", ". ", " and ", " then ", ", and ", ", then ", " and then ")
OF_A_MATCH = ("confirm", "block", "which", "refused")
OF_SET_UP = ("confirm", "players", "start", "exits", "cards", "changes", "changes")
ANSWERING = re.compile(r"(?i)\W*(y[eu]\w*|no\w*|nah|ok\w*|aye|sure|fine|right|go on|absolutely)\b")


def recombined(lines: list[Line], chance: random.Random) -> list[Line]:
    """A play between the flourishes of others, two things in a breath, and plays made into talk."""
    cut = [_runs(line) for line in lines if len(line.labels) == 1 and not line.asked]
    plays = [runs for runs in cut if _core(runs)[0].label in PLAYS and not _core(runs)[0].stance]
    cores, others = (
        [_core(r) for r in plays],
        [_core(r) for r in cut if _core(r)[0].label not in PLAYS],
    )
    facts = [c for c in others if c[0].label in STATEMENTS and any(p.role == "room" for p in c)]
    leads = [runs[0] for runs in plays if not runs[0][0].label]
    tails = [runs[-1] for runs in plays if not runs[-1][0].label]
    pick, count = chance.choice, len(plays)
    made = [pick(leads) + pick(cores) for _ in range(count // 10)]
    made += [pick(cores) + pick(tails) for _ in range(count // 10)]
    for firsts, seconds, share in ((cores, cores, 12), (others, others, 20), (facts, facts, 20)):
        pairs = ((pick(firsts), pick(seconds)) for _ in range(count // share))
        made += [(*a, Piece(pick(LINKS)), *b) for a, b in pairs if a[0].label != b[0].label]
    told = [core for core in cores if core[0].label not in ("block", "no_block")]
    made += filter(None, (_undone(pick(told), chance) for _ in range(count // 3)))
    lists = [_bare_list(chance) for _ in range(count // 20)]
    talk = _nonsense(lines, chance, count // 8) + _referees_lines(chance)
    return [Line("", pieces, marks_props=False) for pieces in made] + lists + talk


def _nonsense(lines: list[Line], chance: random.Random, count: int) -> list[Line]:
    """Lone names, and words at random, as a listener makes of talk that it cannot follow."""
    talk = [word for line in lines if not line.labels for word in re.findall(r"[\w']+", line.text)]
    names = [name for sort in ("room", "thing", "prop", "player") for name in pools()[sort]]
    rare = sorted({word.lower() for word in talk if len(word) > 3} - _said_in_spans(lines))
    made = []
    for _ in range(count):
        size, asked = chance.choice((1, 1, 2, 3, 4, 6)), chance.choice(("", "", "confirm", "block"))
        words = (chance.choice(chance.choice((names, rare, rare))) for _ in range(size))
        made.append(Line(asked, (Piece(" ".join(words)),), marks_props=False))
    return made


def _said_in_spans(lines: list[Line]) -> set[str]:
    marked = (p.text.lower() for line in lines for p in line.pieces if p.label and not p.role)
    return {word for text in marked for word in re.findall(r"[\w']+", text)}


def _referees_lines(chance: random.Random) -> list[Line]:
    """The commentary, which a microphone may hear and a player may repeat."""

    def name(found: re.Match[str]) -> str:
        sort = {"room": "room", "exit": "exit", "object": "thing", "prop": "prop"}.get(found[1])
        return f"the {chance.choice(pools()[sort])}" if sort else chance.choice(pools()["player"])

    every = [line for lines in load("show")["lines"].values() for line in lines]
    texts = (re.sub(r"\{(\w+)\}", name, line) for line in every * 2)
    return [Line(chance.choice(("", "", "block")), (Piece(t),), marks_props=False) for t in texts]


def _runs(line: Line) -> list[Run]:
    return [tuple(run) for _, run in groupby(line.pieces, lambda piece: bool(piece.label))]


def _core(runs: list[Run]) -> Run:
    return next(run for run in runs if run[0].label)


def _undone(core: Run, chance: random.Random) -> Run:
    """The same words as talk: negated, put off, taken back or retold."""
    found = re.fullmatch(r"I (\w+)(.*)", "".join(piece.text for piece in core))
    if not found or found[1] not in PAST:
        return ()
    if chance.random() < 0.4:
        return (Piece(f"I {PAST[found[1]]}{found[2]}"),)
    return (Piece(chance.choice(UNDOINGS.split("|")).replace("...", f" {found[1]}{found[2]}")),)


def _bare_list(chance: random.Random) -> Line:
    """Of any length, since writers seldom give very short or very long ones."""
    is_people = chance.random() < 0.5
    count = chance.choice((1, 2, 2, 2, 3, 3, 4, 6, 9) if is_people else (3, 3, 4, 5, 6, 8, 12, 22))
    role, article = (
        ("who", "") if is_people else ("room", chance.choice(("", "the ", "the ", "a ")))
    )
    names = chance.sample(pools()["player" if is_people else "room"], count)
    *first, last = (f"{'' if name[0].isupper() else article}{{{role} {name}}}" for name in names)
    text = (
        f"{', '.join(first)}{chance.choice((' and ', ' and ', ', and ', ', '))}{last}"
        if first
        else last
    )
    asked = "players" if is_people else chance.choice(OF_SET_UP[1:])
    return parsed(f"{asked}> [{'players' if is_people else 'rooms'} {text}]")


def at_another_question(line: Line, chance: random.Random) -> Line:
    """Most things can be said whatever was asked, and mean the same."""
    labels = set(line.labels)
    if line.asked == "changes" and labels - {"done", "yes", "no"} and chance.random() < 0.4:
        is_bare = not re.search(r"(?i)'s |\b(is|are|has|have|got|add)\b", line.text)
        if is_bare and ("rooms" not in labels or sum(p.role == "room" for p in line.pieces) < 3):
            return line
        return replace(line, asked=chance.choice(OF_SET_UP + (() if is_bare else ("", "", ""))))
    is_answer = ANSWERING.match(line.text) or labels & {"yes", "no", "block", "no_block"}
    if line.asked or is_answer or len(line.text) < 12:
        return line
    if labels & STATEMENTS.keys():
        return replace(line, asked=chance.choice(("",) * 5 + OF_SET_UP + OF_A_MATCH[:2]))
    if chance.random() < 0.3:
        is_of_a_match = labels & PLAYS.keys() or chance.random() < 0.5
        return replace(line, asked=chance.choice(OF_A_MATCH if is_of_a_match else OF_SET_UP))
    return line


def as_heard(line: Line, chance: random.Random) -> Line:
    """With a listener's or a hasty typist's capitals and punctuation, and some slips."""
    kept, is_lower = chance.choice(((1.0, False),) * 4 + ((0.6, False), (0.4, True), (0.0, True)))

    def mark(found: re.Match[str]) -> str:
        draw = chance.random()
        return "" if draw > kept else chance.choice(",.") if draw < 0.1 else found[0]

    def word(found: re.Match[str]) -> str:
        slips = MISHEARD.get(found[0].lower())
        is_slip = slips and chance.random() < (0.06 if found[0].lower() == "stun" else 0.01)
        return chance.choice(slips.split()) if slips and is_slip else found[0]

    def heard(piece: Piece) -> Piece:
        text = piece.text
        if not piece.role:
            text = re.sub(r"[\w']+", word, re.sub(r"[,.!?;:](?!\w)", mark, text))
        return replace(piece, text=text.lower() if is_lower else text)

    return replace(line, pieces=tuple(map(heard, line.pieces)))
