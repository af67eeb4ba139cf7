"""What a substitution data set is read into."""

import gzip
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from inlieu.errors import DataError
from inlieu.files import StrPath, source_folder
from inlieu.text.sentence import Sentence
from inlieu.xml import elements

MAX_FILE = 1 << 28  # bytes, unpacked, of a file that is read whole


class Item(NamedTuple):
    """A target in its document, with the substitutes that people gave and their counts."""

    id: str
    lemma: str
    pos: str
    tag: str
    gold: Mapping[str, float]
    token: int
    problematic: bool
    document: Sequence[Sentence]
    sentence: int

    @property
    def group(self) -> str:
        return f"{self.lemma}.{self.pos}"


class TextItem(NamedTuple):
    """A target in raw text."""

    id: str
    lemma: str  # "" if the data set gives none
    pos: str
    gold: Mapping[str, float]
    text: str
    span: tuple[int, int]
    group: str  # the items of one word share their candidates, and are resampled together


AnyItem = Item | TextItem


class Answer(NamedTuple):
    """A system's lemmas for an item, best first."""

    words: Sequence[str] = ()
    scores: Sequence[float] = ()


def data_file(path: StrPath | None, name: str, *patterns: str) -> Path:
    """A data set's main file, given itself, its folder, or nothing: then in the source folder."""
    place = Path(path) if path else source_folder() / name
    if place.is_file():
        return place
    for pattern in patterns:
        if found := sorted(place.rglob(pattern)):
            return found[0]
    raise DataError(f"there is no {patterns[0]} at {place}; `inlieu fetch {name}` gets it")


@contextmanager
def opened(path: Path, kind: str) -> Iterator[Any]:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as file:
            yield file
    except (OSError, EOFError, zlib.error) as error:
        raise DataError(f"{path} is not {kind}: {error}") from None


def read_bytes(path: Path, kind: str) -> bytes:
    with opened(path, kind) as file:
        data = b"".join(islice(iter(partial(file.read, 1 << 20), b""), MAX_FILE >> 20))
        if file.read(1):
            raise DataError(f"{path} is not {kind}: it holds more than {MAX_FILE >> 20} MB")
    return data


def read_elements(path: Path, tag: str, kind: str) -> Iterator[Any]:
    with opened(path, kind) as file:
        yield from elements(file, path, [tag], kind)
