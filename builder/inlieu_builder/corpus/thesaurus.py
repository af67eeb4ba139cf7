"""Thesaurus files, writer and reader: our own Parquet, and Dekang Lin's published lists."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from inlieu.errors import DataError
from inlieu_builder.sources.streams import read_lines

FORMAT = 1
NEIGHBOURS = 50
_STRINGS, _NUMBERS = pa.list_(pa.string()), pa.list_(pa.float32())
_COLUMNS = pa.string(), pa.string(), pa.int64(), _STRINGS, _NUMBERS, _STRINGS, _NUMBERS
_LIN_FILES = {"simN": "n", "simV": "v", "simA": "a"}
_LIN_ENTRY = re.compile(rb'\("?(.+?)"? \(desc ([\d.e+]+)\)')


class Row(NamedTuple):
    word: str
    pos: str
    occurrences: int
    neighbours: list[str]  # the most similar first
    similarities: list[float]
    features: list[str]  # "relation lemma pos"
    information: list[float]


SCHEMA = pa.schema(zip(Row._fields, _COLUMNS), {"inlieu-thesaurus": str(FORMAT)})
Thesaurus = dict[tuple[str, str], Row]


def write_thesaurus(file: BinaryIO, rows: Iterable[Row]) -> int:
    count, remaining = 0, iter(rows)
    with pq.ParquetWriter(file, SCHEMA, compression="zstd", write_page_checksum=True) as writer:
        while batch := list(islice(remaining, 2000)):
            writer.write_table(pa.table(list(zip(*batch)), schema=SCHEMA))
            count += len(batch)
    return count


def read_thesaurus(path: Path, features: bool = False) -> Thesaurus:
    """One of ours, one of Lin's files simN.lsp, simV.lsp and simA.lsp, or a folder of those."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    lins = [file for file in files if file.name[:4] in _LIN_FILES]
    rows = (row for file in lins for row in _lin(file)) if lins else _ours(path, features)
    if not (thesaurus := {(row.word, row.pos): row for row in rows}):
        raise DataError(f"{path} is not a thesaurus: it lists no word")
    return thesaurus


def _ours(path: Path, features: bool) -> Iterator[Row]:
    try:
        file = pq.ParquetFile(path, page_checksum_verification=True)
        if int(file.schema_arrow.metadata[b"inlieu-thesaurus"]) > FORMAT:
            raise DataError(f"{path} was made by a later inlieu; upgrade inlieu")
        for batch in file.iter_batches(2000, columns=Row._fields[: 7 if features else 5]):
            columns = [column.to_pylist() for column in batch.columns]
            yield from (Row._make(row if features else (*row, [], [])) for row in zip(*columns))
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        raise DataError(
            f"{path} is not a whole thesaurus; make one with `inlieu thesaurus`"
        ) from None


def _lin(path: Path) -> Iterator[Row]:
    """His lists run to 200 neighbours. His "desc", a sum of information, stands in for the count."""
    rows: list[Row] = []

    def parse(line: bytes) -> Iterable[Row]:
        if line.startswith(b"(") and (entry := _LIN_ENTRY.match(line)):
            word, count = entry[1].decode("latin-1"), int(float(entry[2]) / 10)
            rows[:] = [Row(word, _LIN_FILES[path.name[:4]], count, [], [], [], [])]
        elif line.startswith(b"))"):
            return [rows.pop()]
        elif len(rows[0].neighbours) < NEIGHBOURS:
            word, similarity = line.decode("latin-1").split("\t")
            rows[0].neighbours.append(word.strip('"'))
            rows[0].similarities.append(float(similarity))
        return ()

    return read_lines(path, "Lin's thesaurus", parse)
