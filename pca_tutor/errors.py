"""The one error that users are meant to see."""


class InputError(ValueError):
    """Input or options that can't be used. The message names the cause, the place and the cure."""
