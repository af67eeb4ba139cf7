"""How common a word or phrase is."""

from contextvars import ContextVar
from functools import cache
from math import log10

from inlieu_builder.packaged import pronunciations, trigram_model

_LOG10_UNIT = log10(1.0001)  # the base of Sphinx's logarithms
_UNKNOWN = -20.0


# Whose frequencies a build uses. wordfreq knows written English far better, but is share-alike.
SOURCE = ContextVar("frequencies", default="wordfreq")


def word_zipfs() -> dict[str, float]:
    """log10 of occurrences per billion words, the commonest word first."""
    return _zipfs(SOURCE.get())


@cache
def _zipfs(source: str) -> dict[str, float]:
    if source == "sphinx":
        found = {word: 9 + log_probability(word) for word in pronunciations()}
        return {
            word: found[word]
            for word in sorted(found, key=lambda word: -found[word])
            if found[word] > 0
        }
    from wordfreq import get_frequency_list

    bands = get_frequency_list("en", "large")
    return {word: 9 - centibels / 100 for centibels, words in enumerate(bands) for word in words}


def log_probability(*words: str) -> float:
    """log10 P(the last word | the one or two before it)."""
    return max(_UNKNOWN, trigram_model().prob(list(words[:-4:-1])) * _LOG10_UNIT)


def zipf(spelling: str) -> float:
    """The lists hold single words, so the language model carries a phrase on from its first."""
    words = spelling.lower().replace("-", " ").split()
    if not words:
        return 0.0
    rest = sum(log_probability(*words[:end]) for end in range(2, len(words) + 1))
    return max(0.0, word_zipfs().get(words[0], 0.0) + rest)


def takes_plural_verb(noun: str) -> float:
    """How much more often "are" and "were" follow a noun than "is" and "was", as log10.

    A word that the model has seen before none of them gets what the verbs' own frequencies give.
    """
    plural, singular = (
        sum(10 ** log_probability(noun, verb) for verb in verbs)
        for verbs in (("are", "were"), ("is", "was"))
    )
    return log10(plural / singular)
