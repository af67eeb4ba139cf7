"""The prevalence score of McCarthy et al. (2004)."""

from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np

from inlieu.bundle.inventory import Inventory
from inlieu_builder.corpus import similarity
from inlieu_builder.corpus.thesaurus import Thesaurus
from inlieu_builder.ranker.graph import Graph
from inlieu_builder.stages.inventory import BACKBONE


def contributions(dss: np.ndarray, wnss: np.ndarray) -> np.ndarray:
    """Sense x neighbour: each neighbour shares its distributional similarity among the senses."""
    return dss * wnss / np.maximum(wnss.sum(0), 1e-30)


class Prevalent(NamedTuple):
    sense: int
    score: float
    neighbours: list[str]  # those that gave it the most


class Prevalence:
    """It reads glosses and relations, and never the order or the counts of WordNet's senses."""

    def __init__(
        self, inventory: Inventory, thesaurus: Thesaurus, measure: str = "lesk", counts: str = "bnc"
    ) -> None:
        self._inventory, self.thesaurus = inventory, thesaurus
        graph = Graph(inventory, [], inventory.bundle.manifest["counts"]["words"], BACKBONE)
        self._measures = dict.fromkeys("nvar", similarity.lesk(graph))
        if measure == "lesk":
            return
        above = similarity.ancestors(graph)
        if counts == "corpus":
            counted = similarity.corpus_counts(inventory, above, thesaurus)
        else:
            counted = similarity.file_counts(inventory, None if counts == "bnc" else Path(counts))
        # Adjectives and adverbs have no hierarchy.
        self._measures |= dict.fromkeys("nv", similarity.jcn(above, counted))

    def _senses(self, word: str, pos: str) -> tuple[int, ...]:
        entry = self._inventory.entry(word.lower(), pos, BACKBONE)
        return entry.senses if entry else ()

    def ranked(self, word: str, pos: str) -> list[Prevalent]:
        """Empty if the thesaurus has nothing to say. Ties go by a hash of the senses' ids."""
        senses, row = self._senses(word, pos), self.thesaurus.get((word, pos))
        pairs = zip(row.neighbours, row.similarities) if row else ()
        known = [
            (n, dss, theirs)
            for n, dss in pairs
            if n.lower() != word and (theirs := self._senses(n, pos))
        ]
        if not senses or not known:
            return []
        neighbours, dss, groups = zip(*known)
        pairwise = self._measures[pos](list(senses), [sense for group in groups for sense in group])
        wnss = np.maximum.reduceat(pairwise, [0, *accumulate(map(len, groups[:-1]))], 1)
        found = [
            Prevalent(
                sense,
                float(shares.sum()),
                [neighbours[n] for n in np.argsort(-shares)[:5] if shares[n]],
            )
            for sense, shares in zip(senses, contributions(np.array(dss), wnss))
        ]
        return sorted(
            found,
            key=lambda p: (-round(p.score, 9), crc32(self._inventory.text(p.sense).id.encode())),
        )

    def keys(self, word: str, pos: str) -> tuple[str, ...]:
        """The sense keys of the predominant sense, if there is one."""
        ranked = self.ranked(word, pos)
        senses = [ranked[0].sense] if ranked else self._senses(word, pos)
        return self._inventory.text(senses[0]).keys if len(senses) == 1 else ()
