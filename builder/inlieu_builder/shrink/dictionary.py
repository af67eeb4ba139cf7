"""A small bundle's words, senses and tagger."""

from collections.abc import Callable

from inlieu.bundle.container import Sections
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import Guard, Relation, Word
from inlieu.bundle.tables import CompressedRecords, Index, Records
from inlieu.text.tagger import Weights, pack_tagger
from inlieu_builder.shrink.selection import Selection
from inlieu_builder.weights import load_weights

MIN_TAGGER_WEIGHT = 11
KEPT_RELATIONS = (Relation.HYPERNYM, Relation.SIMILAR)


def dictionary_sections(full: Inventory, kept: Selection) -> Sections:
    def record(number: int) -> Word | None:
        word = full.word(kept.spellings[number])
        entries = tuple(filter(None, (kept.entries.get((number, pos)) for pos in "nvar")))
        word = word._replace(entries=entries, excluded=kept.known(word.excluded))
        return word if any(word) else None

    def guard(number: int, pos: str) -> Guard | None:
        found = full.guard(kept.spellings[number], pos)
        return found and found._replace(allowed=kept.known(found.allowed))

    def by_entry(describe: Callable[[int, str], object]) -> bytes:
        records = ({p: it for p in "nvar" if (it := describe(n, p))} for n in kept.lemmas)
        return Records.pack(record or None for record in records)

    return {
        "words.guards": by_entry(guard),
        "words.listings": by_entry(lambda *entry: kept.listings.get(entry)),
        **Index.pack("words", [kept.spellings[number] for number in kept.words]),
        "words.flags": bytes(full.flags[number] for number in kept.words),
        "words.zipf": bytes(full.zipfs[number] for number in kept.words),
        "words.records": Records.pack(map(record, kept.words)),
        "words.clusters": Records.pack([]),
        **pack_tagger(_strong(load_weights("tagger"))),
        **_senses(full, kept),
    }


def _strong(weights: Weights) -> Weights:
    kept: Weights = {}
    for name, table in weights.items():
        for key, row in table.items():
            for tag, weight in row.items():
                if abs(weight) >= MIN_TAGGER_WEIGHT or key.startswith("!"):
                    kept.setdefault(name, {}).setdefault(key, {})[tag] = weight
    return kept


def _senses(full: Inventory, kept: Selection) -> Sections:
    """Each keeps its first source's gloss and words, and no example."""
    parts, relations, texts = [], [], []
    for sense in kept.senses:
        source, labels, signature, members = full.parts(sense)[0]
        parts.append([(source, labels, kept.known(signature), kept.known(members))])
        kin = (
            (kind, kept.senses[other])
            for kind, other in full.relations(sense)
            if kind in KEPT_RELATIONS and other in kept.senses
        )
        relations.append([number for pair in kin for number in pair] or None)
        text = full.text(sense)
        keys = tuple(
            key
            for key in text.keys
            if full.number(key.partition("%")[0].replace("_", " ")) in kept.words
        )
        texts.append(text._replace(keys=keys, glosses=text.glosses[:1], examples=((),)))
    return {
        "senses.parts": Records.pack(parts),
        "senses.relations": Records.pack(relations),
        "senses.text": CompressedRecords.pack(texts),
    }
