"""What sense-tagged text teaches of each sense: its collocations, and the topics that it occurs in."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from inlieu.bundle.container import Sections
from inlieu.bundle.inventory import ALL_SOURCES
from inlieu.bundle.tables import Records
from inlieu.lexicon import Lexicon
from inlieu.methods.sense_model import collocations
from inlieu.methods.soft_lesk import rarity
from inlieu.text.morphology import BASE_TAGS, POS_OF_TAG
from inlieu.text.roles import neighbours
from inlieu.text.sentence import Context, Occurrence
from inlieu_builder.ranker.algebra import matrix, unit
from inlieu_builder.ranker.graph import Graph
from inlieu_builder.records import TaggedSentence

CONTEXT_WEIGHT = 0.5  # of a sense's contexts beside its gloss, once it has many
CONTEXTS_NEEDED = 5  # with this many they get half of that weight


class Use(NamedTuple):
    document: int
    target: Occurrence
    sense: int
    place: int  # among its entry's senses


def tagged_uses(
    lexicon: Lexicon, sentences: Sequence[TaggedSentence], window: int = 1
) -> Iterator[Use]:
    """Uses of words with several senses, analysed as users' text is. Unknown keys are passed over."""
    inventory = lexicon.inventory

    @cache
    def places(lemma: str, pos: str) -> dict[str, tuple[int, int]]:
        senses = entry.senses if (entry := inventory.entry(lemma, pos)) else ()
        found = {
            key: (s, place)
            for place, s in enumerate(senses[:256])
            for key in inventory.text(s).keys
        }
        return found if len(senses) > 1 else {}

    for document, group in groupby(sentences, lambda sentence: sentence.document):
        given = list(group)
        analysed = [lexicon.analyser.tagged(sentence.forms) for sentence in given]
        for index, sentence in enumerate(given):
            context = Context.at(analysed, index, window)
            for first, last, lemma, pos, key in sentence.senses:
                if found := places(lemma, pos).get(key):
                    tag = context.sentence.tags[first if pos == "v" else last]
                    tag = tag if POS_OF_TAG.get(tag) == pos else BASE_TAGS[pos]
                    yield Use(document, Occurrence(lemma, pos, tag, context, first, last), *found)


def example_uses(lexicon: Lexicon, senses: int, sources: int = ALL_SOURCES) -> Iterator[Use]:
    """A dictionary's examples are tagged text too. These are of the first so many senses."""
    inventory = lexicon.inventory
    for sense in range(senses):
        text, parts = inventory.text(sense), inventory.parts(sense)
        members = {inventory.spelling(word) for *_, words in parts for word in words}
        examples = (e for part, own in zip(parts, text.examples) if part[0] & sources for e in own)
        for sentence in chain.from_iterable(map(lexicon.analyser.sentences, examples)):
            for at, (lemma, tag) in enumerate(zip(sentence.lemmas, sentence.tags)):
                entry = inventory.entry(lemma, text.pos) if lemma in members else None
                if entry and len(entry.senses) > 1 and sense in entry.senses:
                    tag = tag if POS_OF_TAG.get(tag) == text.pos else BASE_TAGS[text.pos]
                    target = Occurrence(lemma, text.pos, tag, Context(sentence), at, at)
                    yield Use(-1, target, sense, entry.senses.index(sense))


def collocation_sections(graph: Graph, uses: Sequence[Use]) -> Sections:
    counts: dict[tuple[str, str, str], Counter[int]] = defaultdict(Counter)
    for _, target, _, place in uses:
        for _, key in collocations(target, neighbours(target)):
            counts[target.lemma, target.pos, key][place] += 1
    records: dict[int | None, dict[str, dict[str, list[int]]]] = defaultdict(dict)
    for (lemma, pos, key), seen in counts.items():
        if seen != {0: 1}:  # one more use of the commonest sense says next to nothing
            record = records[graph.inventory.number(lemma)].setdefault(pos, {})
            record[key] = [n for pair in seen.items() for n in pair]
    return {"senses.collocations": Records.pack(map(records.get, range(graph.size)))}


def with_contexts(
    graph: Graph, meanings: np.ndarray, senses: np.ndarray, uses: Sequence[Use]
) -> np.ndarray:
    """Sense vectors, each drawn towards what is particular to the sentences that have the sense."""
    number = graph.inventory.number
    cells = [
        (use.sense, word)
        for use in uses
        for lemma in sorted(use.target.context.sentence.content - {use.target.lemma})
        if (word := number(lemma)) is not None and word < graph.size
    ]
    if not cells:
        return senses
    rows, columns = np.array(cells).T
    words = matrix(rows, columns, (graph.count, graph.size), rarity(graph.zipfs[columns]))
    centred = meanings - np.asarray(words.sum(0)) @ meanings / words.sum()
    counts = np.bincount([use.sense for use in uses], minlength=graph.count).astype(np.float32)
    weights = CONTEXT_WEIGHT * counts / (counts + CONTEXTS_NEEDED)
    return unit(senses + weights[:, None] * unit(words @ centred))
