"""Parsing each shard of a corpus once, into a Parquet file of counted triples."""

import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu.streams.parallel import start_worker
from inlieu.text.dependencies import POS_OF_CLASS, Node, parsed, parser, triples
from inlieu.text.tokens import sentence_spans
from inlieu_builder.corpus.pieces import Piece, is_conllu, shards
from inlieu_builder.sources.streams import progress

PIECE = 2000  # characters that the parser takes at once; its memory grows with them
VERSION = 1  # of the triples, so that no older shard is resumed
_NAMES = "word", "pos", "relation", "other"
SCHEMA = pa.schema(dict.fromkeys(_NAMES, pa.string()) | {"n": pa.int64()})


def _conllu(piece: Piece) -> Iterator[list[Node]]:
    nodes: list[Node] = []
    for number, line in enumerate([*piece.text.split("\n"), ""], piece.line):
        cells = line.split("\t")
        if not line.strip():
            if any(node.head >= len(nodes) for node in nodes):
                raise DataError(
                    f"{piece.file}, line {number - 1}: a HEAD lies outside its sentence"
                )
            yield nodes
            nodes = []
        elif not re.match(r"#|\d+[-.]\d+\t", line):  # comments, ranges and empty nodes
            if len(cells) < 8 or not cells[6].isdecimal():
                raise DataError(
                    f"{piece.file}, line {number}: expected CoNLL-U's ten columns, with a HEAD"
                )
            lemma = cells[1] if cells[2] == "_" else cells[2]
            nodes.append(Node(lemma.lower(), cells[3], int(cells[6]) - 1, cells[7]))


def _parsed(pieces: list[Piece]) -> Iterator[list[Node]]:
    def runs(text: str) -> Iterator[str]:
        start = 0
        for _, end in sentence_spans(text, 0, len(text)):
            if end - start > PIECE:
                yield " ".join(text[start:end].split())
                start = end
        yield " ".join(text[start:].split())

    if pieces:
        yield from map(
            parsed, parser().pipe((run for p in pieces for run in runs(p.text)), batch_size=16)
        )


def count_shard(shard: list[Piece]) -> bytes:
    """Its triples, as Parquet. A row with no relation counts the word itself.

    It touches no file, so that it runs as well on a cluster's machine as here.
    """
    given = (nodes for piece in shard if is_conllu(piece.file) for nodes in _conllu(piece))
    counts: Counter[tuple[str, str, str, str]] = Counter()
    for sentences in given, _parsed([piece for piece in shard if not is_conllu(piece.file)]):
        for nodes in sentences:
            words = [(node.lemma, POS_OF_CLASS.get(node.kind, "")) for node in nodes]
            counts.update((*word, "", "") for word in words if word[1] and word[0].isalpha())
            counts.update(
                (*words[a], relation, "{} {}".format(*words[b]))
                for a, relation, b in triples(nodes)
            )
    columns = [*zip(*counts), list(counts.values())] if counts else [[]] * len(SCHEMA)
    pq.write_table(pa.table(columns, schema=SCHEMA), parquet := io.BytesIO())
    return parquet.getvalue()


@contextmanager
def workers(jobs: int | None, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """Local processes or a Dask cluster, and how many tasks they can run at once."""
    if scheduler:
        from distributed import Client

        with Client(scheduler) as client:
            yield client.get_executor(), max(1, sum(client.nthreads().values()))
        return
    jobs = jobs or os.cpu_count() or 1
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for the workers, which fill the cores
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), start_worker)
    try:
        yield pool, jobs
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def parse_corpus(files: list[Path], folder: Path, executor: Executor, width: int) -> list[Path]:
    """A shard is named by its text, so a run that was killed, or whose corpus grew, parses only the rest."""
    paths: list[Path] = []
    pending: dict[Future[bytes], Path] = {}

    def collect(keep: int) -> None:
        while len(pending) > keep:
            for future in wait(pending, return_when=FIRST_COMPLETED).done:
                with replacing(pending.pop(future)) as file:
                    file.write(future.result())

    for shard in progress(shards(files), "Parsing", unit=" shards"):
        content = repr([VERSION, *((is_conllu(piece.file), piece.text) for piece in shard)])
        path = folder / f"{hashlib.sha256(content.encode()).hexdigest()[:32]}.parquet"
        paths.append(path)
        if not path.exists() and path not in pending.values():
            pending[executor.submit(count_shard, shard)] = path
            collect(width + 1)
    collect(0)
    return paths
