"""Candidates for each lemma, and the features of each pair. No feature names a word."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from inlieu.bundle.schema import Label, Relation, Subject
from inlieu_builder.ranker.algebra import shares, unit, whitened
from inlieu_builder.ranker.graph import Graph, Matrix
from inlieu_builder.ranker.vectors import Vectors
from inlieu_builder.stages.inventory import BACKBONE

# How far each link counts in choosing which candidates the model gets to see
SHORTLIST = {
    "synonym": 1.0, "other synonym": 0.8, "similar": 0.5, "hypernym": 0.5, "hyponym": 0.4, "derived": 0.3,
    "gloss": 0.3, "in gloss": 0.3, "two steps": 0.8, "listed": 0.15, "lists it": 0.15, "listed together": 0.4,
    "translation": 0.4, "sibling": 0.2, "drop-in": 1.5, "looser": 1.2, "drop-in for it": 0.6,
    "looser for it": 0.4, "fellow": 0.4, "two listings": 0.6,
}  # fmt: skip


class Block(NamedTuple):
    """Some lemmas of one part of speech, each with the same number of candidates."""

    targets: np.ndarray
    candidates: np.ndarray  # target x candidate -> word number
    features: dict[str, np.ndarray]  # each of that shape
    barred: np.ndarray  # antonyms, slurs, and words for people that no dictionary links

    def table(self, names: list[str]) -> np.ndarray:
        columns = (
            np.broadcast_to(self.features[name], self.candidates.shape).ravel() for name in names
        )
        return np.stack(list(columns), 1, dtype=np.float32)


class Pairs:
    """Pairs within one part of speech. Columns of the matrices here are its lemmas."""

    def __init__(
        self, graph: Graph, vectors: Vectors, senses: np.ndarray, pos: str, lemmas: np.ndarray
    ) -> None:
        self._graph, self._pos, self.lemmas = graph, pos, lemmas
        self._priors = priors = graph.priors[pos][lemmas]
        self._typical = priors.T.tocsr().sqrt()  # how far a word means a sense
        ours = graph.inventory.thesaurus
        self._own, self._fellows, self._other = (
            graph.members(bits)[:, lemmas] for bits in (BACKBONE, ours, ~BACKBONE & ~ours)
        )
        self._drop_ins, self._looser = (
            table[pos][lemmas][:, lemmas] for table in (graph.drop_ins, graph.looser)
        )
        self._drop_in_for, self._looser_for = self._drop_ins.T.tocsr(), self._looser.T.tocsr()
        self._listings = (self._drop_ins + 0.5 * self._looser).tocsr()
        self._either_way = shares((self._listings + self._listings.T).sqrt().tocsr(), 0.5)
        self._given = self._other.T.tocsr()
        self._marked = graph.members(labels=Label.UNSAFE)[:, lemmas]
        self._offensive = graph.members(labels=Label.OFFENSIVE)[:, lemmas]
        self._coarse = graph.members(labels=Label.OFFENSIVE | Label.SLANG)[:, lemmas]
        guards = (graph.inventory.guard(graph.words[number], pos) for number in lemmas)
        self._people = np.array([bool(g and g.subject == Subject.PEOPLE) for g in guards])
        self._up = graph.relation(Relation.HYPERNYM)
        self._down = shares(graph.relation(Relation.HYPONYM), 0.5)
        self._similar = shares(graph.relation(Relation.SIMILAR, Relation.ALSO), 0.3)
        self._cluster = graph.relation(Relation.SIMILAR)
        derived = graph.relation(Relation.DERIVED)
        self._derived = shares((derived + derived.T).sign().tocsr(), 0.5)
        self._opposite = graph.relation(Relation.ANTONYM)
        self._glosses = shares(graph.glosses, 0.5)[:, lemmas]
        self._glossed = self._glosses.T.tocsr()
        near = priors.sqrt() @ (
            self._own + self._other + 0.4 * (self._similar + self._up) @ self._typical
        )
        self._synonyms = shares((near + near.T).tocsr(), 0.7)
        roots = graph.listed.sum(1).astype(bool) * sparse.eye_array(graph.size, dtype="f")
        listed = graph.listed + roots
        self._listed, self._lists = (
            m.tocsr()[lemmas][:, lemmas] for m in (graph.listed, graph.listed.T)
        )
        self._under = shares(listed.T.tocsr()[lemmas], 0.5)  # word x the roots that list it
        self._over = self._under.T.tocsr()
        self._foreign = shares(graph.translations[pos][lemmas], 0.5)
        self._native = self._foreign.T.tocsr()

        places = np.searchsorted(vectors.lemmas(pos), lemmas)
        uses, coordinated = (
            s[pos][places].astype(np.float32) for s in (vectors.uses, vectors.coordinated)
        )
        self._coordinated = unit(coordinated)
        self._blended = vectors.blended[lemmas]
        self._meanings, self._outputs = vectors.meanings[lemmas], unit(vectors.outputs[lemmas])
        self._states, self._uses = unit(uses), whitened(uses)[:, :256].copy()
        self._definitions = unit(priors.sqrt() @ senses - senses.mean(0))
        self._stems = np.array(
            [[ord(c) for c in graph.words[n].ljust(7)[:7]] for n in lemmas], np.int32
        )
        self._properties = dict(self._describe())

    def _describe(self) -> Iterator[tuple[str, np.ndarray]]:
        graph, lemmas = self._graph, self.lemmas
        words = [graph.words[n] for n in lemmas]
        tagged = graph.tagged[self._pos][lemmas]
        yield "zipf", graph.zipfs[lemmas]
        yield "tagged", tagged
        yield "share of its class", graph.share(self._pos)[lemmas]
        yield "senses", np.diff(self._priors.indptr)
        yield "first prior", self._priors.max(1).toarray().ravel()
        yield "words", np.array([word.count(" ") + word.count("-") / 2 for word in words])
        yield "length", np.array(list(map(len, words)))
        yield "inflected", np.array([word.endswith(("ed", "ing")) for word in words])
        yield "marked", np.asarray(self._priors.multiply(self._marked.T).sum(1))
        yield "thesaurus entries", np.diff(self._under.indptr)
        yield "translations", np.diff(self._foreign.indptr)
        yield "other senses", np.diff(self._given.indptr)
        yield "with drop-ins", graph.with_drop_ins[self._pos][lemmas]
        yield "listings", self._listings.sum(0)
        yield "centrality", self._synonyms.sum(0)
        yield "use in glosses", np.diff(self._glossed.indptr) / max(1, self._glossed.nnz) * 1e5

    def _links(self, rows: np.ndarray) -> Iterator[tuple[str, Matrix]]:
        senses, typical = self._priors[rows], self._typical
        broader, similar = senses @ self._up, senses @ self._similar
        yield "synonym", senses @ self._own
        yield "drop-in", self._drop_ins[rows]
        yield "looser", self._looser[rows]
        yield "listing", self._listings[rows]
        yield "drop-in for it", self._drop_in_for[rows]
        yield "looser for it", self._looser_for[rows]
        yield "fellow", senses @ self._fellows
        yield "listing's listing", self._listings[rows] @ self._listings
        yield "two listings", self._either_way[rows] @ self._either_way
        yield "other synonym", senses @ self._other
        yield "marked synonym", senses @ self._marked
        yield "shared senses", senses.sign() @ self._own + senses.sign() @ self._other
        yield "mutual synonym", senses @ typical
        yield "synonym of it", self._given[rows] @ typical
        yield "hypernym", broader @ typical
        yield "hypernym word", broader @ self._own
        yield "two up", broader @ self._up @ typical
        yield "hyponym", senses @ self._down @ typical
        yield "sibling", broader @ self._down @ typical
        yield "similar", similar @ typical
        yield "similar twice", similar @ self._similar @ typical
        derived = senses @ self._derived
        yield "derived", (derived + derived @ self._similar) @ self._derived @ typical
        yield "gloss", senses @ self._glosses
        yield "in gloss", self._glossed[rows] @ typical
        yield "two steps", self._synonyms[rows] @ self._synonyms
        yield "listed", self._listed[rows]
        yield "lists it", self._lists[rows]
        yield "listed together", self._under[rows] @ self._over
        yield "translation", self._foreign[rows] @ self._native
        # An adjective is opposed through the head of its cluster, an adverb through its adjective.
        start = derived if self._pos == "r" else senses
        opposite = (start + start @ self._cluster) @ self._opposite
        opposite = opposite + opposite @ self._cluster
        opposite = (
            opposite @ self._derived + senses @ self._opposite if self._pos == "r" else opposite
        )
        yield "opposite", opposite @ typical
        narrower = senses + senses @ self._down
        slurs = (narrower + narrower @ self._down) @ self._coarse
        yield "slur", slurs + self._glossed[rows] @ self._offensive if self._pos in "na" else slurs

    def block(self, rows: np.ndarray, count: int) -> Block:
        """`rows` are places among the lemmas."""
        links = dict(self._links(rows))
        cosines = {
            "meaning": self._meanings[rows] @ self._meanings.T,
            "use": self._uses[rows] @ self._uses.T,
            "definition": self._definitions[rows] @ self._definitions.T,
        }
        commonness = np.minimum(self._properties["zipf"], 5) * np.float32(0.12)
        promise = sum(cosines.values()) * np.float32(0.5) + commonness
        for name, weight in SHORTLIST.items():
            promise[_cells(links[name])] += weight * np.minimum(links[name].data, 1) ** 0.4
        promise[np.arange(len(rows)), rows] = -9
        count = min(count, len(self.lemmas) - 1)
        chosen = np.argpartition(promise, -count - 1, 1)[:, len(self.lemmas) - count :]

        def pick(dense: np.ndarray) -> np.ndarray:
            return np.take_along_axis(dense, chosen, 1)

        def products(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
            return np.stack(
                [theirs.take(columns, 0) @ ours[row] for row, columns in zip(rows, chosen)]
            )

        features = {name: pick(dense) for name, dense in (cosines | {"promise": promise}).items()}
        features["output"] = products(self._outputs, self._outputs)
        features["predicted"] = products(self._states, self._outputs)
        features["predicts it"] = products(self._outputs, self._states)
        features["coordinated"] = products(self._coordinated, self._outputs)
        features["coordinates it"] = products(self._outputs, self._coordinated)
        features["in definition"] = products(self._definitions, self._blended)
        for name in "meaning", "use", "definition", "promise", "predicted", "coordinated":
            features[f"{name} rank"] = (-features[name]).argsort(1).argsort(1)
        promise[:] = 0  # from here on, a scratch sheet on which to look cells up
        for name, link in links.items():
            promise[cells := _cells(link)] = link.data
            features[name] = pick(promise)
            promise[cells] = 0
        for name in "two steps", "listed together", "mutual synonym", "listing", "two listings":
            strongest = features[name].max(1, keepdims=True, initial=0)
            features[f"{name} share"] = features[name] / (strongest + 1e-9)
        for name, values in self._properties.items():
            features[f"its {name}"], features[f"our {name}"] = values[chosen], values[rows, None]
        features["zipf gain"] = features["its zipf"] - features["our zipf"]
        features["common stem"] = (self._stems[chosen] == self._stems[rows, None]).cumprod(2).sum(2)
        features["class"] = np.array("nvar".index(self._pos))
        alike = features["synonym"] + features["other synonym"] + features["similar"]
        alike += features["listing"]
        slur = (features["slur"] > 0) & (features["synonym"] + features["listing"] == 0)
        # Vectors put "autistic" near "stupid".
        barred = (features["opposite"] > alike) | slur | (self._people[chosen] & (alike == 0))
        return Block(self.lemmas[rows], self.lemmas[chosen], features, barred)


def _cells(link: Matrix) -> tuple[np.ndarray, np.ndarray]:
    return np.repeat(np.arange(link.shape[0]), np.diff(link.indptr)), link.indices
