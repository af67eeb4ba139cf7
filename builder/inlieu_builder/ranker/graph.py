"""The dictionary as sparse matrices, so that features come for millions of pairs at once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from scipy import sparse

from inlieu.bundle.inventory import ALL_SOURCES, Inventory
from inlieu.bundle.schema import PRIOR_SCALE, Label, Relation
from inlieu.methods.soft_lesk import rarity
from inlieu.text.tokens import normalise
from inlieu_builder.ranker.algebra import matrix, shares, unit
from inlieu_builder.records import WordList
from inlieu_builder.stages.inventory import BACKBONE

LATER = 0.8  # of each word in one of our thesaurus's lists, beside the word before it

Matrix: TypeAlias = sparse.csr_array


class Graph:
    """Over all senses, and the `size` commonest words. A mask of sources gives a poorer dictionary."""

    def __init__(
        self,
        inventory: Inventory,
        lists: Iterable[tuple[int, WordList]],
        size: int,
        sources: int = ALL_SOURCES,
    ) -> None:
        self.inventory, self.size = inventory, size
        self.words = [inventory.index.string(number) for number in range(size)]
        self.zipfs = np.frombuffer(inventory.zipfs, np.uint8)[:size] / np.float32(20)
        self.count = inventory.bundle.manifest["counts"]["senses"]
        self._read_entries(sources)
        self._read_senses(sources)
        self._read_listings(sources)
        self._read_lists([pair for pair in lists if pair[0] & sources])

    def _read_entries(self, sources: int) -> None:
        self.tagged = {pos: np.zeros(self.size, np.float32) for pos in "nvar"}
        cells: dict[str, list[tuple[int, int, int]]] = {pos: [] for pos in "nvar"}
        for number, word in enumerate(self.words):
            for pos, *_ in self.inventory.word(word).entries:
                if entry := self.inventory.entry(word, pos, sources):
                    self.tagged[pos][number] = entry.tagged
                    cells[pos] += [(number, *pair) for pair in zip(entry.senses, entry.priors)]
        self.priors: dict[str, Matrix] = {}  # word x sense
        for pos, listed in cells.items():
            words, senses, priors = np.array(listed).reshape(-1, 3).T
            self.priors[pos] = shares(matrix(words, senses, (self.size, self.count), priors))

    def _read_senses(self, sources: int) -> None:
        members, related = [], []
        mentions: list[int] = []
        for sense in range(self.count):
            for source, labels, signature, words in self.inventory.parts(sense, sources):
                members += [(sense, word, source, labels) for word in words if word < self.size]
                for word in signature:
                    mentions += sense, word
            related += [(sense, other, kind) for kind, other in self.inventory.relations(sense)]
        self._members = np.array(members).reshape(-1, 4).T
        cells = np.array(mentions, np.int32).reshape(-1, 2)
        cells = cells[cells[:, 1] < self.size]
        self.glosses = matrix(cells[:, 0], cells[:, 1], (self.count, self.size))
        self._related = np.array(related, np.int32).reshape(-1, 3).T

    def _read_listings(self, sources: int) -> None:
        """Word x word, by part of speech. A link is as strong as its sense is likely, and as its
        word is early in its list.
        """
        self.drop_ins: dict[str, Matrix] = {}
        self.looser: dict[str, Matrix] = {}
        self.with_drop_ins: dict[str, np.ndarray] = {}  # the share of a word's use; -1 if unlisted
        for pos in "nvar":
            cells: tuple[list[tuple[int, int, float]], ...] = [], []
            served = self.with_drop_ins[pos] = np.full(self.size, -1, np.float32)
            for number in self.lemmas(pos).tolist():
                word = self.words[number]
                if listings := self.inventory.listings(word, pos, sources):
                    priors = entry.priors if (entry := self.inventory.entry(word, pos)) else ()
                    served[number] = sum(priors[at] for at, own, _ in listings if own) / PRIOR_SCALE
                for place, *lists in listings:
                    for found, others in zip(cells, lists):
                        found += [
                            (number, other, priors[place] / PRIOR_SCALE * LATER**rank)
                            for rank, other in enumerate(others)
                            if other < self.size
                        ]
            for table, found in zip((self.drop_ins, self.looser), cells):
                rows, columns, strengths = np.array(found).reshape(-1, 3).T
                table[pos] = matrix(rows, columns, (self.size, self.size), strengths)

    def _read_lists(self, lists: list[tuple[int, WordList]]) -> None:
        numbers = {word: number for number, word in enumerate(self.words)}
        foreign: dict[str, int] = {}
        cells: dict[str, list[int]] = defaultdict(list)
        self.list_sources: dict[str, int] = defaultdict(int)
        for source, (lemma, pos, kind, words) in lists:
            if (number := numbers.get(normalise(lemma))) is not None:
                self.list_sources[kind] |= source
                for word in words:
                    if kind == "translation":
                        cells[pos] += number, foreign.setdefault(word, len(foreign))
                    elif kind == "related" and word in numbers:
                        cells[kind] += number, numbers[word]

        def links(name: str, width: int) -> Matrix:
            return matrix(cells[name][::2], cells[name][1::2], (self.size, width))

        self.listed = links("related", self.size)  # a thesaurus's root x its words
        self.translations = {pos: links(pos, len(foreign) + 1) for pos in "nvar"}

    def members(self, sources: int = ALL_SOURCES, labels: int = 0) -> Matrix:
        """Sense x word: those with one of `labels`, or if that is 0, those that are safe."""
        senses, words, source, label = self._members
        kept = (source & sources != 0) & (
            label & labels != 0 if labels else label & Label.UNSAFE == 0
        )
        return matrix(senses[kept], words[kept], (self.count, self.size))

    def relation(self, *kinds: int) -> Matrix:
        senses, others, kind = self._related
        kept = np.isin(kind, kinds)
        return matrix(senses[kept], others[kept], (self.count, self.count))

    def lemmas(self, pos: str) -> np.ndarray:
        return np.flatnonzero(np.diff(self.priors[pos].indptr))

    def share(self, pos: str) -> np.ndarray:
        """Of each word's uses, roughly how many are in this part of speech."""
        return (self.tagged[pos] + 0.1) / (np.sum(list(self.tagged.values()), 0) + 0.4)

    def commonness(self, pos: str) -> np.ndarray:
        return self.zipfs + np.log10(self.share(pos))

    def sense_vectors(self, vectors: np.ndarray) -> np.ndarray:
        """Of unit length: from a sense's gloss and words, and a little of its relatives'."""
        weighted = vectors * rarity(self.zipfs)[:, None]
        words = self.members(BACKBONE, Label.UNSAFE) + self.members()
        own = unit(unit(self.glosses @ weighted) + 0.6 * unit(words @ weighted))
        kin = self.relation(*set(range(Relation.OTHER + 1)) - {Relation.ANTONYM})
        return unit(own + 0.6 * unit(kin @ own))
