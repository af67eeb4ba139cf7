"""Which words, senses and candidates a small bundle keeps, and their new numbers."""

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array, Candidates
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PRIOR_SCALE, Entry, Flag, Listing
from inlieu.bundle.tables import Records
from inlieu.lexicon import Lexicon
from inlieu.methods.local_fit import UNKNOWN_FORM
from inlieu_builder.recipe import Shrink
from inlieu_builder.stages.inventory import BACKBONE

OFFERED = 12
FEWEST = 6  # candidates


def _is_everyday_name(inventory: Inventory, number: int, word: str, common: int) -> bool:
    """A name that is made of common words, which would be replaced if it were not known."""
    both = Flag.NAME | Flag.FIXED_PHRASE
    return inventory.flags[number] & both == both and all(
        (inventory.number(part) or 0) < common for part in word.split(" ")
    )


class Selection:
    """Lemmas are numbered first, so that the tables of vectors and forms can end with them."""

    def __init__(self, full: Lexicon, to: Shrink) -> None:
        self._inventory = inventory = full.inventory
        covered = len(Array.read(full.bundle, "vectors.words").values)
        self.spellings = list(map(inventory.index.string, range(len(inventory.index))))
        common = range(min(to.words, covered))
        self.lemmas = [
            number
            for number in range(min(to.lemmas, covered))
            if inventory.word(self.spellings[number]).entries
            and (number in common or not inventory.flags[number] & Flag.UNSAFE)
        ]
        lemmas = {self.spellings[number] for number in self.lemmas}
        irregular = (
            number
            for number, word in enumerate(self.spellings)
            if any(lemma in lemmas for lemma, _ in inventory.word(word).bases)
        )
        names = (
            inventory.number(part)
            for number, word in enumerate(self.spellings)
            if _is_everyday_name(inventory, number, word, len(common))
            for part in (word, word.partition(" ")[0])
        )
        order = dict.fromkeys([*self.lemmas, *common, *irregular, *filter(None, names)])
        self.words = {old: new for new, old in enumerate(order)}
        self.renumbered = np.full(MAX_WORDS, UNKNOWN_FORM, np.uint16)  # for the numeric tables
        for old in filter(covered.__gt__, order):
            self.renumbered[old] = self.words[old]
        self.senses: dict[int, int] = {}
        self.entries: dict[tuple[int, str], Entry] = {}
        self.candidates: dict[tuple[int, str], Candidates] = {}
        self.listings: dict[tuple[int, str], list[Listing]] = {}
        table = Records(full.bundle["ranker.candidates"])
        for number in self.lemmas:
            for entry in inventory.word(self.spellings[number]).entries:
                packed = (table[number] or {}).get(entry.pos)
                self._add(number, entry, packed and self._best(Candidates.unpack(packed), to))

    def _best(self, stored: Candidates, to: Shrink) -> Candidates:
        words = self.renumbered[stored.words]
        count = max(FEWEST, round(to.candidates * len(words)))
        kept = np.flatnonzero(words < len(self.lemmas))[:count]
        offered = kept[kept < len(stored.senses)][:OFFERED]
        senses, sources = stored.senses[offered], stored.sources[offered]
        return Candidates(words[kept], stored.scores[kept], senses, sources)

    def _add(self, number: int, entry: Entry, candidates: Candidates | None) -> None:
        """Of other dictionaries' senses, only those stay that a substitute stands for."""
        listings = self._inventory.listings(self.spellings[number], entry.pos)
        own = {place for place, sources in enumerate(entry.sources) if sources & BACKBONE}
        own.update(listing.place for listing in listings)
        places = sorted(own.union(candidates.senses.tolist() if candidates else ()) or {0})
        senses, priors, sources = ([column[place] for place in places] for column in entry[2:])
        self.entries[number, entry.pos] = entry._replace(
            senses=tuple(self.senses.setdefault(sense, len(self.senses)) for sense in senses),
            priors=tuple(max(1, round(PRIOR_SCALE * prior / sum(priors))) for prior in priors),
            sources=tuple(sources),
        )
        self.listings[number, entry.pos] = [
            Listing(places.index(place), self.known(drop_ins), self.known(looser))
            for place, drop_ins, looser in listings
        ]
        if candidates:
            moved = np.searchsorted(places, candidates.senses)
            self.candidates[number, entry.pos] = candidates._replace(senses=moved)

    def known(self, words: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.words[word] for word in words if word in self.words)
