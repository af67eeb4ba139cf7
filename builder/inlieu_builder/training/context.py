"""Fit the runtime's combination, and cross-validate the whole ranker inside the dev split.

The combination is fitted on stored scores from models that have not seen the lemma, since that is
how most of a user's words will be scored.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from inlieu.evaluation import protocols
from inlieu.evaluation.items import AnyItem
from inlieu.evaluation.measures import gap
from inlieu.evaluation.systems import Ours
from inlieu.lexicon import Lexicon
from inlieu.methods.ranker import Ranker
from inlieu_builder.training import linear
from inlieu_builder.training.pairs import FOLDS, fold


class Case(NamedTuple):
    group: linear.Group
    words: np.ndarray
    item: AnyItem


Cases = dict[str, list[Case]]  # for "suggest" and for "rank"


def cases(
    lexicon: Lexicon,
    method: str,
    items: Sequence[AnyItem],
    heads: Collection[str] = ("suggest", "rank"),
) -> Cases:
    """The runtime's own features. Pools are made of these items alone, so no test gold is seen."""
    system, ranker = Ours(lexicon, method, None), lexicon.method(method, "safe")
    assert isinstance(ranker, Ranker)
    single = protocols.single_words(items)
    pools = protocols.pools(single)

    def found(head: str, items: Sequence[AnyItem]) -> Iterator[Case]:
        for item, target in zip(items, ranker.prepared(system.targets(items))):
            if head == "rank":
                words: Sequence[str] = pools[item.group]
                lemmas = tuple(lexicon.candidate_lemma(word, target.pos) for word in words)
                features = linear.features(
                    partial(ranker.listed_logits, target, lemmas), len(ranker.weights["rank n"])
                )
            elif offer := (reading := ranker.reading(target)).offer:
                words = list(map(lexicon.inventory.spelling, offer.words.tolist()))
                stored = ranker.stored.features(offer.words, offer.scores)
                gains = partial(ranker.gains, target, offer.words, offer.support, reading.fit)
                in_context = linear.features(gains, len(ranker.weights["suggest n"]) - len(stored))
                features = np.concatenate([stored, in_context])
            else:
                continue
            counts = np.array([item.gold.get(word, 0) for word in words])
            yield Case(
                linear.Group(target.lemma, target.pos, features, counts),
                np.array(words, object),
                item,
            )

    return {head: list(found(head, single if head == "rank" else items)) for head in heads}


def fit(
    data: Sequence[Case], names: Sequence[str], without: Collection[str] = ()
) -> dict[str, np.ndarray]:
    kept = np.array([[name not in without] for name in names])
    return linear.fit([case.group._replace(features=case.group.features * kept) for case in data])


def scores(data: Sequence[Case], weights: dict[str, np.ndarray]) -> np.ndarray:
    """The GAP and P@1 of each case."""
    orders = (
        c.words[np.argsort(-weights[c.group.pos] @ c.group.features, kind="stable")] for c in data
    )
    return np.array(
        [
            (gap(words.tolist(), c.item.gold), words[0] in c.item.gold)
            for c, words in zip(data, orders)
        ]
    )


def cross_validated(
    data: Sequence[Case], names: Sequence[str], without: Collection[str]
) -> np.ndarray:
    results = []
    for half in range(2):
        held, rest = (
            [c for c in data if (fold(c.group.lemma) * 2 // FOLDS == half) == side]
            for side in (True, False)
        )
        results.append(scores(held, fit(rest, names, without)))
    return 100 * np.concatenate(results).mean(0)
