"""Lesk with vectors: a sense gains from context words that are like its gloss, not only in it."""

from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import Array
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PRIOR_SCALE
from inlieu.caching import cached
from inlieu.methods.base import ENTRY_CACHE


def rarity(zipfs: np.ndarray) -> np.ndarray:
    """Near 0 for the commonest words and near 1 for rare ones (the weighting of Arora et al. 2017)."""
    return 1 / (1 + 10 ** (zipfs - np.float32(5.3)))


class Senses(NamedTuple):
    numbers: tuple[int, ...]
    priors: np.ndarray
    log_priors: np.ndarray
    glosses: np.ndarray  # sense x dimension


class SoftLesk:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self.words = Array.read(inventory.bundle, "vectors.words")
        self.glosses = Array.read(inventory.bundle, "vectors.senses")
        self.zipfs = np.frombuffer(inventory.zipfs, np.uint8)
        self._rarities = rarity(np.arange(256, dtype=np.float32) / 20)

    @cached(ENTRY_CACHE)
    def senses(self, lemma: str, pos: str) -> Senses | None:
        """None unless each sense has a vector, as those of rare words and of a glossary do not."""
        entry = self._inventory.entry(lemma, pos)
        if entry is None or max(entry.senses) >= len(self.glosses.values):
            return None
        priors = np.array(entry.priors, np.float32) / PRIOR_SCALE
        return Senses(entry.senses, priors, np.log(priors), self.glosses.rows(entry.senses))

    @cached(16)
    def rarities(self, lemmas: frozenset[str]) -> tuple[frozenset[int], dict[int, float]]:
        numbers = self.content(lemmas)[0]
        return frozenset(numbers), dict(
            zip(numbers, self._rarities.take(self.zipfs.take(numbers)).tolist())
        )

    @cached(512)
    def content(self, lemmas: frozenset[str]) -> tuple[list[int], np.ndarray, np.ndarray]:
        """Those of the lemmas that have vectors, the vectors weighted by rarity, and their sum."""
        known = map(self._inventory.number, lemmas)
        numbers = sorted(n for n in known if n is not None and n < len(self.words.values))
        rows = self.words.rows(numbers) * self._rarities.take(self.zipfs.take(numbers))[:, None]
        return numbers, rows, np.add.reduce(rows)

    @cached(4)
    def direction(self, lemmas: frozenset[str], without: str) -> np.ndarray:
        """The vector of some lemmas. It is short if they say little, and never longer than 1."""
        numbers, rows, total = self.content(lemmas)
        if without in lemmas and (itself := self._inventory.number(without)) in numbers:
            total = total - rows[numbers.index(itself)]
        return total * (1 + float(total.dot(total))) ** -0.5
