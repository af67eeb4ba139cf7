"""A corpus as shards, each parsed once into a Parquet file of counted triples."""

import hashlib
import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from inlieu.errors import DataError
from inlieu.files import replacing
from inlieu.streams.parallel import start_worker
from inlieu.text.dependencies import POS_OF_CLASS, Node, parsed, parser, triples
from inlieu.text.tokens import sentence_spans
from inlieu_builder.sources.streams import opened, progress

SHARD = 1 << 20  # characters of raw text; of CoNLL-U, which needs no parser, eight times as many
PIECE = 2000  # characters that the parser takes at once; its memory grows with them
VERSION = 1  # of the triples, so that no older shard is resumed
SCHEMA = pa.schema(
    {
        "word": pa.string(),
        "pos": pa.string(),
        "relation": pa.string(),
        "other": pa.string(),
        "n": pa.int64(),
    }
)


class Piece(NamedTuple):
    file: str
    line: int
    text: str


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those under the folders named, but for hidden ones."""
    files = []
    for path in paths:
        inside = sorted(path.rglob("*")) if path.is_dir() else []
        files += [
            f
            for f in inside
            if f.is_file() and not any(p[0] == "." for p in f.relative_to(path).parts)
        ]
        files += [] if path.is_dir() else [path]
    return list(dict.fromkeys(files))


def _is_conllu(name: str) -> bool:
    return ".conll" in Path(name).name.lower()


def _pieces(path: Path) -> Iterator[Piece]:
    """Runs of about a shard's size, cut where a sentence cannot be."""
    size, ends = (
        (8 * SHARD, ["\n\n"]) if _is_conllu(path.name) else (SHARD, ["\n\n", ".\n", ". ", " "])
    )
    with opened(path) as file:
        line, rest = 1, ""
        for block in iter(partial(io.TextIOWrapper(file, "utf-8-sig", "replace").read, size), ""):
            if "\0" in block[:1000] and line == 1:
                raise DataError(
                    f"{path} is not UTF-8 text; convert it, or move it out of the corpus"
                )
            text = rest + block
            cut = next(
                (at + len(end) for end in ends if (at := text.rfind(end, len(text) // 2)) >= 0),
                len(text),
            )
            cut = cut if len(block) == size else len(text)
            yield Piece(str(path), line, text[:cut])
            line, rest = line + text.count("\n", 0, cut), text[cut:]
        yield Piece(str(path), line, rest)


def _shards(files: list[Path]) -> Iterator[list[Piece]]:
    shard: list[Piece] = []
    size = 0
    for piece in (piece for file in files for piece in _pieces(file) if piece.text.strip()):
        shard.append(piece)
        size += len(piece.text)
        if size >= SHARD * 0.9:
            yield shard
            shard, size = [], 0
    yield from [shard] if shard else []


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
    given = (nodes for piece in shard if _is_conllu(piece.file) for nodes in _conllu(piece))
    counts: Counter[tuple[str, str, str, str]] = Counter()
    for sentences in given, _parsed([piece for piece in shard if not _is_conllu(piece.file)]):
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

    for shard in progress(_shards(files), "Parsing", unit=" shards"):
        content = repr([VERSION, *((_is_conllu(piece.file), piece.text) for piece in shard)])
        paths.append(
            path := folder / f"{hashlib.sha256(content.encode()).hexdigest()[:32]}.parquet"
        )
        if not path.exists() and path not in pending.values():
            pending[executor.submit(count_shard, shard)] = path
            collect(width + 1)
    collect(0)
    return paths
