"""What the builder stored of a lemma's substitutes, and the features that no context changes."""

from math import log1p
from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import Array, Candidates
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.bundle.tables import Records
from inlieu.caching import cached
from inlieu.methods.base import ENTRY_CACHE

STORED_FEATURES = ("stored", "above -3", "above -1.5", "zipf")
# The caller's own candidates may be unstored, of another class or unknown, so more must be said of them.
LISTED_FEATURES = (
    *STORED_FEATURES,
    *("similarity", "interchange", "reverse", "tagged"),
    *(
        "unstored",
        "unstored zipf",
        "unstored similarity",
        "unstored interchange",
        "unstored reverse",
        "unstored tagged",
    ),
    *("share of its class", "senses", "itself", "same stem", "other class", "unknown"),
)
_HINGES = np.array([[3], [1.5]], np.float32)


class Offer(NamedTuple):
    """The stored candidates of an entry that pass the screen."""

    candidates: Candidates
    spellings: np.ndarray
    senses: np.ndarray  # sense numbers
    base: np.ndarray  # the part of each score that no context changes
    rates: np.ndarray  # how many of six people would name each, out of context
    by_sense: np.ndarray  # and their sums by supporting sense
    mass: float  # and their sum


class Stored:
    def __init__(
        self,
        inventory: Inventory,
        meanings: Array,
        fits: Array,
        safe: bool,
        weights: dict[str, np.ndarray],
    ) -> None:
        self._inventory, self._meanings, self._fits, self._weights = (
            inventory,
            meanings,
            fits,
            weights,
        )
        self._records = Records(inventory.bundle["ranker.candidates"])
        self._barred = Flag.UNSAFE if safe else 0
        self.flags, self._zipfs = (
            np.frombuffer(table, np.uint8) for table in (inventory.flags, inventory.zipfs)
        )

    def candidates(self, lemma: str, pos: str) -> Candidates | None:
        number = self._inventory.number(lemma)
        record = None if number is None else self._records[number]
        return Candidates.unpack(record[pos]) if record and pos in record else None

    @cached(ENTRY_CACHE)
    def offer(self, lemma: str, pos: str) -> Offer | None:
        if (stored := self.candidates(lemma, pos)) is None:
            return None
        (kept,) = (
            self.flags.take(stored.words[: len(stored.senses)]) & self._barred == 0
        ).nonzero()
        return self.offer_of(lemma, pos, Candidates(*[column.take(kept) for column in stored]))

    def offer_of(self, lemma: str, pos: str, candidates: Candidates) -> Offer | None:
        if not len(candidates.words) or (entry := self._inventory.entry(lemma, pos)) is None:
            return None
        spellings = np.array(list(map(self._inventory.spelling, candidates.words.tolist())), object)
        base = self._weights[f"suggest {pos}"][: len(STORED_FEATURES)] @ self.features(
            *candidates[:2]
        )
        senses = np.array(entry.senses, np.int32).take(candidates.senses)
        rates = np.exp(candidates.scores)
        by_sense = np.bincount(candidates.senses, rates, len(entry.senses))
        return Offer(candidates, spellings, senses, base, rates, by_sense, float(rates.sum()))

    def features(self, words: np.ndarray, scores: np.ndarray) -> np.ndarray:
        """A row for each of STORED_FEATURES."""
        rows = np.empty((len(STORED_FEATURES), len(words)), np.float32)
        rows[0], rows[1:3], rows[3] = (
            scores,
            np.maximum(scores + _HINGES, 0),
            self._zipfs.take(words) / 20 - 4,
        )
        return rows

    @cached(1024)
    def listed(
        self, lemma: str, pos: str, candidates: tuple[str, ...]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The candidates' numbers, their senses' places or -1, and a row for each of LISTED_FEATURES."""
        size = len(self._fits.values)
        own, *others = [
            size if n is None else n for n in map(self._inventory.number, (lemma, *candidates))
        ]
        unknown = np.array(others) >= size
        words = np.where(unknown, 0, others).astype(np.uint16)
        stored = self.candidates(lemma, pos)
        scores = dict(zip(stored.words.tolist(), stored.scores.tolist())) if stored else {}
        places = dict(zip(stored.words.tolist(), stored.senses.tolist())) if stored else {}
        unstored = np.array([word not in scores for word in words.tolist()])
        basic = self.features(
            words, np.array([scores.get(n, -9) for n in words.tolist()], np.float32)
        )
        basic[0] *= ~unstored
        reverse, tagged, *rest = np.array(
            [self._of_candidate(lemma, pos, word) for word in candidates], "f"
        ).T
        likeness = [_cosines(table, words, own) for table in (self._meanings, self._fits)]
        general = np.vstack([basic, *likeness, reverse, tagged])
        rows = np.vstack([general, unstored, general[3:] * unstored, *rest]) * ~unknown
        return (
            words,
            np.array([places.get(n, -1) for n in words.tolist()]),
            np.vstack([rows, unknown], dtype="f"),
        )

    def _of_candidate(self, lemma: str, pos: str, word: str) -> tuple[float, ...]:
        """How readily the target stands for the candidate in turn, and what kind of word it is."""
        stored, entry = self.candidates(word, pos), self._inventory.entry(word, pos)
        found = (
            stored.scores[stored.words == self._inventory.number(lemma)].tolist() if stored else []
        )
        tagged, senses = (entry.tagged, len(entry.senses)) if entry else (0, 0)
        share = (tagged + 0.1) / (
            sum(other.tagged for other in self._inventory.word(word).entries) + 0.4
        )
        return (
            max([-7, *found]) + 7,
            log1p(tagged),
            share,
            log1p(senses),
            word == lemma,
            word[:4] == lemma[:4],
            not entry,
        )


def _cosines(table: Array, words: np.ndarray, own: int) -> np.ndarray:
    if own >= len(table.values):
        return np.zeros(len(words), np.float32)
    rows, row = table.rows(words), table.rows(own)
    return rows @ row / np.sqrt((rows * rows).sum(1) * (row @ row) + 1e-9)
