"""What the builder stored of a lemma's substitutes, and the features that no context changes."""

from itertools import compress
from math import exp, expm1, inf, log1p
from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array, Candidates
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
    def __init__(
        self,
        inventory: Inventory,
        vectors: tuple[Array, Array],
        safe: bool,
        weights: dict[str, np.ndarray],
    ) -> None:
        """`vectors` are the words' own, for meaning and for fit."""
        self._inventory, self._vectors, self._weights = inventory, vectors, weights
        self._records = Records(inventory.bundle["ranker.candidates"])
        self._zipfs = np.frombuffer(inventory.zipfs, np.uint8)
        flags = np.frombuffer(inventory.flags[:MAX_WORDS], np.uint8)
        self._allowed = flags & (Flag.UNSAFE if safe else 0) == 0

    def candidates(self, lemma: str, pos: str) -> Candidates | None:
        number = self._inventory.number(lemma)
        record = None if number is None else self._records[number]
        return Candidates.unpack(record[pos]) if record and pos in record else None

    @cached(ENTRY_CACHE)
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

    @cached(1024)
    def listed(
        self, lemma: str, pos: str, candidates: tuple[str, ...]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The candidates' numbers, their senses' places or -1, and a row for each of LISTED_FEATURES."""
        size = len(self._vectors[0].values)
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
        likeness = [_cosines(table, words, own) for table in self._vectors]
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
