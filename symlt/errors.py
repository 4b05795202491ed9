"""The errors and the warning that users see."""


class SymltError(Exception):
    """Bad input or usage. The message is one line that names the cause and, where there is one, the place."""


class UnfinishedError(SymltError):
    """The work was stopped at a limit of time or memory."""


class SymltWarning(UserWarning):
    """The work goes on, but part of the input was guessed at or left out."""
