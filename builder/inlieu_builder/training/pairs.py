"""Fit the model of pairs: how many people name a word for a lemma, over all its contexts.

It sees CoInCo's dev split through features that name no word. Each lemma is also seen with sources
withheld at random, so that one model serves a bundle of any sources.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

import lightgbm
import numpy as np

from inlieu.bundle.inventory import ALL_SOURCES
from inlieu.text.sentence import Occurrence
from inlieu_builder.ranker.candidates import Tier, blocks
from inlieu_builder.ranker.pairs import Block
from inlieu_builder.stages.ranker import Tables

FOLDS = 4
ROUNDS = 300
# Chosen by cross-validation inside dev. Tweedie's loss and random splits each gave half a point of GAP.
SETTINGS = {
    "objective": "tweedie",
    "tweedie_variance_power": 1.3,
    "learning_rate": 0.06,
    "num_leaves": 63,
    "min_data_in_leaf": 50,
    "extra_trees": True,
    "feature_fraction": 0.4,
    "lambda_l2": 100,
    "max_bin": 127,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbosity": -1,
}
NEGATIVES = 0.25  # the share that is kept of unpromising pairs that nobody named
WITHHELD = 0.4  # the share of lemmas seen under each poorer set of sources

Example = tuple[Occurrence, Mapping[str, float]]


def fold(lemma: str) -> int:
    return crc32(lemma.encode()) % FOLDS


class Rows(NamedTuple):
    features: np.ndarray
    counts: np.ndarray
    weights: np.ndarray
    folds: np.ndarray


class PairData:
    def __init__(self, tables: Tables, examples: Sequence[Example]) -> None:
        self._tables = tables
        self._instances = Counter(target[:2] for target, _ in examples)
        self._named: dict[Any, Counter[str]] = defaultdict(Counter)
        for target, gold in examples:
            self._named[target[:2]].update(gold)
        whole = self.blocks_under(ALL_SOURCES, set(self._instances))
        self.features = sorted(whole[0][2].features)
        random = np.random.default_rng(0)
        parts = list(self._rows(whole, random))
        for sources in tables.poorer().values():
            drawn = {key for key in sorted(self._instances) if random.random() < WITHHELD}
            parts += self._rows(self.blocks_under(sources, drawn), random)
        self.rows = Rows(*map(np.concatenate, zip(*parts)))

    def blocks_under(
        self, sources: int, wanted: set[tuple[str, str]]
    ) -> list[tuple[str, Tier, Block]]:
        graph, senses = self._tables.under(sources)
        return list(blocks(graph, self._tables.vectors, senses, wanted))

    def _rows(
        self, found: list[tuple[str, Tier, Block]], random: np.random.Generator
    ) -> Iterator[Rows]:
        words = self._tables.graph.words
        for pos, _, block in found:
            keys = [(words[target], pos) for target in block.targets]
            named = np.array(
                [
                    [self._named[key][words[n]] for n in row]
                    for key, row in zip(keys, block.candidates)
                ]
            )
            instances = np.array([[self._instances[key]] for key in keys])
            chance = np.where((named > 0) | (block.features["promise rank"] < 40), 1, NEGATIVES)
            kept = random.random(named.shape) < chance
            folds = np.broadcast_to([[fold(lemma)] for lemma, _ in keys], named.shape)
            # A lemma with many instances is known better, but it is still one lemma.
            columns = named / instances, np.sqrt(instances) / chance, folds
            yield Rows(
                block.table(self.features)[kept.ravel()], *(column[kept] for column in columns)
            )

    def fit(self, without_fold: int | None = None) -> lightgbm.Booster:
        features, counts, weights, _ = (
            column[self.rows.folds != without_fold] for column in self.rows
        )
        return lightgbm.train(SETTINGS, lightgbm.Dataset(features, counts, weight=weights), ROUNDS)

    def held_out_scores(self, block: Block, boosters: Sequence[lightgbm.Booster]) -> np.ndarray:
        """Each lemma's scores by the model that has not seen it."""
        table = block.table(self.features).reshape(*block.candidates.shape, -1)
        scores = np.empty(block.candidates.shape)
        folds = np.array([fold(self._tables.graph.words[target]) for target in block.targets])
        for number, booster in enumerate(boosters):
            if (mine := folds == number).any():
                predicted = booster.predict(
                    table[mine].reshape(-1, len(self.features)), raw_score=True
                )
                scores[mine] = np.reshape(predicted, (mine.sum(), -1))
        return scores
