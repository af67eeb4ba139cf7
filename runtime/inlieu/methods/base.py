"""What every method is: a ranking of senses, and a ranking of substitutes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from math import inf
from typing import Literal, NamedTuple

from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PRIOR_SCALE, Flag, Label
from inlieu.caching import cached, unpacked
from inlieu.text.morphology import Morphology
from inlieu.text.sentence import Occurrence

# What is withheld: the target alone, as in the thesis; also its spellings and antonyms, and what
# its guard does not allow; or also all that is offensive, obscure or a name.
Screen = Literal["none", "variants", "safe"]

ENTRY_CACHE = 8192


class Weighed(NamedTuple):
    """A sense in a context, with the words there that speak for it."""

    sense: int
    score: float
    clues: Collection[int] = ()


class Ranking(NamedTuple):
    """Substitutes, best first, as parallel lists: evaluation ranks millions of them."""

    words: Sequence[int] = ()
    scores: Sequence[float] = ()
    senses: Sequence[int] = ()  # the sense of the target that each stands for
    sources: Sequence[int] = ()


NOTHING = Ranking()

# word number -> score, sense, sources
Found = dict[int, tuple[float, int, int]]


class Method(ABC):
    window = 1  # sentences of context, unless the caller chooses
    good_score = 0.0  # the least score of a substitute that can be used unread
    literal = False  # whether it takes a corpus's lemma and tag as they are, even if unknown
    trained = False  # on CoInCo's dev split, over all sources at once

    def __init__(
        self, inventory: Inventory, morphology: Morphology, screen: Screen, sources: int
    ) -> None:
        self.bundle, self.inventory, self.morphology = inventory.bundle, inventory, morphology
        self.screen, self.sources = screen, sources

    @abstractmethod
    def senses(self, target: Occurrence) -> list[Weighed]:
        """Every sense of the target, best first."""

    @abstractmethod
    def substitutes(self, target: Occurrence) -> Ranking: ...

    def prepared(self, targets: Iterable[Occurrence]) -> Iterable[Occurrence]:
        """A chance to work ahead on many targets at once. They must come back in order."""
        return targets

    def usual_best(self, lemma: str, pos: str) -> float:
        """Out of context, the score of an entry's best drop-in, if that is known."""
        return inf

    def is_fallback(self, target: Occurrence, senses: Sequence[Weighed]) -> bool:
        """Whether the context had no part in ranking these, the target's senses."""
        return not any(weighed.clues for weighed in senses)

    def posterior(self, target: Occurrence) -> dict[int, float]:
        """The probability of each sense. Where the scores are none, they are taken as odds."""
        senses = self.senses(target)
        total = sum(weighed.score for weighed in senses) or 1
        return {weighed.sense: weighed.score / total for weighed in senses}

    def score(self, target: Occurrence, candidates: Sequence[str]) -> Sequence[float]:
        """A score for each of the caller's lemmas."""
        ranking = self.substitutes(target)
        spellings = map(self.inventory.spelling, ranking.words[::-1])
        scores = dict(zip(map(str.lower, spellings), ranking.scores[::-1]))
        return [scores.get(candidate, 0.0) for candidate in candidates]

    @cached(64)
    def numbers(self, lemmas: frozenset[str]) -> frozenset[int]:
        return frozenset(map(self.inventory.number, lemmas)) - {None}  # type: ignore[return-value]

    def priors(self, lemma: str, pos: str) -> list[Weighed]:
        """The senses in the dictionary's order."""
        entry = self.inventory.entry(lemma, pos, self.sources)
        pairs = zip(entry.senses, entry.priors) if entry else ()
        return [Weighed(sense, prior / PRIOR_SCALE) for sense, prior in pairs]

    def signature(self, sense: int, without: int | None) -> tuple[int, ...]:
        """The content lemmas of all of a sense's glosses and examples, but for the target's."""
        words: tuple[int, ...] = ()
        for _, _, signature, _ in self.inventory.parts(sense, self.sources):
            if without in signature:  # which lists no word twice
                at = signature.index(without)
                signature = signature[:at] + signature[at + 1 :]
            words += signature
        return words

    def screened(self, lemma: str, pos: str, words: Iterable[int]) -> list[int]:
        """The words that pass the screen as substitutes for this lemma."""
        spelling, flags = self.inventory.spelling, self.inventory.flags
        excluded = self.inventory.word(lemma).excluded if self.screen != "none" else ()
        barred = Flag.UNSAFE if self.screen == "safe" else 0
        if self.screen != "none" and (guard := self.inventory.guard(lemma, pos)):
            words = filter(guard.allowed.__contains__, words)
        return [
            w
            for w in words
            if not (flags[w] & barred or w in excluded or spelling(w).lower() == lemma)
        ]

    @unpacked(4 * ENTRY_CACHE)
    def synonyms(self, lemma: str, pos: str, sense: int) -> list[tuple[int, int]]:
        """The words of a sense that may stand for the lemma, each with the source that lists it."""
        barred = Label.UNSAFE if self.screen == "safe" else 0
        return [
            (word, source)
            for source, labels, _, words in self.inventory.parts(sense, self.sources)
            if not labels & barred
            for word in self.screened(lemma, pos, words)
        ]

    @unpacked(ENTRY_CACHE)
    def drop_ins(self, lemma: str, pos: str) -> dict[int, list[int]]:
        """The true synonyms of an entry, each with the senses in which it is one.

        For its headwords our thesaurus overrules the dictionaries, whose synonyms are often loose.
        """
        entry, found = self.inventory.entry(lemma, pos, self.sources), defaultdict(list)
        listed = {at: words for at, words, _ in self.inventory.listings(lemma, pos, self.sources)}
        senses = whole.senses if entry and (whole := self.inventory.entry(lemma, pos)) else ()
        for place, sense in enumerate(senses):
            if listed and not self.inventory.parts(sense, self.inventory.glossary):
                words = set(listed.get(place, ()))
            else:
                words = {word for word, _ in self.synonyms(lemma, pos, sense)}
            for word in words:
                found[word].append(sense)
        return dict(found)

    def by_best_sense(self, target: Occurrence, senses: Sequence[Weighed]) -> Ranking:
        """The synonyms of ranked senses, each with the score of the best sense that has it."""
        found: Found = {}
        for sense, score, _ in senses:
            for word, source in self.synonyms(target.lemma, target.pos, sense):
                best, first, sources = found.get(word, (score, sense, 0))
                found[word] = best, first, sources | source
        return by_score(found)


def by_score(found: Found) -> Ranking:
    order = sorted(found, key=lambda word: -found[word][0])
    return Ranking(order, *zip(*map(found.get, order))) if found else NOTHING


def best_first(senses: list[Weighed]) -> list[Weighed]:
    """Ties stay in the dictionary's order."""
    return sorted(senses, key=lambda weighed: -weighed.score)
