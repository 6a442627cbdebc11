"""The exceptions of numball."""


class Error(ValueError):
    """Bad input, or a game that is too large. The message names the cause.

    >>> numball.Game(repeats="some")
    Traceback (most recent call last):
    numball.Error: repeats cannot be `some`: unknown scope `some`; ...
    """

    __module__ = "numball"


class Refused(Error):
    """A tree or a certificate was understood, and is wrong."""

    __module__ = "numball"
