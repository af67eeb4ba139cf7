"""What the builder stored of a lemma's substitutes, and the features that no context changes."""

from itertools import compress
from math import exp, expm1, inf
from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Candidates
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.bundle.tables import Records
from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE

STORED_FEATURES = ("stored", "above -3", "above -1.5", "zipf")
_HINGES = np.array([[3], [1.5]], np.float32)
_CENTRED_ZIPFS = np.arange(256, dtype=np.float32) / 20 - 4


class Offer(NamedTuple):
    """The stored candidates of an entry that pass the screen."""

    words: np.ndarray
    scores: np.ndarray  # as stored
    places: np.ndarray  # of their supporting senses, among the entry's
    columns: np.ndarray  # three rows: the words, those senses' numbers, and their sources
    base: np.ndarray  # the part of each logit that no context changes
    by_sense: list[float]  # how many of six people would name a word of each sense, out of context
    mass: float  # and of any
    best: float  # the chance that the best word is named, of those that a dictionary lists


class Stored:
    def __init__(self, inventory: Inventory, safe: bool, weights: dict[str, np.ndarray]) -> None:
        self.bundle, self._inventory, self._weights = inventory.bundle, inventory, weights
        self._records = Records(inventory.bundle["ranker.candidates"])
        self._zipfs = np.frombuffer(inventory.zipfs, np.uint8)
        flags = np.frombuffer(inventory.flags[:MAX_WORDS], np.uint8)
        self._allowed = flags & (Flag.UNSAFE if safe else 0) == 0

    def candidates(self, lemma: str, pos: str) -> Candidates | None:
        number = self._inventory.number(lemma)
        record = None if number is None else self._records[number]
        return Candidates.unpack(record[pos]) if record and pos in record else None

    @unpacked(ENTRY_CACHE)
    def offer(self, lemma: str, pos: str) -> Offer | None:
        if (stored := self.candidates(lemma, pos)) is None:
            return None
        (kept,) = self._allowed.take(stored.words[: len(stored.senses)]).nonzero()
        return self.offer_of(lemma, pos, *[column.take(kept) for column in stored])

    def offer_of(self, lemma: str, pos: str, *candidates: np.ndarray) -> Offer | None:
        """From the columns of Candidates."""
        words, scores, places, sources = candidates
        if not len(words) or (entry := self._inventory.entry(lemma, pos)) is None:
            return None
        weights = self._weights[f"suggest {pos}"][: len(STORED_FEATURES)]
        base = weights.dot(self.features(words, scores))
        columns = np.array([words, np.array(entry.senses).take(places), sources], np.int32)
        by_sense = np.bincount(places, np.exp(scores), len(entry.senses)).tolist()
        best = -expm1(-exp(max(compress(scores.tolist(), sources.tolist()), default=-inf)))
        return Offer(words, scores, places, columns, base, by_sense, sum(by_sense), best)

    def features(self, words: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """A row for each of STORED_FEATURES."""
        rows = np.empty((len(STORED_FEATURES), len(words)), np.float32)
        rows[0] = scores
        np.maximum(scores + _HINGES, 0, out=rows[1:3])
        rows[3] = _CENTRED_ZIPFS.take(self._zipfs.take(words))
        return rows
