"""The delexicalised ranker of Szarvas et al. (2013), with all but the context computed beforehand.

A substitute's stored score says how often people would name it, out of context. A linear model
adds what the context says: of the sense behind it, of its topic, and of its fit in this very place.
A score is the chance that one of six people would name the word.
"""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import msgpack
import numpy as np

from inlieu.bundle.inventory import Inventory
from inlieu.caching import cached
from inlieu.errors import BundleError
from inlieu.methods.base import Found, Ranking, Screen, Weighed
from inlieu.methods.extended_lesk import ExtendedLesk
from inlieu.methods.local_fit import LocalFit
from inlieu.methods.sense_model import SenseModel
from inlieu.methods.soft_lesk import Senses, SoftLesk
from inlieu.methods.stored import Offer, Stored
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

UNRANKED = 0.01  # the score, if its sense is certain, of a synonym that the builder did not keep
FEW_NAMED = 0.1  # a sense whose substitutes are named less than this says little by their fit
UNLIKELY = 0.02  # changes in a sense's probability count for little below this


class Reading(NamedTuple):
    """What suggesting, ranking and disambiguating all start from."""

    offer: Offer | None
    fit: np.ndarray  # local feature x offered word
    senses: Senses | None  # None if there is no choice to make, or no vectors to make it with
    chances: np.ndarray  # of those senses


class Ranker(ExtendedLesk):
    """Words too rare for the tables are left to extended Lesk."""

    name = "ranker"
    window = 3
    trained = True
    good_score = 0.65  # below this, siblings such as "decade" for "year" creep in
    more_sense_features = 1
    meaning_features: ClassVar[dict[str, tuple[str, ...]]] = {
        "senses": ("supporting sense", "sense vector"),
        "topic": ("topic",),
    }
    local_features: ClassVar[dict[str, tuple[str, ...]]] = {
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
        weights = msgpack.unpackb(bundle.checked(f"{self.name}.weights"))
        self.weights = {key: np.array(row, np.float32) for key, row in weights.items()}
        self.lesk, self.local = SoftLesk(inventory), LocalFit(inventory)
        self.stored = Stored(
            inventory, self.lesk.words, self.local.words, screen == "safe", self.weights
        )
        self.sense_model = SenseModel(self, self.lesk, self.weights)

    def senses(self, target: Occurrence) -> list[Weighed]:
        offer, fit, senses, chances = self.reading(target)
        if senses is None:
            priors = self.priors(target.lemma, target.pos)
            return priors if len(priors) == 1 else super().senses(target)
        return self.sense_model.explained(
            target, senses, chances, self.sense_features(target, senses, offer, fit)
        )

    def substitutes(self, target: Occurrence) -> Ranking:
        offer, fit, _, _ = self.reading(target)
        if offer is None:
            return super().substitutes(target)
        words, _, places, sources = offer.candidates
        context = self.context_features(target, words, places, fit)
        rates = np.exp(
            offer.base + self.weights[f"suggest {target.pos}"][-len(context) :].dot(context)
        )
        order = (-rates).argsort(kind="stable")
        # Context only moves weight between an entry's words, so scores stay comparable across entries.
        scores = -np.expm1(rates.take(order) * (-offer.mass / float(np.add.reduce(rates))))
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
        scores = (1 / (1 + np.exp(self.weights["rank centre"] - logits, dtype=float))).tolist()
        if self.inventory.entry(target.lemma, target.pos, self.inventory.glossary):
            return list(map(max, scores, super().score(target, candidates)))
        return scores

    def listed_features(self, target: Occurrence, candidates: tuple[str, ...]) -> np.ndarray:
        """Feature x word, for the caller's own candidates. Context says nothing of an unknown one."""
        words, places, prior = self.stored.listed(target.lemma, target.pos, candidates)
        context = self.context_features(target, words, places, self.fit(target, words))
        return np.concatenate([prior, context * (1 - prior[-1])])

    def offered(self, target: Occurrence) -> Offer | None:
        return self.stored.offer(target.lemma, target.pos)

    def fit(self, target: Occurrence, words: np.ndarray) -> np.ndarray:
        """A row for each of `local_features`."""
        return self.local.features(target, words)

    @cached(2)
    def reading(self, target: Occurrence) -> Reading:
        offer = self.offered(target)
        fit = self.fit(target, offer.candidates.words) if offer else np.zeros(0)
        senses = self.lesk.senses(target.lemma, target.pos)
        if senses is None or len(senses.numbers) == 1:
            return Reading(offer, fit, None, fit)
        more = self.sense_features(target, senses, offer, fit)
        return Reading(offer, fit, senses, self.sense_model.chances(target, senses, more))

    def sense_features(
        self, target: Occurrence, senses: Senses, offer: Offer | None, fit: np.ndarray
    ) -> list[np.ndarray]:
        """For the sense model: by how much each sense's substitutes fit this place better than all do."""
        if offer is None:
            return [np.zeros(len(senses.numbers))]
        after = offer.rates * np.exp(self.weights[f"fit {target.pos}"].dot(fit))
        sums = np.bincount(offer.candidates.senses, after, len(senses.numbers))
        return [
            np.log(
                (sums * (offer.mass / sum(sums.tolist())) + FEW_NAMED)
                / (offer.by_sense + FEW_NAMED)
            )
        ]

    def context_features(
        self, target: Occurrence, words: np.ndarray, places: np.ndarray, fit: np.ndarray
    ) -> np.ndarray:
        """A row for each of `meaning_features`, and then those of `fit`."""
        rows = np.zeros((3 + len(fit), len(words)), np.float32)
        _, _, senses, chances = self.reading(target)
        meanings = self.lesk.words.rows(words)
        if senses:
            changes = np.log((chances + UNLIKELY) / (senses.priors + UNLIKELY))
            rows[0] = changes.take(places) * (places >= 0)
            rows[1] = meanings.dot((chances - senses.priors).dot(senses.glosses))
        rows[2] = meanings.dot(self.lesk.direction(target.context.content, target.lemma))
        rows[3:] = fit
        return rows
