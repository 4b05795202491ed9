"""The one error that users see."""


class SymltError(Exception):
    """Bad input or usage. The message is one line that names the cause and, where there is one, the place."""
