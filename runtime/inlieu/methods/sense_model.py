"""Which sense a word has: a linear model over its prior and several kinds of light evidence."""

from collections.abc import Iterable, Sequence
from math import fsum, log1p

import numpy as np

from inlieu.bundle.schema import PRIOR_SCALE
from inlieu.bundle.tables import Records
from inlieu.caching import unpacked
from inlieu.methods.base import ENTRY_CACHE, Method, Weighed, best_first
from inlieu.methods.soft_lesk import Clue, Senses, SoftLesk
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu.text.roles import neighbours
from inlieu.text.sentence import Occurrence

COLLOCATIONS = ("form", "before", "after", "tags", "tied")
FEATURES = ("prior", "sentence", "window", "neighbours", "overlap", *COLLOCATIONS)
SMOOTHING = 4.0  # imagined uses of a collocation, shared out as the senses usually are
CLUE = 0.4  # the log-odds that a word must give a sense to count as evidence
MAX_CLUES = 6
# A context is weak if it changes the odds of no LIKELY sense by this factor, nor which is first.
WEAK, LIKELY = 2.0, 0.1
_LOCAL = np.array([FEATURES.index("neighbours"), FEATURES.index("tied"), len(FEATURES)])

Rows = Sequence[Sequence[float]]  # feature x sense


def collocations(target: Occurrence, tied: Iterable[tuple[str, str]]) -> list[tuple[int, str]]:
    """What is counted for each sense in tagged text: a place in COLLOCATIONS, and a key."""
    lemmas, tags = target.context.sentence.lemmas, target.context.sentence.tags
    left, right = target.first - 1, target.last + 1
    before, its_tag = (lemmas[left], tags[left][:2]) if left >= 0 else ("", "")
    after, next_tag = (lemmas[right], tags[right][:2]) if right < len(tags) else ("", "")
    near = (1, f"<{before}"), (2, f">{after}"), (3, f"({its_tag}"), (3, f"){next_tag}")
    return [(0, f"={target.tag}"), *near, *[(4, f"{role[:2]} {lemma}") for role, lemma in tied]]


