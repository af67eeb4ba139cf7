"""The optional sections of the `encoder` method."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import msgpack
import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array, pack_array
from inlieu.bundle.container import Sections
from inlieu.bundle.tables import Records
from inlieu.lexicon import Lexicon
from inlieu.methods.encoder import CENTRE_STEP
from inlieu.text.grammar import FUNCTION_WORDS
from inlieu_builder.cache import cached_array
from inlieu_builder.models.bert import DISTILBERT, Checkpoint
from inlieu_builder.models.states import VERSION
from inlieu_builder.ranker.algebra import principal_axes, ridge
from inlieu_builder.ranker.tagged import Use, example_uses, tagged_uses
from inlieu_builder.records import TaggedSentence
from inlieu_builder.sources.streams import progress
from inlieu_builder.weights import load_weights

DIMENSIONS = 160  # of a sense's centre
USES_NEEDED = 1.5  # with this many, a sense's own uses count as much as what its gloss predicts
MOST_USES = 60  # of one sense; more would only take time
CHUNK = 4000  # sentences


class EncoderTables:
    def __init__(self, lexicon: Lexicon, tagged: Sequence[TaggedSentence]) -> None:
        self._lexicon, self._inventory = lexicon, lexicon.inventory
        self._checkpoint = Checkpoint(DISTILBERT)
        self._glosses = Array.read(lexicon.bundle, "vectors.senses")
        self._size = len(Array.read(lexicon.bundle, "vectors.words").values)
        self.tagged = list(tagged_uses(lexicon, tagged))

    def sections(self) -> Sections:
        checkpoint, inventory = self._checkpoint, self._inventory
        network, words = checkpoint.network, list(map(inventory.index.string, range(self._size)))
        pieces = np.zeros(MAX_WORDS, np.uint16)
        pieces[: len(words)] = [
            found[0] if len(found := network.pieces(word)) == 1 else 0 for word in words
        ]
        whole = np.flatnonzero(pieces)
        tables = (Array.read(self._lexicon.bundle, f"vectors.{name}") for name in ("words", "fits"))
        stored = np.hstack([table.rows(whole) for table in tables])
        return {
            **checkpoint.sections(),
            **pack_array("encoder.pieces", pieces),
            **pack_array("encoder.biases", checkpoint.weights["head.bias"]),
            **pack_array(
                "encoder.guess", ridge(stored, network.embedded(pieces[whole]) - network.centre)
            ),
            **pack_array("encoder.classes", np.array(list(map(self._classes, words)), np.uint8)),
            **self.sense_sections(),
        }

    def _classes(self, word: str) -> int:
        """A bit for each part of speech in which the encoder may propose the word."""
        entries = () if word in FUNCTION_WORDS else self._inventory.word(word).entries
        return sum(1 << "nvar".index(entry.pos) for entry in entries if entry.tagged > 2)

    @cached_property
    def _encoded(self) -> tuple[list[Use], np.ndarray]:
        by_sense = defaultdict(list)
        for use in (*example_uses(self._lexicon, len(self._glosses.values)), *self.tagged):
            entry = self._inventory.entry(*use.target[:2])
            if entry and max(entry.senses) < len(self._glosses.values):
                by_sense[use.target.lemma, use.sense].append(use)
        uses = [use for found in by_sense.values() for use in found[:: len(found) // MOST_USES + 1]]
        rows = defaultdict(list)
        for row, use in enumerate(uses):
            rows[tuple(use.target.context.sentence.forms)].append(
                (row, use.target.first, use.target.last + 1)
            )

        def compute() -> np.ndarray:
            result = np.empty((len(uses), self._checkpoint.embeddings.shape[1]), np.float16)
            sentences = sorted(rows, key=len)
            for first in progress(range(0, len(sentences), CHUNK), "Encoding tagged text"):
                chunk = sentences[first : first + CHUNK]
                for forms, states in zip(chunk, self._checkpoint.network.token_states(chunk)):
                    for row, start, end in rows[forms]:
                        result[row] = states[start:end].mean(0)
            return result

        return uses, cached_array(
            "tagged", (VERSION, self._checkpoint.model, list(rows.items())), compute
        )

    def sense_sections(self, without_documents: frozenset[int] = frozenset()) -> Sections:
        """Each sense's centre: its gloss's prediction, moved to its word's uses, then to its own."""
        everything, states = self._encoded
        kept = [row for row, use in enumerate(everything) if use.document not in without_documents]
        uses, points = [everything[row] for row in kept], states[kept].astype(np.float32)
        by_entry = defaultdict(list)
        for row, use in enumerate(uses):
            by_entry[use.target[:2]].append(row)
        # Only how one word's uses differ matters, so the space is made for that.
        mean, within = points.sum(0) / max(1, len(points)), points.copy()
        glosses = self._glosses.rows([use.sense for use in uses])
        gloss_within = glosses.copy()
        for rows in by_entry.values():
            within[rows] -= within[rows].mean(0)
            gloss_within[rows] -= gloss_within[rows].mean(0)
        variances, axes = principal_axes(within)
        project = axes[:, :DIMENSIONS] / np.sqrt(variances[:DIMENSIONS] + variances.mean())
        from_gloss = ridge(gloss_within, within @ project)
        points = (points - mean) @ project - glosses @ from_gloss
        records: dict[int | None, dict[str, bytes]] = defaultdict(dict)
        for (lemma, pos), rows in by_entry.items():
            senses = entry.senses if (entry := self._inventory.entry(lemma, pos)) else ()
            own = np.eye(len(senses), dtype=np.float32)[:, [uses[row].place for row in rows]]
            shift = points[rows].mean(0)
            centres = self._glosses.rows(senses) @ from_gloss + shift
            centres += own @ (points[rows] - shift) / (own.sum(1, keepdims=True) + USES_NEEDED)
            steps = np.clip((centres / CENTRE_STEP).round(), -127, 127)
            records[self._inventory.number(lemma)][pos] = steps.astype(np.int8).tobytes()
        return {
            **pack_array("encoder.project", np.vstack([-mean @ project, project])),
            **pack_array("encoder.from_gloss", from_gloss),
            "encoder.senses": Records.pack(map(records.get, range(self._size))),
        }


def encoder_sections(lexicon: Lexicon, tagged: Sequence[TaggedSentence]) -> Sections:
    return EncoderTables(lexicon, tagged).sections() | {
        "encoder.weights": msgpack.packb(load_weights("encoder"))
    }
