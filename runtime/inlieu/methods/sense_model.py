"""Which sense a word has: a linear model over its prior and several kinds of light evidence."""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum, log1p

import numpy as np

from inlieu.bundle.tables import Records
from inlieu.caching import cached
from inlieu.methods.base import ENTRY_CACHE, Method, Weighed, best_first
from inlieu.methods.soft_lesk import Senses, SoftLesk
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu.text.roles import neighbours
from inlieu.text.sentence import Occurrence

COLLOCATIONS = ("form", "before", "after", "tags", "tied")
FEATURES = ("prior", "sentence", "window", "neighbours", "overlap", *COLLOCATIONS)
SMOOTHING = 4.0  # imagined uses of a collocation, shared out by the priors
CLUE = 0.4  # the log-odds that a word must give a sense to count as evidence


def collocations(target: Occurrence, tied: Iterable[tuple[str, str]]) -> Iterator[tuple[int, str]]:
    """What is counted for each sense in tagged text: a place in COLLOCATIONS, and a key."""
    sentence = target.context.sentence
    before, after = (
        (sentence.lemmas[at], sentence.tags[at][:2]) if 0 <= at < len(sentence.tags) else ("", "")
        for at in (target.first - 1, target.last + 1)
    )
    yield 0, f"={target.tag}"
    yield 1, f"<{before[0]}"
    yield 2, f">{after[0]}"
    yield 3, f"({before[1]}"
    yield 3, f"){after[1]}"
    for role, lemma in tied:
        yield 4, f"{role[:2]} {lemma}"


class SenseModel:
    def __init__(self, method: Method, lesk: SoftLesk, weights: dict[str, np.ndarray]) -> None:
        self._method, self._inventory, self._lesk, self._weights = (
            method,
            method.inventory,
            lesk,
            weights,
        )
        bundle = method.inventory.bundle
        self._counts = (
            Records(bundle["senses.collocations"]) if "senses.collocations" in bundle else None
        )

    def chances(self, target: Occurrence, senses: Senses, more: Sequence[np.ndarray]) -> np.ndarray:
        """Among function words alone, a word is taken to mean what it mostly does."""
        if all(word in FUNCTION_WORDS or word == target.lemma for word in target.context.content):
            return senses.priors
        odds = np.exp(
            self._weights[f"senses {target.pos}"].dot(self.features(target, senses, more))
        )
        return odds / np.add.reduce(odds)

    def features(
        self, target: Occurrence, senses: Senses, more: Sequence[np.ndarray]
    ) -> np.ndarray:
        """A row for each of FEATURES, and then the rows that the method adds; a column for each sense."""
        lemma, context, direction = target.lemma, target.context, self._lesk.direction
        tied = neighbours(target)
        words = context.sentence.content, context.content, frozenset([word for _, word in tied])
        rows = np.zeros((len(FEATURES) + len(more), len(senses.numbers)), np.float32)
        rows[0] = senses.log_priors
        rows[1:4] = np.array([direction(lemmas, lemma) for lemmas in words]).dot(senses.glosses.T)
        rows[4] = self._overlaps(target)
        if counted := self._collocations(lemma, target.pos):
            priors = senses.priors.tolist()
            gains = [0.0] * (len(COLLOCATIONS) * len(priors))  # a list, since most stay zero
            for row, key in collocations(target, tied):
                if key in counted:
                    seen = iter(counted[key])
                    for place, count in zip(seen, seen):
                        gains[row * len(priors) + place] += log1p(
                            count / (SMOOTHING * priors[place])
                        )
            rows[5 : len(FEATURES)].ravel()[:] = gains
        rows[len(FEATURES) :] = more
        return rows

    def _overlaps(self, target: Occurrence) -> list[float]:
        """For each sense, the rarity of the sentence's words that its own glosses have."""
        present, rarities = self._lesk.rarities(target.context.sentence.content)
        return [
            0.0
            if present.isdisjoint(words)
            else fsum(map(rarities.__getitem__, present.intersection(words)))
            for words in self._signatures(target.lemma, target.pos)
        ]

    def explained(
        self, target: Occurrence, senses: Senses, chances: np.ndarray, more: Sequence[np.ndarray]
    ) -> list[Weighed]:
        """The senses, best first, each with the words that favour it over the others."""
        clues: list[list[int]] = [[] for _ in senses.numbers]
        near, far = (
            part.content - FUNCTION_WORDS - {target.lemma}
            for part in (target.context.sentence, target.context)
        )
        words, vectors, total = self._lesk.content(near or far)
        if words:
            weights, signatures = (
                self._weights[f"senses {target.pos}"],
                self._signatures(*target[:2]),
            )
            gains = vectors @ senses.glosses.T * (weights[1:3].sum() / (1 + total @ total) ** 0.5)
            gains += weights[4] * np.array(
                [[word in signature for signature in signatures] for word in words]
            )
            # The syntactic neighbours share the credit for what is read from the target's own place.
            numbers = {self._inventory.number(lemma) for _, lemma in neighbours(target)}
            if tied := [row for row, word in enumerate(words) if word in numbers]:
                local = [FEATURES.index("neighbours"), FEATURES.index("tied"), len(FEATURES)]
                gains[tied] += (
                    weights[local] @ self.features(target, senses, more)[local] / len(tied)
                )
            rivals = senses.priors * gains  # against the other senses, each as likely as it is
            gains -= (rivals.sum(1, keepdims=True) - rivals) / (senses.priors.sum() - senses.priors)
            for word, sense in sorted(
                np.argwhere(gains > CLUE).tolist(), key=lambda cell: -gains[*cell]
            ):
                clues[sense].append(words[word])
            best = chances.argmax()
            if not clues[best] and best != senses.priors.argmax():  # so it is no fallback
                clues[best].append(words[gains[:, best].argmax()])
        return best_first(
            [Weighed(s, p, c[:6]) for s, p, c in zip(senses.numbers, chances.tolist(), clues)]
        )

    @cached(ENTRY_CACHE)
    def _signatures(self, lemma: str, pos: str) -> list[tuple[int, ...]]:
        entry, itself = self._inventory.entry(lemma, pos), self._inventory.number(lemma)
        return [self._method.signature(sense, itself) for sense in entry.senses] if entry else []

    @cached(ENTRY_CACHE)
    def _collocations(self, lemma: str, pos: str) -> dict[str, tuple[int, ...]]:
        """For each key: places among the entry's senses, each followed by its count."""
        number = self._inventory.number(lemma)
        record = self._counts[number] if self._counts and number is not None else None
        return record.get(pos, {}) if record else {}
