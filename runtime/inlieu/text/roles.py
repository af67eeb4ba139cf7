"""The syntactic neighbours of a target, guessed from tags: its object, its head noun and so on."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from inlieu.text.sentence import Occurrence


class Role(NamedTuple):
    """A way in which a neighbour stands to a target, with a sentence that shows it."""

    target: str  # parts of speech
    neighbour: str
    example: str  # _ is the target; the neighbour takes the form of the tag in braces


ROLES = {
    "object": Role("v", "n", "they _ the {NN} ."),
    "subject": Role("v", "n", "the {NN} _ ,"),
    "oblique": Role("v", "n", "he _ with the {NN} ."),
    "manner": Role("v", "r", "they {RB} _ it ."),
    "modified": Role("a", "n", "it is the _ {NN} ."),
    "and-adjective": Role("a", "a", "it is {JJ} and _ ."),
    "degree": Role("a", "r", "it is {RB} _ ."),
    "adjective": Role("n", "a", "the {JJ} _ was there ."),
    "compound": Role("n", "n", "the {NN} _ was there ."),
    "head": Role("n", "n", "the _ {NN} was there ."),
    "of": Role("n", "n", "the _ of the {NN} ."),
    "owner": Role("n", "n", "the {NN} of the _ ."),
    "governor": Role("n", "v", "they {VBD} the _ ."),
    "predicate": Role("n", "v", "the _ {VBD} ,"),
    "verb": Role("r", "v", "they _ {VBD} it ."),
    "graded": Role("r", "a", "it is _ {JJ} ."),
}

_NOUNS = frozenset({"NN", "NNS"})
_ADJECTIVES = frozenset({"JJ", "JJR", "JJS"})
_VERBS = frozenset({"VB", "VBD", "VBG", "VBN", "VBP", "VBZ"})
_IN_NOUN_PHRASE = _ADJECTIVES | {"DT", "PDT", "PRP$", "POS", "CD"}
_PEOPLE = {
    **dict.fromkeys(["he", "him"], "man"),
    **dict.fromkeys(["she", "her"], "woman"),
    **dict.fromkeys(["i", "me", "you"], "person"),
    **dict.fromkeys(["we", "us"], "people"),
}
_REACH = 7  # tokens


class _Walk:
    """Steps through a sentence. Places outside it have no tag and no lemma."""

    def __init__(self, target: Occurrence) -> None:
        sentence, pad = target.context.sentence, [""] * (2 * _REACH + 3)
        self.tags, self.lemmas = sentence.tags + pad, sentence.lemmas + pad

    def past(
        self, place: int, step: int, tags: Collection[str], lemmas: Collection[str] = ()
    ) -> int:
        for _ in range(_REACH):
            if self.tags[place] not in tags and self.lemmas[place] not in lemmas:
                break
            place += step
        return place

    def word(self, place: int, tags: Collection[str]) -> str:
        return self.lemmas[place] if self.tags[place] in tags and self.lemmas[place] != "be" else ""

    def noun(self, place: int) -> str:
        return self.word(place, _NOUNS) or _PEOPLE.get(self.lemmas[place], "")

    def head_from(self, place: int) -> str:
        """The head of the noun phrase that starts here."""
        place = self.past(place, 1, _IN_NOUN_PHRASE | {"NNP"})
        return self.noun(self.past(place, 1, _NOUNS) - 1 if self.tags[place] in _NOUNS else place)


_AUXILIARY = frozenset({"RB", "MD", "TO", "WDT", "WP"}), frozenset({"be", "have", "do"})


@lru_cache(1)  # several kinds of evidence ask in turn
def neighbours(target: Occurrence) -> list[tuple[str, str]]:
    """Pairs of a role and the lemma that fills it."""
    find = {"v": _of_verb, "a": _of_adjective, "n": _of_noun, "r": _of_adverb}[target.pos]
    return [pair for pair in find(_Walk(target), target.first - 1, target.last + 1) if pair[1]]


def _of_verb(walk: _Walk, left: int, right: int) -> Iterator[tuple[str, str]]:
    right = walk.past(right, 1, ("RP",))
    passive = walk.tags[left + 1] == "VBN" and walk.lemmas[walk.past(left, -1, ("RB",))] != "have"
    yield "object" if passive else "subject", walk.noun(walk.past(left, -1, *_AUXILIARY))
    yield "object", walk.head_from(right)
    if walk.tags[right] in ("IN", "TO") and walk.lemmas[right] not in ("that", "if", "because"):
        yield "subject" if walk.lemmas[right] == "by" else "oblique", walk.head_from(right + 1)
    yield "manner", walk.word(right, ("RB",)) or walk.word(left, ("RB",))


def _of_adjective(walk: _Walk, left: int, right: int) -> Iterator[tuple[str, str]]:
    for place, step in (left, -1), (right, 1):
        yield "and-adjective", walk.word(walk.past(place, step, ("CC", ",")), _ADJECTIVES)
    yield "degree", walk.word(left, ("RB",))
    joined = walk.tags[right] in ("CC", ",") and walk.tags[right + 1] in _ADJECTIVES
    start = walk.past(right + joined, 1, _ADJECTIVES)
    if walk.tags[start] in _NOUNS:
        yield "modified", walk.head_from(start)
    else:  # it is said of the subject
        yield (
            "modified",
            walk.noun(walk.past(left, -1, _VERBS | _ADJECTIVES | {"RB", "RBR", "MD", "CC", "TO"})),
        )


def _of_noun(walk: _Walk, left: int, right: int) -> Iterator[tuple[str, str]]:
    yield "adjective", walk.word(left, _ADJECTIVES)
    yield "compound", walk.word(left, _NOUNS)
    if walk.tags[right] in _NOUNS:
        yield "head", walk.lemmas[right]
        return
    before = walk.past(walk.past(left, -1, _NOUNS), -1, _IN_NOUN_PHRASE)
    if walk.tags[before] == "IN":
        yield "owner", walk.word(before - 1, _NOUNS)
    yield "governor", walk.word(walk.past(before, -1, ("RP", "IN", "TO")), _VERBS)
    if walk.tags[right] == "IN":
        yield "of", walk.head_from(right + 1)
    verb = walk.past(right, 1, *_AUXILIARY)
    passive = walk.tags[verb] == "VBN" and walk.lemmas[verb - 1] != "have"
    yield "governor" if passive else "predicate", walk.word(verb, _VERBS)


def _of_adverb(walk: _Walk, left: int, right: int) -> Iterator[tuple[str, str]]:
    if adjective := walk.word(right, _ADJECTIVES):
        yield "graded", adjective
    else:
        before = walk.past(left, -1, _IN_NOUN_PHRASE | _NOUNS | {"PRP", "RB", "RP"})
        yield "verb", walk.word(right, _VERBS) or walk.word(before, _VERBS)
