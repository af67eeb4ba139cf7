"""The features of the caller's own candidates that no context changes.

Such a word may be unstored, of another class or unknown, so more must be said of it.
"""

from math import log1p

import numpy as np

from inlieu.bundle.arrays import Array
from inlieu.bundle.inventory import Inventory
from inlieu.caching import unpacked
from inlieu.methods.stored import STORED_FEATURES, Stored

_OF_ANY = "similarity", "interchange", "reverse", "tagged"
LISTED_FEATURES = (
    *STORED_FEATURES,
    *_OF_ANY,
    "unstored",
    *(f"unstored {name}" for name in ("zipf", *_OF_ANY)),
    *("share of its class", "senses", "itself", "same stem", "other class", "unknown"),
)


CACHED_LETTERS = 2000

Described = tuple[np.ndarray, np.ndarray, np.ndarray]


class Listed:
    def __init__(self, inventory: Inventory, stored: Stored, meanings: Array, fits: Array) -> None:
        self._inventory, self._stored, self._vectors = inventory, stored, (meanings, fits)
        self.bundle = inventory.bundle

    def features(self, lemma: str, pos: str, candidates: tuple[str, ...]) -> Described:
        """Their numbers, their support by each sense, and a row for each of LISTED_FEATURES."""
        short = sum(map(len, candidates)) + len(candidates) <= CACHED_LETTERS
        return (self._kept if short else self._features)(lemma, pos, candidates)

    @unpacked(1024)
    def _kept(self, lemma: str, pos: str, candidates: tuple[str, ...]) -> Described:
        return self._features(lemma, pos, candidates)

    def _features(self, lemma: str, pos: str, candidates: tuple[str, ...]) -> Described:
        size = len(self._vectors[0].values)
        numbers = map(self._inventory.number, (lemma, *candidates))
        own, *others = [size if number is None else number for number in numbers]
        unknown = np.array(others) >= size
        words = np.where(unknown, 0, others).astype(np.uint16)
        stored = self._stored.candidates(lemma, pos)
        scores = dict(zip(stored.words.tolist(), stored.scores.tolist())) if stored else {}
        unstored = np.array([word not in scores for word in others])
        basic = self._stored.features(words, np.array([scores.get(n, -9) for n in others], "f"))
        basic[0] *= ~unstored
        described = [self._of_candidate(lemma, pos, word) for word in candidates]
        reverse, tagged, *rest = np.array(described, "f").T
        likeness = [_cosines(table, words, own) for table in self._vectors]
        general = np.vstack([basic, *likeness, reverse, tagged])
        rows = np.vstack([general, unstored, general[3:] * unstored, *rest]) * ~unknown
        places = dict(zip(stored.words.tolist(), stored.senses.tolist())) if stored else {}
        support = self._stored.support(
            lemma, pos, others, np.array([places.get(n, -1) for n in others])
        )
        return words, support, np.vstack([rows, unknown], dtype="f")

    def _of_candidate(self, lemma: str, pos: str, word: str) -> tuple[float, ...]:
        """How readily the target stands for the candidate in turn, and what kind of word it is."""
        inventory, stored = self._inventory, self._stored.candidates(word, pos)
        found = stored.scores[stored.words == inventory.number(lemma)].tolist() if stored else []
        entry = inventory.entry(word, pos)
        tagged, senses = (entry.tagged, len(entry.senses)) if entry else (0, 0)
        share = (tagged + 0.1) / (sum(other.tagged for other in inventory.word(word).entries) + 0.4)
        kind = word == lemma, word[:4] == lemma[:4], not entry
        return max([-7, *found]) + 7, log1p(tagged), share, log1p(senses), *kind


def _cosines(table: Array, words: np.ndarray, own: int) -> np.ndarray:
    if own >= len(table.values):
        return np.zeros(len(words), np.float32)
    rows, row = table.rows(words), table.rows(own)
    return rows @ row / np.sqrt((rows * rows).sum(1) * (row @ row) + 1e-9)
