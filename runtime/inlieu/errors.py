"""What inlieu raises. Each message is one line that names the cause and the cure."""


class InlieuError(Exception):
    """The base of every error that inlieu raises on purpose."""


class BundleError(InlieuError):
    """The bundle is missing, damaged, too new, or lacks what a method needs."""


class DataError(InlieuError):
    """A dump, corpus or input file cannot be read."""


class QueryError(InlieuError, ValueError):
    """The arguments of a call make no sense, such as a target that is not in its text."""
