"""The measures, each for one target."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, count
from operator import truediv

Gold = Mapping[str, int]


def gap(words: Sequence[str], gold: Gold, scores: Sequence[float] | None = None) -> float:
    """Generalized average precision (Kishida 2005; formulas 5.1 to 5.6 of Tas 2015).

    With `scores`, ties are taken as in the thesis: in alphabetical order, all at their mean rank.
    """
    hits = [(rank, word) for rank, word in enumerate(words, 1) if word in gold]
    if not hits:
        return 0.0
    if scores is not None:
        hits = sorted((_mean_rank(scores, scores[rank - 1]), word) for rank, word in hits)  # type: ignore[misc]
    found = _precisions([gold[word] for _, word in hits], [rank for rank, _ in hits])
    return found / _precisions(sorted(gold.values(), reverse=True), count(1))


def _precisions(weights: Iterable[int], ranks: Iterable[float]) -> float:
    """The sum, over the hits, of the weight gathered so far divided by the rank."""
    return sum(map(truediv, accumulate(weights), ranks))


def _mean_rank(scores: Sequence[float], score: float) -> float:
    return scores.index(score) + (scores.count(score) + 1) / 2
