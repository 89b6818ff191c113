"""The one error that players see."""


class UserError(Exception):
    """Something that the user can mend. The message names the cause and the cure."""
