"""The delexicalised ranker of Szarvas et al. (2013), with all but the context computed beforehand.

A substitute's stored score says how often people would name it, out of context. A linear model
adds what the context says: of the sense behind it, of its topic, and of its fit in this very place.
A score is the chance that one of six people would name the word.
"""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import msgpack
import numpy as np

from inlieu.bundle.arrays import Array, Candidates
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Flag
from inlieu.bundle.tables import Records
from inlieu.caching import cached
from inlieu.errors import BundleError
from inlieu.methods.base import ENTRY_CACHE, Found, Ranking, Screen, Weighed
from inlieu.methods.extended_lesk import ExtendedLesk
from inlieu.methods.local_fit import LocalFit
from inlieu.methods.soft_lesk import SoftLesk
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

PRIOR_FEATURES = (
    *("stored", "zipf", "similarity", "interchange"),
    *("unstored", "unstored zipf", "unstored similarity", "unstored interchange"),
    *("other class", "unknown"),
)
UNRANKED = 0.01  # the score, if its sense is certain, of a synonym that the builder did not keep
TOPIC = 8.0


class Offer(NamedTuple):
    """The stored candidates of an entry that pass the screen."""

    candidates: Candidates
    spellings: np.ndarray
    senses: np.ndarray  # sense numbers
    base: np.ndarray  # the part of each score that no context changes
    mass: float  # how many words, of these, six people would name between them


