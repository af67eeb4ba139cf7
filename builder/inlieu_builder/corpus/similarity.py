"""Similarity between WordNet's senses: extended gloss overlap, and Jiang and Conrath's."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from inlieu.archives import members
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Relation
from inlieu.methods.soft_lesk import rarity
from inlieu_builder.corpus.thesaurus import Thesaurus
from inlieu_builder.packaged import wordnet_archive
from inlieu_builder.ranker.algebra import matrix, shares
from inlieu_builder.ranker.graph import Graph, Matrix
from inlieu_builder.sources.streams import parse_lines, read_lines
from inlieu_builder.sources.wndb import Database
from inlieu_builder.stages.inventory import BACKBONE

# Of some senses with some others, as a matrix
Similarity = Callable[[Sequence[int], Sequence[int]], np.ndarray]


def lesk(graph: Graph) -> Similarity:
    """The overlap of two senses' glosses, each widened by its relatives' (Banerjee and Pedersen).

    They count phrases up; our glosses are sets of lemmas, so rare lemmas count up instead, and a
    long gloss is scaled down.
    """
    own = (graph.glosses + graph.members(BACKBONE)).sign()
    kin = graph.relation(*set(range(Relation.OTHER + 1)) - {Relation.ANTONYM, Relation.HYPONYM})
    kin = kin + shares(graph.relation(Relation.HYPONYM), 0.5)
    wide = (own + kin @ own) * rarity(graph.zipfs - 0.5)
    wide = shares(wide.tocsr().power(2)).sqrt()
    return lambda ours, theirs: (wide[theirs] @ wide[ours].T).toarray().T


def ancestors(graph: Graph) -> Matrix:
    """Sense x sense: itself and all that it is a kind of."""
    up = graph.relation(Relation.HYPERNYM)
    closure = matrix(range(graph.count), range(graph.count), up.shape)
    while (wider := (closure + closure @ up).sign()).nnz > closure.nnz:
        closure = wider
    return closure


def jcn(above: Matrix, counts: np.ndarray) -> Similarity:
    """1 / (IC(a) + IC(b) - 2 IC(their most informative common ancestor)), where IC = -log p."""
    content = -np.log(np.maximum(counts, 1e-9) / counts.max())

    def similarity(ours: Sequence[int], theirs: Sequence[int]) -> np.ndarray:
        common = np.unique(above[ours].indices)
        a, b = (above[senses][:, common].toarray() for senses in (ours, theirs))
        subsumer = (a[:, None] * b[None] * content[common]).max(2)
        distance = content[list(ours), None] + content[list(theirs)] - 2 * subsumer
        # One sense is at distance 0 from itself, and a sense never counted is like no other.
        counted = np.outer(counts[list(ours)] > 0, counts[list(theirs)] > 0)
        return counted / np.maximum(distance, 0.01)

    return similarity


def corpus_counts(inventory: Inventory, above: Matrix, thesaurus: Thesaurus) -> np.ndarray:
    """Resnik's counts: a word's occurrences shared among its senses, and passed up to their ancestors."""
    counts = np.full(above.shape[0], 0.1)
    for (word, pos), row in thesaurus.items():
        if entry := inventory.entry(word, pos, BACKBONE):
            counts[list(entry.senses)] += row.occurrences / len(entry.senses)
    return counts @ above


def file_counts(inventory: Inventory, path: Path | None) -> np.ndarray:
    """From a file of WordNet::Similarity, such as ic-brown.dat; with no path, that of the BNC."""
    wordnet = Database(wordnet_archive())

    def parse(line: bytes) -> Iterator[tuple[str, float]]:
        if not line.startswith(b"wnver"):
            name, count = line.decode().split()[:2]
            yield wordnet.id(f"{int(name[:-1]):08}-{name[-1]}"), float(count)

    kind = "information content for WordNet 3.0"
    by_id = dict(
        read_lines(path, kind, parse)
        if path
        else parse_lines("ic-bnc.dat", io.BytesIO(_bnc()), kind, parse)
    )
    senses = range(inventory.bundle.manifest["counts"]["senses"])
    return np.array([by_id.get(inventory.text(sense).id, 0.0) for sense in senses])


@cache
def _bnc() -> bytes:
    return next(members(wordnet_archive(), lambda member: member.name == "ic-bnc.dat"))[1]
