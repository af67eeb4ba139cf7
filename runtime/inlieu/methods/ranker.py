"""The delexicalised ranker of Szarvas et al. (2013), with all but the context computed beforehand.

A substitute's stored score says how often people would name it, out of context. A linear model
adds what the context says: of the sense behind it, of its topic, and of its fit in this very place.
A score is the chance that one of six people would name the word.
"""

from collections.abc import Sequence
from math import exp, expm1, log
from typing import ClassVar, NamedTuple

import msgpack
import numpy as np

from inlieu.bundle.inventory import Inventory
from inlieu.caching import cached, unpacked
from inlieu.errors import BundleError
from inlieu.methods.base import ENTRY_CACHE, Found, Ranking, Screen, Weighed, by_score
from inlieu.methods.extended_lesk import ExtendedLesk
from inlieu.methods.listed import Listed
from inlieu.methods.local_fit import LocalFit
from inlieu.methods.sense_model import Rows, SenseModel
from inlieu.methods.soft_lesk import Senses, SoftLesk
from inlieu.methods.stored import STORED_FEATURES, Offer, Stored
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

UNRANKED = 0.01  # the score, if its sense is certain, of a synonym that the builder did not keep
FEW_NAMED = 0.1  # a sense whose substitutes are named less than this says little by their fit
UNLIKELY = 0.02  # smoothing added to the posterior and the prior before their log ratio
_EMPTY = np.zeros(0)


