"""What is said to words that came to nothing: the question again, a hint, or nothing at all."""

from dataclasses import replace

from voice_ref.dialogue.confidence import Confidence
from voice_ref.dialogue.conversation import Conversation
from voice_ref.dialogue.match import queries
from voice_ref.dialogue.messages import Message, Reply, Verdict, heeded, is_ignored
from voice_ref.dialogue.mode import Decision
from voice_ref.game.history import MatchHistory
from voice_ref.language.requests import after_call_word
from voice_ref.language.wording import say
from voice_ref.utterance import UNKNOWN


def open_question(match: MatchHistory, conversation: Conversation) -> str:
    """Without what led up to it."""
    prompt, defender = conversation.prompt, match.state.defender
    if conversation.paused or (prompt and (prompt.menu or prompt.is_aside)):
        return ""
    if prompt:
        return prompt.text.rpartition(". ")[2]
    return say("did", "waiting") if match.state.waiting and defender and not defender.bot else ""


def for_speech(
    decision: Decision,
    messages: list[Message],
    match: MatchHistory,
    conversation: Conversation,
    *,
    call_word: bool,
) -> list[Message]:
    is_missed = not (decision.chosen.intents or conversation.paused)
    if said := _pardon(decision, match, conversation, call_word) if is_missed else "":
        return [Reply(Verdict.ASKED, said, match.state, decision.chosen.text)]
    return [replace(m, say="") if isinstance(m, Reply) and is_ignored(m) else m for m in messages]


def for_typing(
    decision: Decision, messages: list[Message], match: MatchHistory, conversation: Conversation
) -> list[Message]:
    first = messages[0]
    if not decision.given.utterance.text:
        return messages if decision.chosen.intents else []
    if heeded(messages) or not isinstance(first, Reply):
        return [message for message in messages if not is_ignored(message)]
    if not first.say and (question := open_question(match, conversation)):
        return [
            replace(first, verdict=Verdict.ASKED, say=say("tell", "once_more", question=question))
        ]
    key = "hint_same" if decision.chosen.meaning.addition else "hint"
    key = "hint_paused" if conversation.paused else "hint_over" if match.finished else key
    key = "hint_secret" if key == "hint" and match.state.turn.pockets else key
    return [replace(first, say=first.say or say("tell", key, example=queries.example(match)))]


def _pardon(
    decision: Decision, match: MatchHistory, conversation: Conversation, call_word: bool
) -> str:
    """If the words were probably meant for the referee."""
    heard, question = decision.given.utterance, open_question(match, conversation)
    if len(after_call_word(decision.chosen.text) or ()) > 1:
        return say("tell", "once_more", question=question) if question else say("tell", "pardon")
    texts = [heard.text, *(one.text for one in heard.answers[:1])]
    texts += [heard.transcript.text] if heard.transcript else []
    is_noise = not (decision.is_unsure or any(t.replace(UNKNOWN, "").strip(" ,") for t in texts))
    if question and not is_noise and conversation.may_ask_again(heard):
        return say("tell", "once_more", question=question)
    return (
        say("tell", "say_again")
        if decision.confidence is Confidence.UNCLEAR and not call_word
        else ""
    )
