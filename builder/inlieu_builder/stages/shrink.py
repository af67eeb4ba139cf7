"""A small bundle, cut from a full one, so that its scores still come from all the sources.

Words, senses and dimensions are all numbered from the most useful down, so most tables just end sooner.
"""

from collections.abc import Iterator

import numpy as np

from inlieu.bundle.arrays import MAX_WORDS, Array, Candidates, pack_array, pack_quantised
from inlieu.bundle.container import Sections
from inlieu.bundle.schema import Relation
from inlieu.bundle.tables import CompressedRecords, Index, Records
from inlieu.lexicon import Lexicon
from inlieu.methods.local_fit import SENTENCE_EDGE, UNKNOWN_FORM
from inlieu.text.tagger import Weights, pack_tagger
from inlieu_builder.ranker.algebra import unit
from inlieu_builder.recipe import Shrink
from inlieu_builder.weights import load_weights

MIN_TAGGER_WEIGHT = 11
OFFERED = 12
KEPT_RELATIONS = (Relation.HYPERNYM, Relation.SIMILAR)


def shrunk(full: Lexicon, to: Shrink) -> tuple[dict[str, int], Sections]:
    """The new counts, and all the sections."""
    inventory = full.inventory
    words = list(
        map(inventory.index.string, range(min(to.words, full.bundle.manifest["counts"]["words"])))
    )
    records = [
        record._replace(excluded=_below(record.excluded, len(words)))
        for record in map(inventory.word, words)
    ]
    entries = [entry for record in records for entry in record.entries]
    senses = 1 + max(sense for entry in entries for sense in entry.senses)
    sections = {
        **Index.pack("words", words),
        **{name: bytes(full.bundle[name][: len(words)]) for name in ("words.flags", "words.zipf")},
        "words.records": Records.pack(record if any(record) else None for record in records),
        "words.clusters": Records.pack([]),
        **pack_tagger(_strong(load_weights("tagger"))),
        **_senses(full, senses, len(words)),
        **_vectors(full, len(words), to),
        **_bigrams(full, len(words), to.bigrams),
        "ranker.candidates": Records.pack(_candidates(full, len(words), to.candidates)),
        "ranker.weights": bytes(full.bundle["ranker.weights"]),
    }
    return {"words": len(words), "entries": len(entries), "senses": senses}, sections


def _strong(weights: Weights) -> Weights:
    kept: Weights = {}
    for name, table in weights.items():
        for key, row in table.items():
            for tag, weight in row.items():
                if abs(weight) >= MIN_TAGGER_WEIGHT or key.startswith("!"):
                    kept.setdefault(name, {}).setdefault(key, {})[tag] = weight
    return kept


def _below(numbers: tuple[int, ...], limit: int) -> tuple[int, ...]:
    return tuple(number for number in numbers if number < limit)


def _senses(full: Lexicon, count: int, words: int) -> Sections:
    """Each keeps its first source's gloss and words, and no example."""
    inventory = full.inventory
    parts, relations, texts = [], [], []
    for sense in range(count):
        source, labels, signature, members = inventory.parts(sense)[0]
        parts.append([(source, labels, _below(signature, words), _below(members, words))])
        kin = (
            pair
            for pair in inventory.relations(sense)
            if pair[0] in KEPT_RELATIONS and pair[1] < count
        )
        relations.append([number for pair in kin for number in pair] or None)
        text = inventory.text(sense)
        known = {inventory.spelling(word).replace(" ", "_") for word in members if word < words}
        keys = tuple(key for key in text.keys if key.partition("%")[0] in known)
        texts.append(text._replace(keys=keys, glosses=text.glosses[:1], examples=((),)))
    return {
        "senses.parts": Records.pack(parts),
        "senses.relations": Records.pack(relations),
        "senses.text": CompressedRecords.pack(texts),
    }


def _vectors(full: Lexicon, words: int, to: Shrink) -> Sections:
    meanings, fits, slots, rows = (
        Array.read(full.bundle, name)
        for name in ("vectors.words", "vectors.fits", "slots.vectors", "slots.rows")
    )
    rows_kept = rows.values[:, : to.neighbours]
    used, renumbered = np.unique(np.append(0, rows_kept), return_inverse=True)
    return {
        **pack_quantised(
            "vectors.words", unit(meanings.values[:words, : to.dimensions].astype(np.float32))
        ),
        **pack_quantised("vectors.senses", np.zeros((0, to.dimensions))),
        **pack_array("vectors.fits", fits.values[:words, : to.dimensions], fits.scale),
        **pack_array("slots.vectors", slots.values[used, : to.dimensions], slots.scale),
        **pack_array("slots.rows", renumbered[1:].reshape(rows_kept.shape).astype(np.uint16)),
    }


def _bigrams(full: Lexicon, words: int, count: int) -> Sections:
    starts, columns, gains, forms = (
        Array.read(full.bundle, f"bigrams.{name}") for name in ("starts", "words", "gains", "forms")
    )
    rows = np.repeat(np.arange(2 * MAX_WORDS), np.diff(starts.values))
    known = np.flatnonzero(
        ((rows < 2 * words) | (rows >= 2 * SENTENCE_EDGE)) & (columns.values < words)
    )
    # What a bigram is worth: how common its words are, and how far it moves a score
    zipfs = np.full(MAX_WORDS, 7.0)
    zipfs[:words] = np.frombuffer(full.inventory.zipfs[:words], np.uint8) / 20
    worth = (
        zipfs[rows[known] // 2]
        + zipfs[columns.values[known]] / 2
        + np.log10(1 + np.abs(gains.values[known] / 2))
    )
    kept = np.sort(known[np.argsort(-worth, kind="stable")[:count]])
    return {
        **pack_array(
            "bigrams.starts",
            np.searchsorted(rows[kept], np.arange(2 * MAX_WORDS + 1)).astype(np.uint32),
        ),
        **pack_array("bigrams.words", columns.values[kept]),
        **pack_array("bigrams.gains", gains.values[kept], gains.scale),
        **pack_array(
            "bigrams.forms",
            np.where(forms.values < words, forms.values, np.uint16(UNKNOWN_FORM))[..., :words],
        ),
    }


def _candidates(
    full: Lexicon, words: int, share: float
) -> Iterator[dict[str, tuple[bytes, ...]] | None]:
    table = Records(full.bundle["ranker.candidates"])
    for number in range(words):
        record = {}
        for pos, packed in (table[number] or {}).items():
            stored = Candidates.unpack(packed)
            kept = np.flatnonzero(stored.words < words)[: max(8, round(share * len(stored.words)))]
            offered = kept[kept < len(stored.senses)][:OFFERED]
            columns = (
                stored.words[kept],
                stored.scores[kept],
                stored.senses[offered],
                stored.sources[offered],
            )
            record[pos] = Candidates(*columns).pack()
        yield record or None
