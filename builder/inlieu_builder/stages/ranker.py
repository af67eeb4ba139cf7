"""The ranker's sections."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import lightgbm
import msgpack
import numpy as np

from inlieu.bundle.arrays import Candidates, pack_array, pack_quantised
from inlieu.bundle.container import Sections
from inlieu.bundle.inventory import ALL_SOURCES
from inlieu.bundle.tables import Records
from inlieu.lexicon import Lexicon
from inlieu_builder.ranker.algebra import unit
from inlieu_builder.ranker.bigrams import bigram_sections
from inlieu_builder.ranker.candidates import Selector, blocks
from inlieu_builder.ranker.graph import Graph
from inlieu_builder.ranker.tagged import (
    collocation_sections,
    example_uses,
    tagged_uses,
    with_contexts,
)
from inlieu_builder.ranker.vectors import Vectors
from inlieu_builder.recipe import RankerSizes
from inlieu_builder.sources.streams import progress
from inlieu_builder.stages.gather import Gathered
from inlieu_builder.stages.inventory import BACKBONE, Key
from inlieu_builder.weights import load_weights


class Tables:
    """What the ranker needs that nothing is trained for. Building and training share it."""

    def __init__(self, dictionary: Lexicon, gathered: Gathered, sizes: RankerSizes) -> None:
        self.dictionary, self.sizes = dictionary, sizes
        self.lists, self.tagged = gathered.lists, gathered.tagged
        self.graph = Graph(
            dictionary.inventory,
            self.lists,
            min(sizes.words, dictionary.bundle.manifest["counts"]["words"]),
        )
        self.vectors = Vectors(self.graph, dictionary.morphology)

    @property
    def meanings(self) -> np.ndarray:
        return self.vectors.blended

    @cached_property
    def senses(self) -> np.ndarray:
        return self.graph.sense_vectors(self.meanings)

    def under(self, sources: int) -> tuple[Graph, np.ndarray]:
        """The graph and the sense vectors that some of the sources would give."""
        if sources == ALL_SOURCES:
            return self.graph, self.senses
        graph = Graph(self.graph.inventory, self.lists, self.graph.size, sources)
        return graph, graph.sense_vectors(self.meanings)

    def poorer(self) -> dict[str, int]:
        """The backbone alone, what needs no source folder, and all less each source of candidates."""
        listed = self.dictionary.bundle.manifest["sources"]
        others = {
            f"without {source['name']}": ~(1 << place)
            for place, source in enumerate(listed)
            if place and {"senses", "word lists"} & set(source["counts"])
        }
        backbone, ours = listed[0]["name"], self.graph.inventory.thesaurus
        alone = {f"{backbone} alone": BACKBONE, f"{backbone} and inlieu": BACKBONE | ours}
        return alone | others if others else {}

    def sections(self) -> Sections:
        sizes, graph = self.sizes, self.graph
        rows, slots, fits = self.vectors.slots(sizes.fit_dimensions)
        return {
            **self.sense_sections(),
            **pack_quantised("vectors.words", unit(self.meanings[:, : sizes.dimensions])),
            **pack_quantised("vectors.fits", fits),
            **pack_quantised("slots.vectors", slots),
            **pack_array("slots.rows", rows),
            **bigram_sections(graph, self.dictionary.morphology, sizes.bigrams),
        }

    def sense_sections(self, without_documents: frozenset[int] = frozenset()) -> Sections:
        sizes, graph = self.sizes, self.graph
        # Senses are numbered by their commonest word, so these are all those of the commonest words.
        last = max(
            priors[: sizes.words_with_senses].indices.max(initial=0)
            for priors in graph.priors.values()
        )
        kept = [sentence for sentence in self.tagged if sentence.document not in without_documents]
        # Our own examples were written to show each sense's usual company.
        examples = example_uses(self.dictionary, last + 1, graph.inventory.thesaurus)
        uses = [*tagged_uses(self.dictionary, kept), *examples]
        vectors = with_contexts(graph, self.meanings, self.senses, uses)[
            : last + 1, : sizes.dimensions
        ]
        return pack_quantised("vectors.senses", unit(vectors)) | collocation_sections(graph, uses)


def candidate_sections(stored: Iterable[tuple[str, int, Candidates]]) -> Sections:
    records: dict[int, dict[str, tuple[bytes, ...]]] = defaultdict(dict)
    for pos, target, candidates in stored:
        records[target][pos] = candidates.pack()
    return {"ranker.candidates": Records.pack(map(records.get, range(max(records, default=0) + 1)))}


def scored_candidates(
    tables: Tables, wanted: set[Key] | None = None, sources: int = ALL_SOURCES
) -> Sections:
    """Of all lemmas from all sources, or for an experiment, of some from some."""
    model = load_weights("pairs")
    booster = lightgbm.Booster(model_str=model["trees"])
    graph, senses = tables.under(sources)
    selector = Selector(graph, tables.meanings, senses)
    stored = (
        (pos, *selected)
        for pos, tier, block in blocks(graph, tables.vectors, senses, wanted)
        for scores in [np.asarray(booster.predict(block.table(model["features"]), raw_score=True))]
        for selected in selector.select(pos, tier, block, scores.reshape(block.candidates.shape))
    )
    total = len(wanted) if wanted else sum(len(graph.lemmas(pos)) for pos in "nvar")
    return candidate_sections(progress(stored, "Scoring candidates", total))


def ranker_sections(tables: Tables) -> Sections:
    weights = msgpack.packb(load_weights("ranker"))
    return tables.sections() | scored_candidates(tables) | {"ranker.weights": weights}