class Ranker(ExtendedLesk):
    """Words too rare for the tables are left to extended Lesk."""

    name = "ranker"
    trained = True
    good_score = 0.3
    context_groups: ClassVar[dict[str, tuple[str, ...]]] = {
        "senses": ("supporting sense", "sense vector"),
        "topic": ("topic",),
        "slots": ("slot",),
        "bigrams": ("before", "after"),
    }

    def __init__(
        self, inventory: Inventory, morphology: Morphology, screen: Screen, sources: int
    ) -> None:
        super().__init__(inventory, morphology, screen, sources)
        bundle = inventory.bundle
        if "ranker.candidates" not in bundle:
            raise BundleError(
                f"{bundle.path} was built without the ranker; use another --method or recipe"
            )
        self._candidates = Records(bundle["ranker.candidates"])
        self._lesk, self._fit = SoftLesk(inventory), LocalFit(inventory)
        self._fits = Array.read(bundle, "vectors.fits")
        self._flags = np.frombuffer(inventory.flags, np.uint8)
        weights = msgpack.unpackb(bundle.checked(f"{self.name}.weights"))
        self._weights = {key: np.array(row, np.float32) for key, row in weights.items()}

    def senses(self, target: Occurrence) -> list[Weighed]:
        return super().senses(target)

    def substitutes(self, target: Occurrence) -> Ranking:
        offer = self.offer(target.lemma, target.pos)
        if offer is None:
            return super().substitutes(target)
        words, _, places, sources = offer.candidates
        weights = self._weights[f"suggest {target.pos}"][len(PRIOR_FEATURES) :]
        rates = np.exp(offer.base + weights @ self.context_features(target, words, places))
        order = (-rates).argsort(kind="stable")
        # Context only moves weight between an entry's words, so scores stay comparable across entries.
        scores = -np.expm1(rates.take(order) * (-offer.mass / rates.sum()))
        columns = offer.spellings.take(order), scores, offer.senses.take(order), sources.take(order)
        ranking = Ranking(*[column.tolist() for column in columns])
        if self.screen != "safe" or self.inventory.glossary:
            return self._with_synonyms(target, ranking)
        return ranking

    def _with_synonyms(self, target: Occurrence, ranking: Ranking) -> Ranking:
        """Add what the builder did not rank: a glossary's words, and unless safe, all other synonyms."""
        glossary = self.inventory.glossary
        senses = self.senses(target)
        own = {s: p for s, p, _ in senses if glossary and self.inventory.parts(s, glossary)}
        general = 1 - sum(own.values())
        found: Found = {
            self.inventory.number(word): (general * score, sense, sources)  # type: ignore[misc]
            for word, score, sense, sources in zip(*ranking)
        }
        for sense, probability, _ in senses:
            if sense in own or self.screen != "safe":
                for word, source in self.synonyms(target.lemma, sense):
                    offered = probability * (1 if sense in own else UNRANKED), sense, source
                    found[word] = max(found.get(word, offered), offered)
        return self.ranking(found)

    def score(self, target: Occurrence, candidates: Sequence[str]) -> Sequence[float]:
        if not candidates:
            return []
        logits = self._weights[f"rank {target.pos}"] @ self.listed_features(
            target, tuple(candidates)
        )
        scores = (-np.expm1(-np.exp(logits.astype(float)))).tolist()
        if self.inventory.entry(target.lemma, target.pos, self.inventory.glossary):
            return list(map(max, scores, super().score(target, candidates)))
        return scores

    def stored(self, lemma: str, pos: str) -> Candidates | None:
        number = self.inventory.number(lemma)
        record = None if number is None else self._candidates[number]
        return Candidates.unpack(record[pos]) if record and pos in record else None

    @cached(ENTRY_CACHE)
    def offer(self, lemma: str, pos: str) -> Offer | None:
        stored, entry = self.stored(lemma, pos), self.inventory.entry(lemma, pos)
        if stored is None or entry is None:
            return None
        barred = Flag.UNSAFE if self.screen == "safe" else 0
        kept = np.flatnonzero(self._flags.take(stored.words[: len(stored.senses)]) & barred == 0)
        if not len(kept):
            return None
        candidates = Candidates(*[column.take(kept) for column in stored])
        spellings = np.array(list(map(self.inventory.spelling, candidates.words.tolist())), object)
        prior = self._prior_features(lemma, candidates.words, candidates.scores)
        base = self._weights[f"suggest {pos}"][: len(prior)] @ prior
        senses = np.array(entry.senses, np.int32).take(candidates.senses)
        return Offer(candidates, spellings, senses, base, float(np.exp(candidates.scores).sum()))

    def offered_features(self, target: Occurrence, offer: Offer) -> tuple[list[str], np.ndarray]:
        """For training: the words that `substitutes` ranks, and feature x word."""
        words, stored, places, _ = offer.candidates
        prior = self._prior_features(target.lemma, words, stored)
        return offer.spellings.tolist(), np.concatenate(
            [prior, self.context_features(target, words, places)]
        )

    def listed_features(self, target: Occurrence, candidates: tuple[str, ...]) -> np.ndarray:
        """Feature x word, for the caller's own candidates."""
        words, places, prior = self._listed(target.lemma, target.pos, candidates)
        return np.concatenate(
            [prior, self.context_features(target, words, places) * (1 - prior[-1])]
        )

    @cached(1024)
    def _listed(
        self, lemma: str, pos: str, candidates: tuple[str, ...]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The candidates' numbers, their senses' places or -1, and their prior features."""
        size = len(self._fits.values)
        numbers = np.array(
            [size if n is None else n for n in map(self.inventory.number, candidates)]
        )
        words = np.where(numbers < size, numbers, 0).astype(np.uint16)
        stored = self.stored(lemma, pos)
        scores = dict(zip(stored.words.tolist(), stored.scores.tolist())) if stored else {}
        places = dict(zip(stored.words.tolist(), stored.senses.tolist())) if stored else {}
        prior = self._prior_features(
            lemma, words, np.array([scores.get(n, np.nan) for n in words.tolist()], "f")
        )
        prior[-2] = [not self.inventory.entry(word, pos) for word in candidates]
        prior[:, numbers >= size] = 0
        prior[-1] = numbers >= size
        return words, np.array([places.get(number, -1) for number in words.tolist()]), prior

    def _prior_features(self, lemma: str, words: np.ndarray, stored: np.ndarray) -> np.ndarray:
        """A row for each of PRIOR_FEATURES. `stored` is NaN for a word that the builder did not keep."""
        rows = np.zeros((len(PRIOR_FEATURES), len(words)), np.float32)
        rows[4] = unstored = np.isnan(stored)
        rows[0] = np.where(unstored, 0, stored)
        rows[1] = self._lesk.zipfs.take(words) / 20 - 4
        if (number := self.inventory.number(lemma)) is not None and number < len(self._fits.values):
            rows[2] = self._lesk.words.rows(words) @ self._lesk.words.rows(number)
            fits, own = self._fits.rows(words), self._fits.rows(number)
            rows[3] = fits @ own / np.sqrt(np.einsum("ij,ij->i", fits, fits) * (own @ own) + 1e-9)
        rows[5:8] = rows[1:4] * unstored
        return rows

    def context_features(
        self, target: Occurrence, words: np.ndarray, places: np.ndarray
    ) -> np.ndarray:
        """A row for each feature of `context_groups`."""
        rows = np.zeros((6, len(words)), np.float32)
        topic, meanings = self._lesk.topic(target), self._lesk.words.rows(words)
        senses = self._lesk.senses(target.lemma, target.pos)
        if senses and len(senses.numbers) > 1:
            glosses = self._lesk.glosses.rows(senses.numbers)
            gains = glosses @ topic * TOPIC
            odds = senses.priors * np.exp(gains)
            rows[0] = np.append(gains - np.log(odds.sum()), 0).take(places)
            rows[1] = meanings @ ((odds / odds.sum() - senses.priors) @ glosses)
        rows[2] = meanings @ topic
        if (slot := self._fit.slot(target)) is not None:
            rows[3] = self._fits.rows(words) @ slot
        self._fit.adjacent(target, words, rows[4:6])
        return rows
