"""Which of a player's own words the announcer may repeat."""

from voice_ref.dialogue.candidates import Candidate
from voice_ref.dialogue.inputs import Input
from voice_ref.language.phrases import name_words, word_list
from voice_ref.language.vocabulary import Kind, Vocabulary
from voice_ref.language.wording import the

LONGEST = 3  # words
SURELY_HEARD = -0.3  # the least fit of a transcript
NO_PROPS = (Kind.PLAYER, Kind.TITLE, Kind.CARD_VERB, Kind.CARD, Kind.PLACE, Kind.YOU)


def sure_prop(chosen: Candidate, given: Input, vocabulary: Vocabulary) -> str:
    """The prop of a flourish with its article, if it was surely heard and is fit to be said."""
    prop, transcript = chosen.meaning.prop, given.utterance.transcript
    is_heard = transcript and transcript.fit >= SURELY_HEARD and prop in transcript.text
    if not prop or (given.is_spoken and not is_heard):
        return ""
    words, unfit = name_words(prop), {*word_list("never_said"), *word_list("unkind")}
    stems = {word.removesuffix(end) for word in words for end in ("", "s", "es", "y", "ing")}
    is_plain = 0 < len(words) <= LONGEST and all(word.isalpha() for word in words)
    is_of_the_game = any(part.kind in NO_PROPS for part in vocabulary.find(words))
    is_fit = is_plain and not is_of_the_game and stems.isdisjoint(unfit)
    return the(prop.lower()) if is_fit else ""
