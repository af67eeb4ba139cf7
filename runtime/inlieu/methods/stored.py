"""What the builder stored of a lemma's substitutes, and the features that no context changes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Candidates
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.bundle.tables import Records
from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE

STORED_FEATURES = ("stored", "above -3", "above -1.5", "zipf")
LOOSER = 0.5
_HINGES = np.array([[3], [1.5]], np.float32)
_CENTRED_ZIPFS = np.arange(256, dtype=np.float32) / 20 - 4


class Offer(NamedTuple):
    """The stored candidates of an entry that pass the screen."""

    words: np.ndarray
    scores: np.ndarray  # as stored
    places: np.ndarray  # of their likeliest senses, among the entry's
    support: np.ndarray  # sense x word: from 0 to 1, how well the word can stand for the sense
    columns: np.ndarray  # three rows: the words, their likeliest senses' numbers, and their sources
    base: np.ndarray  # the part of each logit that no context changes
    by_sense: list[float]  # how many of six people would name a word of each sense, out of context
    mass: float  # and of any


def listed_support(inventory: Inventory, lemma: str, pos: str, words: Sequence[int]) -> np.ndarray:
    """Sense x word: 1 where our thesaurus lists a drop-in, and less for a looser word."""
    entry = inventory.entry(lemma, pos)
    support = np.zeros((len(entry.senses) if entry else 0, len(words)), np.float32)
    if listings := inventory.listings(lemma, pos):
        columns = dict(zip(words, range(len(words))))
        for place, drop_ins, looser in listings:
            for strength, listed in (1, drop_ins), (LOOSER, looser):
                for word in listed:
                    if word in columns:
                        support[place, columns[word]] = strength
    return support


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
        support, rates = self.support(lemma, pos, words.tolist(), places), np.exp(scores)
        by_sense = support.dot(rates).tolist()
        return Offer(words, scores, places, support, columns, base, by_sense, float(rates.sum()))

    def support(self, lemma: str, pos: str, words: Sequence[int], places: np.ndarray) -> np.ndarray:
        """A word that our thesaurus does not list stands for the sense at its place, if not -1."""
        listed = listed_support(self._inventory, lemma, pos, words)
        return np.where(listed.any(0), listed, np.arange(len(listed))[:, None] == places)

    def features(self, words: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """A row for each of STORED_FEATURES."""
        rows = np.empty((len(STORED_FEATURES), len(words)), np.float32)
        rows[0] = scores
        np.maximum(scores + _HINGES, 0, out=rows[1:3])
        rows[3] = _CENTRED_ZIPFS.take(self._zipfs.take(words))
        return rows
