"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line that says where, why and what to do."""
