"""What players state, and cannot be so."""

from voice_ref.language.wording import say


class RefusedError(Exception):
    """Its text says why."""


def refusal(key: str, **slots: object) -> RefusedError:
    return RefusedError(say("interview_refused", key, **slots))
