"""Static tables distilled from two encoders, each run on short frames of our own.

MiniLM gives a word's meaning. DistilBERT gives what can stand in a slot: masked in "they _ the
letter", its state times a word's output embedding is that word's log-odds there. Both sides are
stored, in the few dimensions that keep most of those products.
"""

import re
from collections.abc import Callable
from functools import cached_property

import numpy as np

from inlieu.text.morphology import POS_OF_TAG, SUFFIXES, Morphology
from inlieu.text.roles import ROLES
from inlieu_builder.frequency import zipf
from inlieu_builder.models.bert import DISTILBERT, MINILM, Checkpoint
from inlieu_builder.models.states import Framed, states
from inlieu_builder.ranker.algebra import principal_axes, ridge, unit, whitened
from inlieu_builder.ranker.graph import Graph

BLENDED = 192  # dimensions, at build time; a bundle keeps the first of them
FRAMES = {"n": ("the", "."), "v": ("to", "it ."), "a": ("it is", "."), "r": ("he did it", ".")}
# Which share of the numbered words get a vector for each role that they can fill
NEIGHBOURS = {"n": 0.09, "v": 0.035, "a": 0.035, "r": 0.006}


def _leading(rows: np.ndarray) -> np.ndarray:
    return rows @ principal_axes(rows)[1][:, :256]


class Vectors:
    def __init__(self, graph: Graph, morphology: Morphology) -> None:
        self._graph, self._morphology = graph, morphology
        self._masked = Checkpoint(DISTILBERT)
        self.lemmas = graph.lemmas

    @cached_property
    def meanings(self) -> np.ndarray:
        """Word x dimension, the most telling dimension first."""
        return whitened(
            states(Checkpoint(MINILM), [("", w, "") for w in self._graph.words], "words")
        )

    @cached_property
    def outputs(self) -> np.ndarray:
        """A word's output embedding: that of its forms, or if none is one piece, a guess from its meaning."""
        graph, pieces = self._graph, self._masked.network.pieces
        embeddings = self._masked.embeddings
        result = np.zeros((graph.size, embeddings.shape[1]), np.float32)
        known = np.zeros(graph.size, bool)
        for number, word in enumerate(graph.words):
            tags = (
                t for t in SUFFIXES if graph.tagged[POS_OF_TAG[t]][number] and t[:2] in ("NN", "VB")
            )
            forms = dict.fromkeys([word, *(self._morphology.inflect(word, tag) for tag in tags)])
            if whole := [form for form in forms if len(pieces(form)) == 1]:
                weights = [10 ** (zipf(form) / 2) for form in whole]
                result[number] = np.average(
                    embeddings[[pieces(form)[0] for form in whole]], 0, weights
                )
                known[number] = True
        result[known] -= result[known].mean(0)
        result[~known] = self.meanings[~known] @ ridge(self.meanings[known], result[known])
        return result

    @cached_property
    def uses(self) -> dict[str, np.ndarray]:
        """For each part of speech, lemma x dimension: its state in a neutral frame."""
        return self._of_lemmas("lemmas", -9, lambda word, before, after: (before, word, after))

    @cached_property
    def coordinated(self) -> dict[str, np.ndarray]:
        """And what follows it and "and": antonyms and siblings, which are similar but no substitutes."""

        def frame(word: str, before: str, _: str) -> Framed:
            before = "" if " " in before else before
            return f"{before} {word} and {before}", None, "."

        return self._of_lemmas("coordinated", 3.0, frame)

    def _of_lemmas(
        self, step: str, least: float, frame: Callable[[str, str, str], Framed]
    ) -> dict[str, np.ndarray]:
        """Centred states, for lemmas that are at least so common; zeros for the rest."""
        graph, result = self._graph, {}
        chosen = {pos: graph.commonness(pos)[self.lemmas(pos)] >= least for pos in FRAMES}
        texts = [
            frame(graph.words[n], *FRAMES[pos])
            for pos in FRAMES
            for n in self.lemmas(pos)[chosen[pos]]
        ]
        rows = states(self._masked, texts, step)
        for pos, mask in chosen.items():
            own, rows = np.split(rows, [mask.sum()])
            result[pos] = np.zeros((len(mask), rows.shape[1]), np.float16)
            result[pos][mask] = own - own.sum(0) / max(1, len(own))
        return result

    @cached_property
    def blended(self) -> np.ndarray:
        """The vectors that are stored: a word's meaning, its use, and what its glosses say."""
        graph = self._graph
        meanings = unit(self.meanings[:, :BLENDED])
        senses = graph.sense_vectors(meanings)
        uses, definitions = np.zeros_like(self.outputs), np.zeros_like(meanings)
        for pos, own in self.uses.items():
            share = graph.share(pos)[:, None]
            uses[self.lemmas(pos)] += unit(own.astype(np.float32)) * share[self.lemmas(pos)]
            definitions += graph.priors[pos] @ senses * share
        views = self.meanings, *(unit(_leading(view)) for view in (uses, definitions, self.outputs))
        joined = np.hstack(
            [view * np.float32(weight) for view, weight in zip(views, (1, 0.8, 0.8, 0.5))]
        )
        return unit(whitened(joined, 0.2)[:, :BLENDED])

    def slots(self, dimensions: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Role x word -> row, 0 for none; those rows; and the words' side of the product."""
        graph = self._graph
        fillers = {
            pos: self._commonest(pos, round(share * graph.size))
            for pos, share in NEIGHBOURS.items()
        }
        texts = [
            self._framed(role.example, graph.words[n])
            for role in ROLES.values()
            for n in fillers[role.neighbour]
        ]
        rows = np.vstack([np.zeros_like(self.outputs[:1]), states(self._masked, texts, "slots")])
        self._masked = Checkpoint(DISTILBERT)  # its last use: a fresh one holds no weights
        index = np.zeros(
            (len(ROLES), max(max(numbers, default=0) for numbers in fillers.values()) + 1),
            np.uint16,
        )
        start = 1
        for place, role in enumerate(ROLES.values()):
            if count := len(numbers := fillers[role.neighbour]):
                index[place, numbers] = np.arange(start, start + count)
                # Less the role's mean, a product is how much likelier this very neighbour makes a word.
                rows[start : start + count] -= rows[start : start + count].mean(0)
                start += count
        # The best low-rank fit of all products, for the common words that matter most
        variances, axes = principal_axes(self.outputs[: graph.size // 4])
        root = axes * np.sqrt(variances + variances.mean() / 100)
        strengths, kept = principal_axes(rows @ root)
        balance = (strengths[:dimensions] + strengths.mean() / 100) ** 0.25
        into_slots = root @ kept[:, :dimensions] / balance
        into_words = np.linalg.inv(root).T @ kept[:, :dimensions] * balance
        return index, rows @ into_slots, self.outputs @ into_words

    def _commonest(self, pos: str, count: int) -> np.ndarray:
        graph, lemmas = self._graph, self.lemmas(pos)
        use = graph.commonness(pos)[lemmas] - [9 * (" " in graph.words[n]) for n in lemmas]
        return lemmas[np.argsort(-use, kind="stable")[:count]]

    def _framed(self, example: str, lemma: str) -> Framed:
        before, after = (
            re.sub(r"\{(\w+)\}", lambda tag: self._morphology.inflect(lemma, tag[1]) or lemma, side)
            for side in example.split("_")
        )
        return before, None, after