class Reading(NamedTuple):
    """What suggesting, ranking and disambiguating all start from."""

    offer: Offer | None
    fit: np.ndarray  # local feature x offered word
    senses: Senses | None = (
        None  # None if there is no choice to make, or no vectors to make it with
    )
    more: Rows = ()  # what the ranker tells the sense model
    chances: np.ndarray = _EMPTY  # of those senses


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
        self.stored = Stored(inventory, screen == "safe", self.weights)
        self.listed = Listed(inventory, self.stored, self.lesk.words, self.local.words)
        self.sense_model = SenseModel(self, self.lesk, self.weights)

    def senses(self, target: Occurrence) -> list[Weighed]:
        return self._senses(target)

    @cached(2)  # `batch` asks for substitutes, then for senses
    def _senses(self, target: Occurrence) -> list[Weighed]:
        _, _, senses, more, chances = self.reading(target)
        if senses is None:
            priors = self.priors(target.lemma, target.pos)
            return priors if len(priors) == 1 else super().senses(target)
        return self.sense_model.explained(target, senses, chances, more)

    def substitutes(self, target: Occurrence) -> Ranking:
        offer, fit, known, _, chances = self.reading(target)
        if offer is None:
            return super().substitutes(target)
        weights = self.weights[f"suggest {target.pos}"][len(STORED_FEATURES) :]
        rates = np.exp(offer.base + self.gains(target, offer.words, offer.support, fit, weights))
        # Context only moves weight between an entry's words, so entries stay comparable.
        log_unnamed = rates * (-offer.mass / float(np.add.reduce(rates)))
        order = log_unnamed.argsort(kind="stable")
        words, senses, sources = offer.columns.take(order, 1).tolist()
        if known:  # a word that is listed under several senses stands for the one that is meant
            places = (offer.support * chances[:, None]).argmax(0).take(order)
            senses = list(map(known.numbers.__getitem__, places.tolist()))
        ranking = Ranking(words, (-np.expm1(log_unnamed.take(order))).tolist(), senses, sources)
        if self.screen != "safe" or self.inventory.glossary:
            return self._with_synonyms(target, ranking)
        return ranking

    @unpacked(ENTRY_CACHE)
    def _usual_best(self, lemma: str, pos: str) -> float:
        if self.inventory.glossary or not (offer := self.stored.offer(lemma, pos)):
            return super().usual_best(lemma, pos)
        drop_ins, scores = (
            self.drop_ins(lemma, pos),
            zip(offer.words.tolist(), offer.scores.tolist()),
        )
        return max([-expm1(-exp(score)) for word, score in scores if word in drop_ins], default=0)

    def usual_best(self, lemma: str, pos: str) -> float:
        return self._usual_best(lemma, pos)

    def is_fallback(self, target: Occurrence, senses: Sequence[Weighed]) -> bool:
        _, _, known, _, chances = self.reading(target)
        return chances is known.priors if known else super().is_fallback(target, senses)

    def posterior(self, target: Occurrence) -> dict[int, float]:
        _, _, known, _, chances = self.reading(target)
        return dict(zip(known.numbers, chances.tolist())) if known else super().posterior(target)

    def _with_synonyms(self, target: Occurrence, ranking: Ranking) -> Ranking:
        """Add what the builder did not rank: a glossary's words and, unless safe, any synonym."""
        glossary, senses = self.inventory.glossary, self.posterior(target)
        own = {s: p for s, p in senses.items() if glossary and self.inventory.parts(s, glossary)}
        general = 1 - sum(own.values())
        found: Found = {
            word: (general * score, sense, sources) for word, score, sense, sources in zip(*ranking)
        }
        for sense, chance in (own if self.screen == "safe" else senses).items():
            for word, source in self.synonyms(target.lemma, target.pos, sense):
                offered = chance * (1 if sense in own else UNRANKED), sense, source
                found[word] = max(found.get(word, offered), offered)
        return by_score(found)

    def score(self, target: Occurrence, candidates: Sequence[str]) -> Sequence[float]:
        if not candidates:
            return []
        logits = self.listed_logits(target, tuple(candidates), self.weights[f"rank {target.pos}"])
        scores = (1 / (1 + np.exp(self.weights["rank centre"] - logits, dtype=float))).tolist()
        if self.inventory.entry(target.lemma, target.pos, self.inventory.glossary):
            return list(map(max, scores, super().score(target, candidates)))
        return scores

    def listed_logits(
        self, target: Occurrence, candidates: tuple[str, ...], weights: np.ndarray
    ) -> np.ndarray:
        """For the caller's own candidates. Context says nothing of an unknown one."""
        words, support, prior = self.listed.features(target.lemma, target.pos, candidates)
        gains = self.gains(target, words, support, self.fit(target, words), weights[len(prior) :])
        return weights[: len(prior)].dot(prior) + gains * (1 - prior[-1])

    def offered(self, target: Occurrence) -> Offer | None:
        return self.stored.offer(target.lemma, target.pos)

    def fit(self, target: Occurrence, words: np.ndarray) -> np.ndarray:
        """A row for each of `local_features`."""
        return self.local.features(target, words)

    @cached(2)
    def reading(self, target: Occurrence) -> Reading:
        offer = self.offered(target)
        fit = self.fit(target, offer.words) if offer else _EMPTY
        if (senses := self.lesk.senses(target.lemma, target.pos)) is None:
            return Reading(offer, fit)
        more = self.sense_features(target, senses, offer, fit)
        return Reading(offer, fit, senses, more, self.sense_model.chances(target, senses, more))

    def sense_features(
        self, target: Occurrence, senses: Senses, offer: Offer | None, fit: np.ndarray
    ) -> Rows:
        """By how much each sense's substitutes fit this place better than all do."""
        if offer is None:
            return [[0.0] * len(senses.numbers)]
        rates = np.exp(offer.scores + self.weights[f"fit {target.pos}"].dot(fit))
        sums, scale = offer.support.dot(rates).tolist(), offer.mass / float(np.add.reduce(rates))
        pairs = zip(sums, offer.by_sense)
        return [[log((scale * here + FEW_NAMED) / (usual + FEW_NAMED)) for here, usual in pairs]]

    def gains(
        self,
        target: Occurrence,
        words: np.ndarray,
        support: np.ndarray,
        fit: np.ndarray,
        weights: np.ndarray,
    ) -> np.ndarray:
        """What the context adds to each word's logit, under weights for `meaning_features` and then
        for `fit`. It is linear in them, so a weight of one alone gives its feature.
        """
        supporting, sense_vector, topic = weights[:3].tolist()
        _, _, senses, _, chances = self.reading(target)
        gains = weights[3:].dot(fit)
        meaning = topic * self.lesk.direction(target.context.content, target.lemma)
        if senses:
            now, was = chances.dot(support), senses.priors.dot(support)
            gains += supporting * np.log((now + UNLIKELY) / (was + UNLIKELY))
            meaning += (sense_vector * (chances - senses.priors)).dot(senses.glosses)
        return gains + self.lesk.words.products(words, meaning)
