"""The family of errors that scopal raises."""


class ScopalError(Exception):
    """Anything that scopal refuses or cannot do."""


class InputError(ScopalError, ValueError):
    """A file, formula or rule is malformed. The message names the place and the cause."""


class LimitError(InputError):
    """The input is past one of the stated limits."""
