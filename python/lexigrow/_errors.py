class UsageError(ValueError):
    """A bad scenario, setting or argument: what the command exits with 2 for."""

    __module__ = "lexigrow"


class DataError(RuntimeError):
    """Bad data or failed I/O: what the command exits with 1 for."""

    __module__ = "lexigrow"
