"""Whole evaluations: a data set, a protocol and a method in, a report out."""

from collections.abc import Iterator, Sequence
from typing import Any

from inlieu import __version__
from inlieu.evaluation import protocols
from inlieu.evaluation.catvar import ThroughNouns
from inlieu.evaluation.coinco import Coinco, read_coinco
from inlieu.evaluation.items import Item, occurrences
from inlieu.evaluation.report import report
from inlieu.files import StrPath, replacing
from inlieu.lexicon import Lexicon, window
from inlieu.methods.base import Method, Ranking


def thesis_rankings(
    method: Method, corpus: Coinco, items: Sequence[Item], size: int, catvar: bool
) -> Iterator[Ranking]:
    ranker = ThroughNouns(method, corpus.sentences) if catvar else method
    return map(ranker.substitutes, occurrences(items, method, size))


def coinco(
    lexicon: Lexicon,
    path: StrPath | None,
    protocol: str,
    split: str,
    method: str | None,
    context: int | None,
    catvar: bool,
    xml: str | None,
) -> dict[str, Any]:
    ranker = lexicon.method(method, "none")
    corpus = read_coinco(path)
    items = corpus.split(split)
    size = window(ranker, context)
    tally = protocols.thesis(items, thesis_rankings(ranker, corpus, items, size, catvar))
    if xml:
        from inlieu.evaluation.enriched import write_enriched

        targets = occurrences(items, ranker, size)
        targets = (
            map(ThroughNouns(ranker, corpus.sentences).looked_up, targets) if catvar else targets
        )
        with replacing(xml) as file:
            write_enriched(
                file, corpus, items, tally, (lexicon.senses_in_context(ranker, t) for t in targets)
            )
    signature = {
        "data": "coinco",
        "split": split,
        "protocol": protocol,
        "method": method or lexicon.default_method,
        "context": size,
        "catvar": catvar and "yes",
        "sources": ",".join(lexicon.inventory.source_names(lexicon.sources)),
        "bundle": f"{lexicon.bundle.checksum:08x}",
        "version": __version__,
    }
    return report(signature, tally)
