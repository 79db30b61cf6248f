"""What airfilm raises. The kinds are the command line's exit statuses 1, 2 and 3."""


class Error(Exception):
    """Its message names the cause."""


class NoAnswer(Error):
    """There is no trustworthy answer: no convergence, a crash into the disk, a singular system."""


class BadInput(Error, ValueError):
    """A case, an array or an option makes no sense, or is past a limit."""


class SystemFailure(Error):
    """A device, the memory or the file system failed."""
