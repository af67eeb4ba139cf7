"""What queries return. All of it is immutable plain data, so it can be kept, compared and pickled."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """Put `replacement` in the place of text[start:end]."""

    start: int
    end: int
    replacement: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """A text after edits that are in order and do not overlap."""
    pieces: list[str] = []
    position = 0
    for start, end, replacement in edits:
        pieces += text[position:start], replacement
        position = end
    return "".join(pieces) + text[position:]


class Evidence(NamedTuple):
    """Why a sense or a substitute was chosen."""

    words: tuple[str, ...]  # the lemmas of the context that spoke for the sense
    sources: tuple[str, ...]
    fallback: bool = True  # the context said nothing, so the senses stand on their frequency alone


class SensePart(NamedTuple):
    """What one source says of a sense."""

    source: str
    gloss: str
    examples: tuple[str, ...]
    synonyms: tuple[str, ...]
    labels: tuple[str, ...]


class Sense(NamedTuple):
    """A meaning of a lemma. Out of context its score is its prior probability."""

    id: str
    lemma: str
    pos: str
    gloss: str
    keys: tuple[str, ...]  # the lemma's WordNet sense keys
    score: float
    evidence: Evidence
    parts: tuple[SensePart, ...]

    @property
    def synonyms(self) -> tuple[str, ...]:
        words = (word for part in self.parts for word in part.synonyms)
        return tuple(word for word in dict.fromkeys(words) if word.lower() != self.lemma)

    @property
    def examples(self) -> tuple[str, ...]:
        return tuple(example for part in self.parts for example in part.examples)

    def __repr__(self) -> str:
        return f"Sense({self.id!r}, {self.gloss!r}, score={self.score:.3g})"


class Substitute(NamedTuple):
    """Another word for a target. The edit start..end takes in "a" or "an" if that must change."""

    text: str
    lemma: str
    score: float
    start: int
    end: int
    replacement: str
    sense: Sense | None  # None for a caller's own candidate that we would not have offered
    evidence: Evidence
    original: str

    def apply(self) -> str:
        """The whole text, with this substitute in it."""
        return edited(self.original, [Edit(self.start, self.end, self.replacement)])

    def __repr__(self) -> str:
        return f"Substitute({self.text!r}, score={self.score:.3g})"


class Target(NamedTuple):
    """A word or phrase that stands at start..end of a text."""

    text: str
    lemma: str
    pos: str
    tag: str
    start: int
    end: int


class Variant(NamedTuple):
    """A reworded text. The offsets of its edits count in the original."""

    text: str
    edits: tuple[Edit, ...]
