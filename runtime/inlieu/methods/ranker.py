"""The delexicalised ranker of Szarvas et al. (2013), with all but the context computed beforehand.

A substitute's stored score says how often people would name it, out of context. A linear model
adds what the context says: of the sense behind it, of its topic, and of its fit in this very place.
A score is the chance that one of six people would name the word.
"""

from collections.abc import Callable, Sequence
from math import log, log1p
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
from inlieu.methods.sense_model import SenseModel
from inlieu.methods.soft_lesk import Senses, SoftLesk
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

PRIOR_FEATURES = ("stored", "above -3", "above -1.5", "zipf", "similarity", "interchange")
# Only the caller's own candidates can be unstored, of another class, or unknown.
LISTED_FEATURES = (
    *("unstored", "unstored zipf", "unstored similarity", "unstored interchange"),
    *("reverse", "unstored reverse", "tagged", "unstored tagged", "share of its class", "senses"),
    *("itself", "same stem", "other class", "unknown"),
)
_LOCAL = slice(len(PRIOR_FEATURES) + 3, len(PRIOR_FEATURES) + 6)  # among the weights for suggesting
UNRANKED = 0.01  # the score, if its sense is certain, of a synonym that the builder did not keep
FEW_NAMED = 0.1  # a sense whose substitutes are named less than this says little by their fit
TOPIC = 8.0  # log-odds of a sense per unit of likeness to the sentence; from 4 to 14 do as well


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
    window = 3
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
        self.lesk, self.fit = SoftLesk(inventory), LocalFit(inventory)
        self.fits = Array.read(bundle, "vectors.fits")
        self.flags = np.frombuffer(inventory.flags, np.uint8)
        weights = msgpack.unpackb(bundle.checked(f"{self.name}.weights"))
        self.weights = {key: np.array(row, np.float32) for key, row in weights.items()}
        self.sense_model = SenseModel(self, self.lesk, self.name)

    def senses(self, target: Occurrence) -> list[Weighed]:
        if (senses := self.lesk.senses(target.lemma, target.pos)) is None:
            return super().senses(target)
        return self.sense_model.weighed(target, senses, self.sense_features(target, senses))

    def sense_features(self, target: Occurrence, senses: Senses) -> np.ndarray:
        """What the sense model learns from substitutes: here one row, from their local fit."""

        def local_fit(words: np.ndarray) -> np.ndarray:
            self._local_features(target, words, rows := np.zeros((3, len(words)), np.float32))
            return self.weights[f"suggest {target.pos}"][_LOCAL] @ rows

        return self.fit_by_sense(target, senses, local_fit)[None]

    def fit_by_sense(
        self, target: Occurrence, senses: Senses, fit: Callable[[np.ndarray], np.ndarray]
    ) -> np.ndarray:
        """By how much the substitutes of each sense fit this place better than all of them do."""
        stored = self.stored(target.lemma, target.pos)
        if len(senses.numbers) == 1 or not stored or not len(stored.senses):
            return np.zeros(len(senses.numbers), np.float32)
        before = np.exp(stored.scores[: len(stored.senses)])
        after = before * np.exp(fit(stored.words[: len(stored.senses)]))
        after *= before.sum() / after.sum()
        sums = [np.bincount(stored.senses, rates, len(senses.numbers)) for rates in (after, before)]
        return np.log((sums[0] + FEW_NAMED) / (sums[1] + FEW_NAMED), dtype=np.float32)

    def substitutes(self, target: Occurrence) -> Ranking:
        if (offer := self.offered(target)) is None:
            return super().substitutes(target)
        words, _, places, sources = offer.candidates
        weights = self.weights[f"suggest {target.pos}"][len(PRIOR_FEATURES) :]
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
        logits = self.weights[f"rank {target.pos}"] @ self.listed_features(
            target, tuple(candidates)
        )
        scores = (-np.expm1(-np.exp(logits.astype(float)))).tolist()
        if self.inventory.entry(target.lemma, target.pos, self.inventory.glossary):
            return list(map(max, scores, super().score(target, candidates)))
        return scores

    @cached(ENTRY_CACHE)
    def stored(self, lemma: str, pos: str) -> Candidates | None:
        number = self.inventory.number(lemma)
        record = None if number is None else self._candidates[number]
        return Candidates.unpack(record[pos]) if record and pos in record else None

    def offered(self, target: Occurrence) -> Offer | None:
        return self.offer(target.lemma, target.pos)

    @cached(ENTRY_CACHE)
    def offer(self, lemma: str, pos: str) -> Offer | None:
        if (stored := self.stored(lemma, pos)) is None:
            return None
        barred = Flag.UNSAFE if self.screen == "safe" else 0
        kept = np.flatnonzero(self.flags.take(stored.words[: len(stored.senses)]) & barred == 0)
        return self.offer_of(lemma, pos, Candidates(*[column.take(kept) for column in stored]))

    def offer_of(self, lemma: str, pos: str, candidates: Candidates) -> Offer | None:
        if not len(candidates.words) or (entry := self.inventory.entry(lemma, pos)) is None:
            return None
        spellings = np.array(list(map(self.inventory.spelling, candidates.words.tolist())), object)
        prior = self._prior_features(lemma, candidates.words, candidates.scores)
        base = self.weights[f"suggest {pos}"][: len(prior)] @ prior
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
        """The candidates' numbers, their senses' places or -1, and their prior and listed features."""
        size = len(self.fits.values)
        numbers = np.array(
            [size if n is None else n for n in map(self.inventory.number, candidates)]
        )
        unknown = numbers >= size
        words = np.where(unknown, 0, numbers).astype(np.uint16)
        stored = self.stored(lemma, pos)
        scores = dict(zip(stored.words.tolist(), stored.scores.tolist())) if stored else {}
        places = dict(zip(stored.words.tolist(), stored.senses.tolist())) if stored else {}
        unstored = np.array([word not in scores for word in words.tolist()])
        prior = self._prior_features(
            lemma, words, np.array([scores.get(n, -9) for n in words.tolist()], "f")
        )
        prior[0] *= ~unstored
        reverse, tagged, *rest = np.array(
            [self._of_candidate(lemma, pos, word) for word in candidates], "f"
        ).T
        listed = [
            unstored,
            *(prior[3:] * unstored),
            reverse,
            reverse * unstored,
            tagged,
            tagged * unstored,
            *rest,
        ]
        features = np.vstack([np.vstack([prior, *listed]) * ~unknown, unknown], dtype=np.float32)
        return words, np.array([places.get(number, -1) for number in words.tolist()]), features

    def _of_candidate(self, lemma: str, pos: str, word: str) -> tuple[float, ...]:
        """How readily the target stands for the candidate in turn, and what kind of word it is."""
        stored, entry = self.stored(word, pos), self.inventory.entry(word, pos)
        reverse = (
            stored.scores[stored.words == self.inventory.number(lemma)].max(initial=-7) + 7
            if stored
            else 0
        )
        tagged, senses = (entry.tagged, len(entry.senses)) if entry else (0, 0)
        share = (tagged + 0.1) / (
            sum(other.tagged for other in self.inventory.word(word).entries) + 0.4
        )
        return (
            reverse,
            log1p(tagged),
            share,
            log1p(senses),
            word == lemma,
            word[:4] == lemma[:4],
            not entry,
        )

    def _prior_features(self, lemma: str, words: np.ndarray, stored: np.ndarray) -> np.ndarray:
        rows = np.zeros((len(PRIOR_FEATURES), len(words)), np.float32)
        rows[0], rows[1], rows[2] = stored, np.maximum(stored + 3, 0), np.maximum(stored + 1.5, 0)
        rows[3] = self.lesk.zipfs.take(words) / 20 - 4
        if (number := self.inventory.number(lemma)) is not None and number < len(self.fits.values):
            rows[4] = self.lesk.words.rows(words) @ self.lesk.words.rows(number)
            fits, own = self.fits.rows(words), self.fits.rows(number)
            rows[5] = fits @ own / np.sqrt(np.einsum("ij,ij->i", fits, fits) * (own @ own) + 1e-9)
        return rows

    def context_features(
        self, target: Occurrence, words: np.ndarray, places: np.ndarray
    ) -> np.ndarray:
        """A row for each feature of `context_groups`."""
        rows = np.zeros((6, len(words)), np.float32)
        topic = self.lesk.direction(target.context.content, target.lemma)
        meanings = self.lesk.words.rows(words)
        senses = self.lesk.senses(target.lemma, target.pos)
        if senses and len(senses.numbers) > 1:
            glosses = self.lesk.glosses.rows(senses.numbers)
            gains = glosses @ topic * TOPIC
            odds = senses.priors * np.exp(gains)
            total = float(odds.sum())
            np.multiply(gains.take(places) - log(total), places >= 0, rows[0])
            np.matmul(meanings, (odds / total - senses.priors) @ glosses, rows[1])
        np.matmul(meanings, topic, rows[2])
        self._local_features(target, words, rows[3:])
        return rows

    def _local_features(self, target: Occurrence, words: np.ndarray, rows: np.ndarray) -> None:
        if (slot := self.fit.slot(target)) is not None:
            np.matmul(self.fits.rows(words), slot, rows[0])
        self.fit.adjacent(target, words, rows[1:])
