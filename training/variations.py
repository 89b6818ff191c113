"""More lines for the wording model, made from the written ones."""

import random
from itertools import groupby

from training.marks import VOCABULARY, Line, Marked, marked
from voice_ref.language.clauses import VERBS
from voice_ref.language.free_speech import PLAYS
from voice_ref.language.phrases import BREAKS

# What a listener with no grammar makes of the game's words.
MISHEARD = {
    "stun": "stung stunt stand stone stan son done start stint stem sten tone",
    "melee": "malay melly mealy",
    "you": "ye thee ya your",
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


def recombined(lines: list[Line], chance: random.Random) -> list[Line]:
    """New lines: a play between the flourishes of others, and two plays in a breath."""
    cut = ([list(run) for _, run in groupby(line, lambda m: bool(m.label))] for line in lines)
    singles = [runs for runs in cut if sum(m.begins for run in runs for m in run) == 1]
    plays = [r for r in singles if any(m.label in PLAYS and not m.asks for run in r for m in run)]
    cores = [next(run for run in runs if run[0].label) for runs in singles]
    play_cores = [next(run for run in runs if run[0].label) for runs in plays]
    leads = [runs[0] for runs in plays if not runs[0][0].label]
    tails = [runs[-1] for runs in plays if not runs[-1][0].label]
    links = [marked(link) for link in (",", ".", "and", "then", ", and", ", then", "and then")]
    pick = chance.choice
    made = [pick(leads) + pick(play_cores) for _ in plays[::4]]
    made += [pick(play_cores) + pick(tails) for _ in plays[::4]] + chance.sample(
        cores, len(cores) // 5
    )
    pairs = ((pick(play_cores), pick(play_cores)) for _ in plays[::6])
    told = [core for core in play_cores if _is_i_and_verb(core)]
    made += [undone(pick(told), chance) for _ in plays[::5]]
    return made + [a + pick(links) + b for a, b in pairs if a[0].label != b[0].label]


def _is_i_and_verb(core: Line) -> bool:
    is_card = core[0].label not in ("block", "no_block")  # "I can't block" is a play
    return is_card and len(core) > 2 and core[0].token.text == "i" and core[1].token.is_of(VERBS)


def undone(core: Line, chance: random.Random) -> Line:
    """The same words as talk: negated, put off, taken back or retold."""
    verb, *rest = (one.token for one in core[1:])
    if verb.text in PAST and chance.random() < 0.5:
        return marked(f"I {PAST[verb.text]}") + [Marked(token) for token in rest]
    before, after = chance.choice(UNDOINGS.split("|")).split("...")
    return marked(before) + [Marked(token) for token in (verb, *rest)] + marked(after)


def as_heard(line: Line, chance: random.Random) -> Line:
    """With a listener's punctuation, and some of its slips."""
    kept, heard = chance.choice((0.0, 0.5, 1.0, 1.0)), []
    for one in line:
        token, draw = one.token, chance.random()
        if token.text in BREAKS:
            if chance.random() > kept:
                continue
            token = VOCABULARY.masked((chance.choice(",."),))[0] if draw < 0.2 else token
        elif token.text in MISHEARD and draw < (0.15 if token.text in ("stun", "melee") else 0.025):
            token = VOCABULARY.masked((chance.choice(MISHEARD[token.text].split()),))[0]
        heard.append(one._replace(token=token))
    return heard or line
