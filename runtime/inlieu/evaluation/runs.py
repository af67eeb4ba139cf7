"""Whole evaluations: a data set, a protocol and a method in, a report out."""

from typing import Any

from inlieu import __version__
from inlieu.evaluation import protocols
from inlieu.evaluation.coinco import read_coinco
from inlieu.evaluation.items import occurrences
from inlieu.evaluation.report import report
from inlieu.files import StrPath
from inlieu.lexicon import Lexicon, window


def coinco(
    lexicon: Lexicon,
    path: StrPath | None,
    protocol: str,
    split: str,
    method: str | None,
    context: int | None,
) -> dict[str, Any]:
    ranker = lexicon.method(method, "none")
    items = read_coinco(path).split(split)
    size = window(ranker, context)
    tally = protocols.thesis(items, map(ranker.substitutes, occurrences(items, size)))
    signature = {
        "data": "coinco",
        "split": split,
        "protocol": protocol,
        "method": method or lexicon.default_method,
        "context": size,
        "sources": ",".join(lexicon.inventory.source_names(lexicon.sources)),
        "bundle": f"{lexicon.bundle.checksum:08x}",
        "version": __version__,
    }
    return report(signature, tally)
