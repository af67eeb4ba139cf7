"""Analysed text: what the methods are given."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from inlieu.results import Target
from inlieu.text.morphology import POS_OF_TAG
from inlieu.text.tokens import Span

# Tagged as verbs and adverbs, but they say nothing of the topic.
_EMPTY = frozenset({"be", "have", "do", "not", "n't", "'s"})


class Token(NamedTuple):
    """A token of the caller's own. A lemma or Penn tag that is left out is worked out."""

    form: str
    lemma: str | None = None
    tag: str | None = None


class Sentence:
    """Tokens, as parallel lists. Lemmas are in lower case; a corpus may give no spans."""

    def __init__(
        self, forms: list[str], lemmas: list[str], tags: list[str], spans: Sequence[Span] = ()
    ) -> None:
        self.forms, self.lemmas, self.tags, self.spans = forms, lemmas, tags, spans

    @cached_property
    def content(self) -> frozenset[str]:
        """The lemmas of its nouns, verbs, adjectives and adverbs."""
        pairs = zip(self.lemmas, self.tags)
        return frozenset([lemma for lemma, tag in pairs if tag in POS_OF_TAG]) - _EMPTY


class Context:
    """A sentence, and the others of the window around it."""

    def __init__(self, sentence: Sentence, around: Sequence[Sentence] = ()) -> None:
        self.sentence, self.around = sentence, around

    @classmethod
    def at(cls, sentences: Sequence[Sentence], index: int, size: int) -> "Context":
        """The window of `size` sentences that is centred on one of them."""
        before = sentences[max(0, index - size // 2) : index]
        return cls(sentences[index], [*before, *sentences[index + 1 : index + 1 + size // 2]])

    @cached_property
    def content(self) -> frozenset[str]:
        own = self.sentence.content
        return own.union(*[other.content for other in self.around]) if self.around else own


class Occurrence(NamedTuple):
    """A word or phrase in its context: tokens first..last of the sentence, last included."""

    lemma: str
    pos: str
    tag: str
    context: Context
    first: int
    last: int

    def as_target(self, text: str) -> Target:
        spans = self.context.sentence.spans
        start, end = spans[self.first][0], spans[self.last][1]
        return Target(text[start:end], self.lemma, self.pos, self.tag, start, end)


def out_of_context(form: str, lemma: str, tag: str) -> Occurrence:
    sentence = Sentence([form], [lemma], [tag], [(0, len(form))])
    return Occurrence(lemma, POS_OF_TAG[tag], tag, Context(sentence), 0, 0)
