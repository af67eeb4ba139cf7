"""The measures, each for one target."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, compress, count
from operator import truediv

Gold = Mapping[str, float]


def gap(words: Sequence[str], gold: Gold, scores: Sequence[float] | None = None) -> float:
    """Generalized average precision (Kishida 2005; formulas 5.1 to 5.6 of Tas 2015).

    With `scores`, ties are taken as in the thesis: in alphabetical order, all at their mean rank.
    """
    if not words or not (ranks := list(compress(count(1), map(gold.__contains__, words)))):
        return 0.0
    hits: Iterable[tuple[float, str]] = [(rank, words[rank - 1]) for rank in ranks]
    if scores is not None:
        hits = sorted((_mean_rank(scores, scores[rank - 1]), words[rank - 1]) for rank in ranks)
    places, found = zip(*hits)
    best = _precisions(sorted(gold.values(), reverse=True), count(1))
    return _precisions(map(gold.__getitem__, found), places) / best


def _precisions(weights: Iterable[float], ranks: Iterable[float]) -> float:
    """The sum, over the hits, of the weight gathered so far divided by the rank."""
    return sum(map(truediv, accumulate(weights), ranks))


def _mean_rank(scores: Sequence[float], score: float) -> float:
    return scores.index(score) + (scores.count(score) + 1) / 2


def precision(words: Sequence[str], gold: Gold, k: int) -> float:
    return sum(map(gold.__contains__, words[:k])) / k


def recall(words: Sequence[str], gold: Gold, k: int) -> float:
    return sum(map(gold.__contains__, words[:k])) / len(gold)


def semeval(words: Sequence[str], gold: Gold) -> tuple[float, ...]:
    """Whether an item counts, best, oot; whether it has a mode, best mode, oot mode.

    As in the task's scorer: an item needs two responses, a tie for the top count leaves no mode,
    and a space may stand for the gold's hyphen. `best` is that of our one best guess.
    """
    counts = sorted(gold.values(), reverse=True)
    total = sum(counts)
    if total < 2:
        return 0, 0, 0, 0, 0, 0
    if "-" in "".join(gold):
        spaced = {word.replace("-", " "): n for word, n in gold.items() if word not in words[:10]}
        gold = spaced | dict(gold)
    earned = [gold.get(word, 0) for word in words[:10]] or [0]
    mode = len(counts) == 1 or counts[0] > counts[1]
    return (
        1,
        earned[0] / total,
        sum(earned) / total,
        mode,
        mode and earned[0] == counts[0],
        mode and counts[0] in earned,
    )


def f_measure(hits: float, guesses: float, wanted: float) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * hits / (guesses + wanted) if hits else 0.0
