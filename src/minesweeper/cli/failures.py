"""The ways that a command can fail."""

from collections.abc import Sequence


class Failure(Exception):
    """A command cannot do its job. The message is one line; a student's bot has more to show."""

    exit_code = 1

    def __init__(self, message: str, details: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.details = details


class UsageError(Failure):
    exit_code = 2
