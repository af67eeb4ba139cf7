"""Names that a text may write without their capitals: "little rock", "tom"."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from inlieu.bundle.schema import Label
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu_builder.stages.inventory import Dictionary

PERSON = "%1:18:"  # in a sense key
COMMON_USES = 6  # tagged as an ordinary word this often, "mark" or "king" is no sure name


class Names(NamedTuple):
    phrases: set[str]
    given: set[str]


def well_known(dictionary: Dictionary, listed: Iterable[str]) -> Names:
    """The dictionary's own names, and the `listed` ones that it has no ordinary use for."""
    names: set[str] = set()
    ordinary: Counter[str] = Counter()
    opening: set[str] = set()  # the first words of people's names
    for (lemma, _), uses in dictionary.entries.items():
        for sense, use in uses.items():
            if not use.labels & Label.NAME:
                ordinary[lemma] += use.lemma.tagged + bool(" " in lemma)
            elif " " in lemma:
                names.add(lemma)
                if sense.shares[0].labels & Label.NAME and PERSON in use.lemma.key:
                    opening.add(lemma.partition(" ")[0])
    known = {lemma for lemma, _ in dictionary.entries}
    names.update(name for name in listed if not known.isdisjoint(name.split()))
    phrases = {n for n in names if not ordinary[n] and n.partition(" ")[0] not in FUNCTION_WORDS}
    given = {
        word
        for word in opening - FUNCTION_WORDS
        if word.isalpha() and len(word) > 2 and ordinary[word] < COMMON_USES
        if (word, "a") not in dictionary.entries and not word.endswith("ing")  # "Sitting Bull"
    }
    return Names(phrases, given)
