"""The ranking methods. A new one is a file and a line in this table."""

from importlib import import_module

from inlieu.errors import QueryError
from inlieu.methods.base import Method

# Imported on first use, so that a process pays only for the method that it runs.
METHODS = {
    "ranker": "inlieu.methods.ranker:Ranker",
    "extended-lesk": "inlieu.methods.extended_lesk:ExtendedLesk",
    "lesk": "inlieu.methods.lesk:Lesk",
    "original-lesk": "inlieu.methods.original_lesk:OriginalLesk",
    "subfinder": "inlieu.methods.subfinder:SubFinder",
    "first-sense": "inlieu.methods.first_sense:FirstSense",
    "random": "inlieu.methods.random_order:RandomOrder",
}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise QueryError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    module, _, attribute = METHODS[name].partition(":")
    return getattr(import_module(module), attribute)