class SenseModel:
    """Its weights are those of FEATURES, and then of the rows that a method adds as `more`."""

    def __init__(self, method: Method, lesk: SoftLesk, weights: dict[str, np.ndarray]) -> None:
        self._method, self._inventory, self._lesk = method, method.inventory, lesk
        self._weights = {pos: weights[f"senses {pos}"] for pos in "nvar"}
        self.bundle = method.bundle
        self._counts = Records(self.bundle["senses.collocations"])

    def chances(self, target: Occurrence, senses: Senses, more: Rows) -> np.ndarray:
        """The posterior, or the priors themselves if the context is too weak to be worth heeding."""
        odds = np.exp(self.logits(target, senses, more, self._weights[target.pos]))
        chances = odds / sum(odds.tolist())
        for now, was in zip(chances.tolist(), senses.priors.tolist()):
            gained, lost = now * (1 - was), was * (1 - now)
            if max(now, was) > LIKELY and max(gained, lost) > WEAK * min(gained, lost):
                return chances
        return senses.priors if chances.argmax() == senses.priors.argmax() else chances

    def logits(
        self, target: Occurrence, senses: Senses, more: Rows, weights: np.ndarray
    ) -> np.ndarray:
        """Linear in the weights, so a weight of one alone gives its feature.

        Senses are few, and for a few numbers lists are quicker than arrays.
        """
        lemma, context, direction = target.lemma, target.context, self._lesk.direction
        prior, _, _, _, overlap, *rest = weights.tolist()
        sums = [prior * log_prior for log_prior in senses.log_priors]
        clues = self._lesk.content(context.sentence.content)[0]
        present = frozenset(clues)
        for place, words in enumerate(self._signatures(lemma, target.pos)):
            if not present.isdisjoint(words):
                sums[place] += overlap * fsum(
                    [clues[n].rarity for n in present.intersection(words)]
                )
        tied = neighbours(target)
        counted, usual = self._collocations(lemma, target.pos)
        if counted:
            for kind, key in collocations(target, tied):
                seen = iter(counted.get(key, ()))
                for place, count in zip(seen, seen):
                    sums[place] += rest[kind] * log1p(count / (SMOOTHING * usual[place]))
        for weight, row in zip(rest[len(COLLOCATIONS) :], more):
            sums = [total + weight * value for total, value in zip(sums, row)]
        directions = (
            direction(context.sentence.content, lemma),
            direction(context.content, lemma),
            direction(frozenset([word for _, word in tied]), lemma),
        )
        return senses.glosses.dot(weights[1:4].dot(directions)) + np.array(sums, np.float32)

    def explained(
        self, target: Occurrence, senses: Senses, chances: np.ndarray, more: Rows
    ) -> list[Weighed]:
        """The senses, best first, each with the words that favour it over the others."""
        favouring: list[list[int]] = [[] for _ in senses.numbers]
        near, far = (
            part.content - FUNCTION_WORDS - {target.lemma}
            for part in (target.context.sentence, target.context)
        )
        clues, total = self._lesk.content(near or far)
        if chances is not senses.priors and (words := list(clues)):
            gains = self._gains(target, senses, more, clues, (1 + float(total.dot(total))) ** -0.5)
            strong = gains > CLUE
            cells = zip((-gains[strong]).tolist(), *(axis.tolist() for axis in strong.nonzero()))
            for _, word, sense in sorted(cells):
                favouring[sense].append(words[word])
            best = chances.argmax()
            if not favouring[best] and chances[best] > senses.priors[best]:
                favouring[best].append(words[gains[:, best].argmax()])
        rows = zip(senses.numbers, chances.tolist(), favouring)
        return best_first([Weighed(sense, chance, why[:MAX_CLUES]) for sense, chance, why in rows])

    def _gains(
        self, target: Occurrence, senses: Senses, more: Rows, clues: dict[int, Clue], scale: float
    ) -> np.ndarray:
        """Word x sense: the log-odds that it gives, against the others, each as likely as it is."""
        weights, rows = self._weights[target.pos], {word: row for row, word in enumerate(clues)}
        _, sentence, window, _, overlap, *_ = weights.tolist()
        vectors = np.array([clue.vector for clue in clues.values()])
        gains = vectors.dot(senses.glosses.T) * ((sentence + window) * scale)
        for place, signature in enumerate(self._signatures(target.lemma, target.pos)):
            for word in rows.keys() & signature:
                gains[rows[word], place] += overlap
        # The syntactic neighbours share the credit for what is read from the target's own place.
        if tied := rows.keys() & {self._inventory.number(word) for _, word in neighbours(target)}:
            local = np.zeros_like(weights)
            local[_LOCAL] = weights[_LOCAL] / len(tied)
            shared = self.logits(target, senses, more, local)
            for word in tied:
                gains[rows[word]] += shared
        whole = sum(senses.priors.tolist())
        return (gains * whole - gains.dot(senses.priors)[:, None]) / (whole - senses.priors)

    @unpacked(ENTRY_CACHE)
    def _signatures(self, lemma: str, pos: str) -> list[tuple[int, ...]]:
        entry, itself = self._inventory.entry(lemma, pos), self._inventory.number(lemma)
        return [self._method.signature(sense, itself) for sense in entry.senses] if entry else []

    @unpacked(ENTRY_CACHE)
    def _collocations(self, lemma: str, pos: str) -> tuple[dict[str, tuple[int, ...]], list[float]]:
        """For each key: places among the entry's senses, each followed by its count. And the senses'
        shares in that text, which are not their priors, and against which a count is evidence.
        """
        number, entry = self._inventory.number(lemma), self._inventory.entry(lemma, pos)
        counted = {} if number is None else (self._counts[number] or {}).get(pos, {})
        uses = [prior / PRIOR_SCALE for prior in entry.priors] if entry else []
        for key, seen in counted.items():
            for place, count in zip(seen[::2], seen[1::2]) if key.startswith("=") else ():
                uses[place] += count
        total = sum(uses)
        return counted, [count / total for count in uses]
