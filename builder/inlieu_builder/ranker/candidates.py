"""From scored pairs to what is stored for each lemma."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from inlieu.bundle.arrays import Candidates
from inlieu.bundle.schema import Relation, Subject
from inlieu.methods.stored import listed_support
from inlieu_builder.ranker.graph import Graph
from inlieu_builder.ranker.pairs import Block, Pairs
from inlieu_builder.ranker.vectors import Vectors
from inlieu_builder.stages.inventory import BACKBONE

BLOCK = 256  # lemmas


class Tier(NamedTuple):
    """How many candidates a lemma gets, if it is at least this common in its part of speech."""

    zipf: float
    scored: int
    stored: int
    offered: int


TIERS = (Tier(3.7, 360, 240, 80), Tier(2.9, 150, 70, 36), Tier(-9, 40, 12, 12))
_OWN_LINKS = "synonym", "hypernym word", "hyponym", "similar", "derived"


def blocks(
    graph: Graph, vectors: Vectors, senses: np.ndarray, wanted: set[tuple[str, str]] | None = None
) -> Iterator[tuple[str, Tier, Block]]:
    """Of all lemmas, or of the wanted (lemma, part of speech)s."""
    for pos in "nvar":
        lemmas = graph.lemmas(pos)
        if len(lemmas) < 2:
            continue
        pairs = Pairs(graph, vectors, senses, pos, lemmas)
        left = np.array([wanted is None or (graph.words[n], pos) in wanted for n in lemmas])
        for tier in TIERS:
            rows = np.flatnonzero(left & (graph.commonness(pos)[lemmas] >= tier.zipf))
            left[rows] = False
            for first in range(0, len(rows), BLOCK):
                yield pos, tier, pairs.block(rows[first : first + BLOCK], tier.scored)


class Selector:
    """Keeps a lemma's best candidates, each with the sense and the sources that support it."""

    def __init__(self, graph: Graph, meanings: np.ndarray, senses: np.ndarray) -> None:
        self._graph, self._meanings, self._senses = graph, meanings, senses
        members = graph.members()
        kin = graph.relation(Relation.HYPERNYM, Relation.SIMILAR, Relation.ALSO)
        self._support = (members + 0.4 * (kin @ members).sign() + 0.2 * graph.glosses).tocsr()
        bits = [1 << place for place in range(1, len(graph.inventory.bundle.manifest["sources"]))]
        self._others = {bit: listed for bit in bits if (listed := graph.members(bit)).nnz}

    def select(
        self, pos: str, tier: Tier, block: Block, scores: np.ndarray
    ) -> Iterator[tuple[int, Candidates]]:
        graph, sources = self._graph, self._sources(pos, block)
        for row, target in enumerate(block.targets):
            lemma = graph.words[target]
            order = np.argsort(-scores[row], kind="stable")
            excluded = np.isin(block.candidates[row], graph.inventory.word(lemma).excluded)
            barred = block.barred[row]
            if guard := graph.inventory.guard(lemma, pos):
                unlisted = ~np.isin(block.candidates[row], guard.allowed)
                barred = unlisted if guard.subject == Subject.PEOPLE else barred | unlisted
            withheld = (barred | excluded)[order]
            offered = order[~withheld][: tier.offered]
            rest = order[~np.isin(order, offered)][: tier.stored - len(offered)]
            # The best of the barred are kept too, so that the encoder knows not to propose them.
            tempting = np.setdiff1d(order[withheld][: tier.offered // 8], rest)
            kept = np.concatenate([offered, rest, tempting])
            places = self._places(lemma, pos, block.candidates[row, offered])
            words = block.candidates[row, kept]
            yield target, Candidates(words, scores[row, kept], places, sources[row, offered])

    def _places(self, lemma: str, pos: str, words: np.ndarray) -> np.ndarray:
        """The sense that lists a word, in our thesaurus or else in any source, or whose relatives
        do, or else the one most like it.
        """
        entry = self._graph.inventory.entry(lemma, pos)
        if entry is None or len(entry.senses) == 1:
            return np.zeros(len(words), int)
        senses, priors = list(entry.senses[:256]), np.array(entry.priors[:256])
        likeness = self._senses[senses] @ self._meanings[words].T + 0.05 * np.log(priors)[:, None]
        listed = listed_support(self._graph.inventory, lemma, pos, words.tolist())[:256]
        listed *= priors[:, None]
        guessed = likeness + self._support[senses][:, words].toarray()
        return np.where(listed.any(0), listed.argmax(0), guessed.argmax(0))

    def _sources(self, pos: str, block: Block) -> np.ndarray:
        graph, features = self._graph, block.features
        sources = BACKBONE * (sum(features[name] for name in _OWN_LINKS) > 0)
        sources |= graph.list_sources["related"] * (features["listed"] + features["lists it"] > 0)
        sources |= graph.list_sources["translation"] * (features["translation"] > 0)
        sources |= graph.inventory.thesaurus * (features["listing"] > 0)
        for bit, members in self._others.items():
            listed = (graph.priors[pos][block.targets] @ members).astype(bool).toarray()
            sources |= bit * np.take_along_axis(listed, block.candidates, 1)
        return sources
