"""The right other word for a word in its sentence, offline, in a millisecond."""

from inlieu.errors import BundleError, DataError, InlieuError, QueryError
from inlieu.lexicon import Lexicon, load
from inlieu.results import Edit, Evidence, Sense, SensePart, Substitute, Target, Variant
from inlieu.text.sentence import Token

__version__ = "0.1.0"
__all__ = [
    "BundleError",
    "DataError",
    "Edit",
    "Evidence",
    "InlieuError",
    "Lexicon",
    "QueryError",
    "Sense",
    "SensePart",
    "Substitute",
    "Target",
    "Token",
    "Variant",
    "load",
]
