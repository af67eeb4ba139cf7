"""CatVar: a cluster a line, as in `bright_AJ%7#brightness_N%3`."""

import re
from collections.abc import Iterator
from pathlib import Path

from inlieu_builder.records import Cluster
from inlieu_builder.sources.streams import read_lines

_POS = {"N": "n", "V": "v", "AJ": "a", "AV": "r"}
_WORD = re.compile(r"(.+)_(N|V|AJ|AV)(?:%\d+)?")


def read(path: Path) -> Iterator[Cluster]:
    return read_lines(path, "a CatVar cluster", _cluster)


def _cluster(line: bytes) -> Iterator[Cluster]:
    words = []
    for item in line.decode().strip().split("#"):
        if not (found := _WORD.fullmatch(item)):
            raise ValueError(f"expected word_N%3, not {item[:40]!r}")
        words.append((found[1].replace("_", " "), _POS[found[2]]))
    yield Cluster(tuple(words))
