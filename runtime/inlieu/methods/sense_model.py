"""Which sense a word has: a linear model over its prior and several kinds of light evidence."""

from collections.abc import Iterator
from typing import NamedTuple

import msgpack
import numpy as np

from inlieu.bundle.tables import Records
from inlieu.caching import cached
from inlieu.methods.base import ENTRY_CACHE, Method, Weighed, best_first
from inlieu.methods.soft_lesk import Senses, SoftLesk
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu.text.roles import neighbours
from inlieu.text.sentence import Occurrence

COLLOCATIONS = ("form", "before", "after", "tags", "tied")
FEATURES = ("prior", "sentence", "window", "neighbours", "overlap", "substitutes", *COLLOCATIONS)
SMOOTHING = 4.0  # imagined uses of a collocation, shared out by the priors
CLUE = 0.12  # the log-odds that a word must give a sense to count as evidence


def collocations(target: Occurrence) -> Iterator[tuple[int, str]]:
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
    for role, lemma in neighbours(target):
        yield 4, f"{role[:2]} {lemma}"


class Evidence(NamedTuple):
    features: np.ndarray  # FEATURES x sense
    words: list[int]  # of the context
    likeness: np.ndarray  # word x sense
    shared: np.ndarray  # word x sense: whether the sense's own gloss has the word


class SenseModel:
    def __init__(self, method: Method, lesk: SoftLesk, name: str) -> None:
        self._method, self._inventory, self._lesk = method, method.inventory, lesk
        bundle = method.inventory.bundle
        tagged = "senses.collocations" in bundle
        self._counts = Records(bundle["senses.collocations"]) if tagged else None
        weights = msgpack.unpackb(bundle.checked(f"{name}.weights"))
        self._weights = {pos: np.array(weights[f"senses {pos}"], np.float32) for pos in "nvar"}

    def weighed(self, target: Occurrence, senses: Senses, more: np.ndarray) -> list[Weighed]:
        """`more` holds the rows that the ranker adds: how well each sense's substitutes fit."""
        if len(senses.numbers) == 1 or target.context.content <= FUNCTION_WORDS | {target.lemma}:
            return best_first(list(map(Weighed, senses.numbers, senses.priors.tolist())))
        features, words, likeness, shared = self.evidence(target, senses, more)
        weights = self._weights[target.pos]
        logits = weights @ features
        odds = np.exp(logits - logits.max())
        chances = odds / odds.sum()
        # A word speaks for a sense by as much as it favours it over the others.
        gains = likeness * weights[1] + shared * weights[4]
        gains -= (gains.sum(1, keepdims=True) - gains) / (len(chances) - 1)
        clues: list[list[int]] = [[] for _ in senses.numbers]
        found = zip(*np.nonzero((gains > CLUE) | (shared > 0)))
        for word, sense in sorted(found, key=lambda cell: -gains[cell]):
            clues[sense].append(words[word])
        best = chances.argmax()
        if not clues[best] and best != senses.priors.argmax() and words:  # so it is no fallback
            clues[best].append(words[gains[:, best].argmax()])
        return best_first(
            [Weighed(s, p, c[:6]) for s, p, c in zip(senses.numbers, chances.tolist(), clues)]
        )

    def evidence(self, target: Occurrence, senses: Senses, more: np.ndarray) -> Evidence:
        lesk, itself = self._lesk, self._inventory.number(target.lemma)
        glosses = lesk.glosses.rows(senses.numbers)
        rows = np.zeros((len(FEATURES) - 1 + len(more), len(senses.numbers)), np.float32)
        rows[0] = senses.log_priors
        words, vectors, total = lesk.content(target.context.sentence.content)
        others = np.array([word != itself for word in words], np.float32)[:, None]
        likeness = vectors @ glosses.T * others / np.sqrt(1 + total @ total)
        rows[1] = likeness.sum(0)
        rows[2] = glosses @ lesk.direction(target.context.content, target.lemma)
        rows[3] = glosses @ lesk.direction(
            frozenset(lemma for _, lemma in neighbours(target)), target.lemma
        )
        signatures = self._signatures(senses.numbers, itself)
        shared = np.array(
            [[word in signature for signature in signatures] for word in words], np.float32
        )
        shared = shared.reshape(likeness.shape) * lesk.rarities(words)[:, None]
        rows[4] = shared.sum(0)
        rows[5], rows[len(FEATURES) :] = more[0], more[1:]
        counted = self._collocations(target.lemma, target.pos)
        for row, key in collocations(target) if counted else ():
            if (seen := counted.get(key)) is not None:
                counts = np.zeros(len(senses.numbers), np.float32)
                counts[list(seen[::2])] = seen[1::2]
                rows[6 + row] += np.log1p(counts / (SMOOTHING * senses.priors))
        return Evidence(rows, words, likeness, shared)

    @cached(ENTRY_CACHE // 4)
    def _signatures(self, senses: tuple[int, ...], itself: int | None) -> list[frozenset[int]]:
        return [frozenset(self._method.signature(sense, itself)) for sense in senses]

    @cached(ENTRY_CACHE // 4)
    def _collocations(self, lemma: str, pos: str) -> dict[str, tuple[int, ...]]:
        """For each key: places among the entry's senses, each followed by its count."""
        number = self._inventory.number(lemma)
        record = self._counts[number] if self._counts and number is not None else None
        return record.get(pos, {}) if record else {}
