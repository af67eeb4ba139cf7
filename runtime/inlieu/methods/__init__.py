"""The ranking methods. A new one is a file and a line in this table."""

from importlib import import_module

from inlieu.errors import QueryError
from inlieu.methods.base import Method

# name -> its class, and a section that it needs. A process imports only the method that it runs.
METHODS = {
    "ranker": ("ranker.Ranker", "ranker.candidates"),
    "encoder": ("encoder.Encoder", "encoder.graph"),
    "extended-lesk": ("extended_lesk.ExtendedLesk", "senses.parts"),
    "lesk": ("lesk.Lesk", "senses.parts"),
    "original-lesk": ("original_lesk.OriginalLesk", "senses.parts"),
    "subfinder": ("subfinder.SubFinder", "senses.parts"),
    "first-sense": ("first_sense.FirstSense", "senses.parts"),
    "thater": ("thater.Thater", "syntax.starts"),
    "random": ("random_order.RandomOrder", "senses.parts"),
}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise QueryError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    module, attribute = METHODS[name][0].split(".")
    return getattr(import_module(f"{__name__}.{module}"), attribute)
