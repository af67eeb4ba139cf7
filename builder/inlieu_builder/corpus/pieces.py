"""A corpus's files, cut into shards of about one size."""

import io
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from inlieu.errors import DataError
from inlieu_builder.sources.streams import opened

SHARD = 1 << 20  # characters of raw text; of CoNLL-U, which needs no parser, eight times as many


class Piece(NamedTuple):
    file: str
    line: int
    text: str


def corpus_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and those under the folders named, but for hidden ones."""
    files = []
    for path in paths:
        if not path.is_dir():
            files.append(path)
        for file in filter(Path.is_file, sorted(path.rglob("*"))):
            if not any(part.startswith(".") for part in file.relative_to(path).parts):
                files.append(file)
    return list(dict.fromkeys(files))


def is_conllu(name: str) -> bool:
    return ".conll" in Path(name).name.lower()


def _pieces(path: Path) -> Iterator[Piece]:
    """Runs of about a shard's size, cut where a sentence cannot be."""
    size, ends = (
        (8 * SHARD, ["\n\n"]) if is_conllu(path.name) else (SHARD, ["\n\n", ".\n", ". ", " "])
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


def shards(files: list[Path]) -> Iterator[list[Piece]]:
    shard: list[Piece] = []
    size = 0
    for piece in (piece for file in files for piece in _pieces(file) if piece.text.strip()):
        shard.append(piece)
        size += len(piece.text)
        if size >= SHARD * 0.9:
            yield shard
            shard, size = [], 0
    yield from [shard] if shard else []
