"""Lesk with vectors: a sense gains from context words that are like its gloss, not only in it."""

from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import Array
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PRIOR_SCALE
from inlieu.caching import cached, unpacked
from inlieu.methods.base import ENTRY_CACHE


def rarity(zipfs: np.ndarray) -> np.ndarray:
    """Near 0 for the commonest words and near 1 for rare ones (as in Arora et al. 2017)."""
    return 1 / (1 + 10 ** (zipfs - np.float32(5.3)))


class Senses(NamedTuple):
    numbers: tuple[int, ...]
    priors: np.ndarray
    log_priors: list[float]
    glosses: np.ndarray  # sense x dimension


class Clue(NamedTuple):
    """A word of the context."""

    number: int
    rarity: float
    vector: np.ndarray  # weighted by the rarity


class SoftLesk:
    def __init__(self, inventory: Inventory) -> None:
        self.bundle, self._inventory = inventory.bundle, inventory
        self.words = Array.read(self.bundle, "vectors.words")
        self.glosses = Array.read(self.bundle, "vectors.senses")
        self._rarities = rarity(np.arange(256, dtype=np.float32) / 20).tolist()
        self._nowhere = np.zeros(self.words.values.shape[1], np.float32)

    @unpacked(ENTRY_CACHE)
    def senses(self, lemma: str, pos: str) -> Senses | None:
        """None unless there is a choice, and each sense has a vector, as a glossary's do not."""
        entry = self._inventory.entry(lemma, pos)
        if entry is None or len(entry.senses) == 1 or max(entry.senses) >= len(self.glosses.values):
            return None
        priors = np.array([prior / PRIOR_SCALE for prior in entry.priors], np.float32)
        return Senses(
            entry.senses, priors, np.log(priors).tolist(), self.glosses.rows(entry.senses)
        )

    @unpacked(1 << 14)
    def _clue(self, lemma: str) -> Clue | None:
        number = self._inventory.number(lemma)
        if number is None or number >= len(self.words.values):
            return None
        weight = self._rarities[self._inventory.zipfs[number]]
        return Clue(number, weight, self.words.values[number] * (self.words.scale * weight))

    @cached(16)
    def content(self, lemmas: frozenset[str]) -> tuple[dict[int, Clue], np.ndarray]:
        """Those of the lemmas that have vectors, by number, and the sum of their vectors."""
        clues = sorted(filter(None, map(self._clue, lemmas)))
        first, *rest = [clue.vector for clue in clues] or [self._nowhere]
        return {clue.number: clue for clue in clues}, sum(rest, first)

    @cached(4)
    def direction(self, lemmas: frozenset[str], without: str) -> np.ndarray:
        """The vector of some lemmas. It is short if they say little, and never longer than 1."""
        total = self.content(lemmas)[1]
        if without in lemmas and (itself := self._clue(without)):
            total = total - itself.vector
        return total * (1 + float(total.dot(total))) ** -0.5
