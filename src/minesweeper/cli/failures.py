"""The ways that a command can fail."""


class Failure(Exception):
    """A command cannot do its job. The message is one line."""

    exit_code = 1


class UsageError(Failure):
    exit_code = 2
