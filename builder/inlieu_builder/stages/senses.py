"""The sections that are stored by sense. Glosses are analysed here, as users' text will be."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import inlieu
from inlieu.bundle.container import Sections
from inlieu.bundle.schema import Part, SenseText
from inlieu.bundle.tables import CompressedRecords, Records
from inlieu.streams.parallel import start_worker
from inlieu_builder.sources.streams import progress
from inlieu_builder.stages.inventory import Merged, Share
from inlieu_builder.stages.words import Vocabulary

CHUNK = 5000  # glosses; fewer than this are not worth starting processes for
MAX_WORKERS = 4  # each holds 200 MB of caches


def sense_sections(vocabulary: Vocabulary, draft: Path) -> Sections:
    """`draft` is a bundle that has the words and the tagger."""
    senses = vocabulary.senses
    texts = [(share.gloss, *share.examples) for sense in senses for share in sense.shares]
    signatures = iter(progress(_analysed(texts, draft), "Analysing glosses", len(texts)))

    def part(share: Share) -> Part:
        numbers = (
            tuple(map(vocabulary.number, words)) for words in (next(signatures), share.words)
        )
        return Part(share.source, share.labels, *numbers)

    def relations(sense: Merged) -> list[int] | None:
        return [n for kind, other in sense.relations for n in (kind, senses[other])] or None

    return {
        "senses.parts": Records.pack(list(map(part, sense.shares)) for sense in senses),
        "senses.relations": Records.pack(map(relations, senses)),
        "senses.text": CompressedRecords.pack(list(map(_text, senses))),
    }


def _analysed(texts: list[tuple[str, ...]], draft: Path) -> Iterator[list[str]]:
    if len(texts) < CHUNK:
        yield from map(partial(_signature, inlieu.load(draft)), texts)
        return
    workers = min(MAX_WORKERS, os.cpu_count() or 1)
    # Spawned, since a fork would come to copy the whole dictionary.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), start_worker)
    try:
        yield from pool.map(partial(_signature_in_worker, draft), texts, chunksize=CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


_load_once = cache(inlieu.load)


def _signature_in_worker(draft: Path, texts: tuple[str, ...]) -> list[str]:
    return _signature(_load_once(draft), texts)


def _signature(lexicon: inlieu.Lexicon, texts: tuple[str, ...]) -> list[str]:
    sentences = (sentence for text in texts for sentence in lexicon.analyser.sentences(text))
    return sorted(
        {lemma for sentence in sentences for lemma in sentence.content if lemma[:1].isalpha()}
    )


def _text(sense: Merged) -> SenseText:
    _, _, glosses, examples, _ = zip(*sense.shares)
    return SenseText(sense.id, sense.pos, tuple(sense.keys), glosses, examples)
