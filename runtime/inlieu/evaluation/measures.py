"""The measures, each for one target."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, compress, count
from operator import truediv

Gold = Mapping[str, float]
_READ = re.compile(r"\w[\w' -]+$", re.ASCII)  # as much of a gold word as SemEval's scorer reads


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

    As in the task's scorer, slips included, so that our figures compare with published ones.
    `best` is that of our one best guess.
    """
    # The scorer means to drop "pn", the mark of a proper noun, but drops "sharpness" too.
    kept = {word: n for word, n in gold.items() if "pn" not in word}
    read = {m[0].replace("'", "", 1): n for word, n in kept.items() if (m := _READ.search(word))}
    if sum(kept.values()) < 2 or not read:
        return 0, 0, 0, 0, 0, 0
    guesses = [_respelled(word) for word in words[:10]]
    credit = {word.replace("-", " "): n for word, n in read.items()} | read
    earned = [credit.get(guess, 0) / sum(read.values()) for guess in guesses]
    top = [word for word, n in read.items() if n == max(read.values())]
    mode = top[0] if len(top) == 1 else None  # it keeps its hyphen, and then equals no guess
    return 1, sum(earned[:1]), sum(earned), bool(mode), mode in guesses[:1], mode in guesses


def _respelled(guess: str) -> str:
    return re.sub("^non[ -]", "non", guess).replace("-", " ").replace("'", "", 1)


def f_measure(hits: float, guesses: float, wanted: float) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * hits / (guesses + wanted) if hits else 0.0
