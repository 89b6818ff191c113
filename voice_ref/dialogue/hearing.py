"""From an utterance to the candidates that the scorer weighs, in set-up and in a match."""

from collections.abc import Callable
from dataclasses import replace

from voice_ref.dialogue.candidates import Candidate, Hearing
from voice_ref.dialogue.conversation import Conversation
from voice_ref.language.requests import after_call_word
from voice_ref.language.vocabulary import Vocabulary
from voice_ref.utterance import Hypothesis, Utterance

WHOLE_CALL = 3  # words
READ_FREELY = 3  # of the first listener's hypotheses; the tagger is slow for all twenty


def hearing_of(
    heard: Utterance,
    candidate: Callable[[Hypothesis, bool], Candidate],
    vocabulary: Vocabulary,
    conversation: Conversation,
    *,
    awaits_answer: bool,
) -> Hearing:
    prompt, in_set_up = conversation.prompt, vocabulary.in_set_up
    listed = [candidate(words, rank < READ_FREELY) for rank, words in enumerate(heard.hypotheses)]
    best = listed[0]
    # Forced among the answers, a whole other call would pass for one of them.
    is_other = best.meaning.is_plain and best.intents and not best.is_due
    forced = () if is_other and len(best.text.split()) >= WHOLE_CALL else heard.answers
    answers = [candidate(words, False) for words in forced]
    if answers and not (answers[0].intents or awaits_answer):
        answers = []  # words over the referee's voice are no less a call for not being "stop"
    hearing = Hearing(
        heard,
        listed,
        answers=answers,
        # A prompt is no reason to doubt a new play, unless the words may also answer it.
        is_asking=in_set_up or (bool(prompt) and any(c.is_due for c in (*listed, *answers[:1]))),
        in_set_up=in_set_up,
        yes_concedes=bool(prompt and prompt.concedes),
        in_chat=conversation.is_in_chat(heard) and after_call_word(heard.text) is None,
    )
    if not heard.transcript:
        return hearing
    return replace(hearing, transcribed=candidate(Hypothesis(heard.transcript.text), True))
