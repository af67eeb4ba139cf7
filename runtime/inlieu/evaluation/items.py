"""What a substitution data set is read into."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from inlieu.errors import DataError
from inlieu.files import StrPath, source_folder
from inlieu.methods.base import Method
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.tokens import normalise
from inlieu.text.sentence import Context, Occurrence, Sentence
from inlieu.xml import elements


class Item(NamedTuple):
    """A target in its document, with the substitutes that people gave and their counts."""

    id: str
    lemma: str
    pos: str
    tag: str
    gold: dict[str, int]
    token: int
    problematic: bool
    document: Sequence[Sentence]
    sentence: int


def occurrences(items: Sequence[Item], method: Method, size: int) -> Iterator[Occurrence]:
    """Items as a method takes them, each in its window of `size` sentences."""
    context = None
    for _, lemma, pos, tag, _, token, _, document, sentence in items:
        if context is None or context.sentence is not document[sentence]:
            context = Context.at(document, sentence, size)
        target = Occurrence(lemma.lower(), pos, tag, context, token, token)
        yield (
            target
            if method.literal or method.inventory.entry(*target[:2])
            else _retagged(target, method)
        )


def _retagged(target: Occurrence, method: Method) -> Occurrence:
    """A corpus's lemmas and tags are a tagger's guesses, so one that is unknown falls back as ours do."""
    readings = method.morphology.readings(normalise(target.context.sentence.forms[target.first]))
    if not readings:
        return target
    lemma, tag, _ = min(
        readings, key=lambda r: (r.lemma != target.lemma, POS_OF_TAG[r.tag] != target.pos)
    )
    return target._replace(lemma=lemma, pos=POS_OF_TAG[tag], tag=tag)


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


def read_elements(path: Path, tag: str, kind: str) -> Iterator[Any]:
    with opened(path, kind) as file:
        yield from elements(file, path, [tag], kind)
