"""The errors that are a user's to mend, as opposed to bugs."""


class HexfrontError(Exception):
    """An error whose message names the cause, and is fit to show without a traceback."""


class BadFile(HexfrontError):
    """A map, save, rule set, profile or settings file that cannot be used."""


class WrongUsage(HexfrontError):
    """A command line that asks for something impossible."""
