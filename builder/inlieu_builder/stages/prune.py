"""Keep a bundle within its budget, however large its sources grow."""

from math import log2

from inlieu.bundle.schema import Label
from inlieu_builder.frequency import zipf
from inlieu_builder.stages.inventory import BACKBONE, Dictionary, Merged


def prune(dictionary: Dictionary, limit: int) -> None:
    """Of the senses that the backbone lacks, keep the `limit` that a text is likeliest to mean.

    A glossary's and our thesaurus's stay, and so do offensive ones, since they tell which words to withhold.
    """
    worth: dict[Merged, float] = {}
    for (lemma, _), uses in dictionary.entries.items():
        added = [
            (sense, use)
            for sense, use in uses.items()
            if sense.shares[0].source not in (BACKBONE, dictionary.thesaurus) and not use.own
        ]
        for rank, (sense, use) in enumerate(added, 1 + len(uses) - len(added)):
            if not use.labels & Label.OFFENSIVE:
                dead = bool(use.labels & (Label.OBSOLETE | Label.RARE))
                worth[sense] = max(worth.get(sense, -99), zipf(lemma) - 0.6 * log2(rank) - 2 * dead)
    dropped = set(sorted(worth, key=lambda sense: -worth[sense])[limit:])
    dictionary.senses = [sense for sense in dictionary.senses if sense not in dropped]
    for sense in dictionary.senses:
        sense.relations = [pair for pair in sense.relations if pair[1] not in dropped]
    for key, uses in list(dictionary.entries.items()):
        for sense in dropped.intersection(uses):
            del uses[sense]
        if not uses:
            del dictionary.entries[key]
