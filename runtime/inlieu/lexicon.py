"""The public face of a bundle: every query starts here."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, wraps
from inspect import isgeneratorfunction
from itertools import chain, islice
from typing import Any, TypeVar

from inlieu.bundle.container import Bundle
from inlieu.bundle.inventory import ALL_SOURCES, Inventory
from inlieu.bundle.locate import find_bundle
from inlieu.caching import cached, unpacked
from inlieu.errors import QueryError
from inlieu.explain import Explainer
from inlieu.files import StrPath
from inlieu.methods import method_class
from inlieu.methods.base import Method, Screen
from inlieu.results import Sense, Substitute, Target, Variant
from inlieu.text.analysis import Analyser
from inlieu.text.content import ContentWords
from inlieu.text.locating import Text, Where, whole
from inlieu.text.morphology import POS_OF_TAG, Morphology, Reading
from inlieu.text.sentence import Occurrence, out_of_context
from inlieu.text.targets import Targets, check_pos, lookup_key
from inlieu.text.verbatim import in_prose

MAX_CONTEXT = 99
OWN_SPELLING = 20  # how many times commoner another lemma must be, to come before a word's own

F = TypeVar("F", bound=Callable[..., Any])


def _guarded(query: F) -> F:
    """Records are not checksummed as they are read, so an odd failure is checked for damage."""

    @wraps(query)
    def call(self: "Lexicon", *args: Any, **kwargs: Any) -> Any:
        with self.bundle.suspected():
            return query(self, *args, **kwargs)

    @wraps(query)
    def generate(self: "Lexicon", *args: Any, **kwargs: Any) -> Any:
        with self.bundle.suspected():
            yield from query(self, *args, **kwargs)

    return generate if isgeneratorfunction(query) else call  # type: ignore[return-value]


def load(
    path: StrPath | None = None, *, only: Iterable[str] = (), without: Iterable[str] = ()
) -> "Lexicon":
    """Open a bundle: `path`, else INLIEU_BUNDLE, else a bundle wheel, else the user's own.

    `only` and `without` name sources, and filter what the dictionary methods see.
    """
    return Lexicon(Bundle.open(find_bundle(path)), _strings(only), _strings(without))


def _strings(given: Iterable[str]) -> tuple[str, ...]:
    strings = (
        tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else (given,)
    )
    if not all(isinstance(string, str) for string in strings):
        raise QueryError("expected a list of strings")
    return strings


def _first(items: Iterable[Any], k: int | None) -> list[Any]:
    return list(islice(items, None if k is None else whole(k, "k")))


class Lexicon:
    """Read-only, and safe to share between threads and to send to other processes."""

    def __init__(self, bundle: Bundle, only: Sequence[str] = (), without: Sequence[str] = ()):
        self.bundle, self.only, self.without = bundle, only, without

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.bundle, self.only, self.without)

    def __repr__(self) -> str:
        return f"inlieu.load({self.bundle.path!r})"

    @_guarded
    def suggest(
        self,
        text: Text,
        target: Where,
        *,
        pos: str | None = None,
        lemma: str | None = None,
        nth: int = 1,
        k: int | None = 10,
        method: str | None = None,
        context: int | None = None,
        safe: bool = True,
    ) -> list[Substitute]:
        """The best `k` other words for a target, each in the form that its sentence needs."""
        ranker = self.method(method, "safe" if safe else "variants")
        size = window(ranker, context)
        text, found, known = self.targets.find(text, target, nth, size, pos, lemma, not safe)
        return _first(self.explainer.substitutes(ranker, text, found) if known else (), k)

    @_guarded
    def rank(
        self,
        text: Text,
        target: Where,
        candidates: Iterable[str],
        *,
        pos: str | None = None,
        lemma: str | None = None,
        nth: int = 1,
        method: str | None = None,
        context: int | None = None,
    ) -> list[Substitute]:
        """Every one of the caller's candidates, best first; ties in alphabetical order."""
        ranker = self.method(method, "variants")
        size = window(ranker, context)
        text, found, _ = self.targets.find(text, target, nth, size, pos, lemma, True)
        rows = self.ranked(ranker, found, _strings(candidates))
        return list(self.explainer.candidates(ranker, text, found, rows))

    @_guarded
    def disambiguate(
        self,
        text: Text,
        target: Where,
        *,
        pos: str | None = None,
        lemma: str | None = None,
        nth: int = 1,
        method: str | None = None,
        context: int | None = None,
    ) -> list[Sense]:
        """The senses of a target, the likeliest in this text first."""
        ranker = self.method(method, "safe")
        size = window(ranker, context)
        _, found, known = self.targets.find(text, target, nth, size, pos, lemma, True)
        return list(self.explainer.senses(ranker, found)) if known else []

    @_guarded
    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """The senses of a lemma or an inflected form, in the dictionary's order."""
        priors = self.method("first-sense", "none").priors
        return [
            self.explainer.sense(lemma, weighed)
            for lemma, its_pos in self._lemmas(word, pos)
            for weighed in priors(lemma, its_pos)
        ]

    @_guarded
    def synonyms(
        self,
        word: str,
        pos: str | None = None,
        *,
        k: int | None = 10,
        min_score: float = 0.0,
        method: str | None = None,
        safe: bool = True,
    ) -> list[Substitute]:
        """Other words for a word with no context. Its rarer parts of speech count for less."""
        ranker = self.method(method, "safe" if safe else "variants")
        check_pos(pos)
        readings, word = self.morphology.loose_readings(lookup_key(word)), word.strip()
        uses: dict[str, Reading] = {}
        for reading in readings:
            if pos in (None, POS_OF_TAG[reading.tag]):
                uses.setdefault(POS_OF_TAG[reading.tag], reading)
        found: list[Substitute] = []
        for lemma, tag, tagged in uses.values():
            weight = ((tagged + 1) / (1 + max(use.tagged for use in uses.values()))) ** 0.5
            offered = self.explainer.substitutes(ranker, word, out_of_context(word, lemma, tag))
            found += [s._replace(score=weight * s.score) for s in _first(offered, k)]
        best: dict[str, Substitute] = {}
        for substitute in sorted(found, key=lambda substitute: -substitute.score):
            best.setdefault(substitute.text, substitute)
        return _first((s for s in best.values() if s.score >= min_score), k)

    @_guarded
    def suggest_all(
        self,
        text: str,
        *,
        k: int | None = 10,
        method: str | None = None,
        context: int | None = None,
        safe: bool = True,
    ) -> Iterator[tuple[Target, list[Substitute]]]:
        """Each content word or phrase of a text, with its substitutes. Names are left alone."""
        ranker = self.method(method, "safe" if safe else "variants")
        for found in ranker.prepared(self.occurrences(text, window(ranker, context))):
            yield found.as_target(text), _first(self.explainer.substitutes(ranker, text, found), k)

    @_guarded
    def disambiguate_all(
        self,
        text: str,
        *,
        k: int | None = None,
        method: str | None = None,
        context: int | None = None,
    ) -> Iterator[tuple[Target, list[Sense]]]:
        """Each content word or phrase of a text, with its `k` likeliest senses or all of them."""
        ranker = self.method(method, "safe")
        for found in ranker.prepared(self.occurrences(text, window(ranker, context))):
            yield found.as_target(text), _first(self.explainer.senses(ranker, found), k)

    @_guarded
    def augment(
        self,
        text: str,
        n: int = 1,
        *,
        rate: float = 0.2,
        seed: int = 0,
        protect: Iterable[str] = (),
        min_score: float | None = None,
        method: str | None = None,
    ) -> list[Variant]:
        """Up to `n` different rewordings, each with about `rate` of its words replaced."""
        from inlieu.augment import variants

        ranker = self.method(method, "safe")
        words = list(self.occurrences(text, ranker.window))
        return variants(
            ranker, text, words, whole(n, "n"), rate, seed, _strings(protect), min_score
        )

    # The rest is shared with evaluation, streams and the explorer, and is not public.

    @cached(64)
    def method(self, name: str | None, screen: Screen) -> Method:
        kind = method_class(name or self.default_method)
        if kind.trained and self.sources != ALL_SOURCES:
            raise QueryError(
                f"the {name or self.default_method} method mixes its sources, so it cannot filter "
                "them; build a bundle from those sources, or use a Lesk method"
            )
        return kind(self.inventory, self.morphology, screen, self.sources)

    @property
    def default_method(self) -> str:
        return "ranker" if "ranker.candidates" in self.bundle else "extended-lesk"

    def occurrences(self, text: str, size: int) -> Iterator[Occurrence]:
        if not isinstance(text, str):
            raise QueryError("the text must be a string")
        contexts = self.analyser.contexts(text, size)
        return in_prose(text, chain.from_iterable(map(self._content_words.of, contexts)))

    def ranked(
        self, method: Method, target: Occurrence, candidates: Sequence[str]
    ) -> list[tuple[str, str, float]]:
        """Each candidate as given, its lemma and its score. The order given decides nothing."""
        candidates = sorted(candidates)
        lemmas = [self.candidate_lemma(candidate, target.pos) for candidate in candidates]
        rows = zip(candidates, lemmas, method.score(target, lemmas))
        return sorted(rows, key=lambda row: (-row[2], row[0]))

    @unpacked(1 << 14)
    def candidate_lemma(self, candidate: str, pos: str) -> str:
        """Its lemma in the target's class, or else the word of that class that is made from it."""
        form = lookup_key(candidate)
        lemmas = [r.lemma for r in self.morphology.readings(form) if POS_OF_TAG[r.tag] == pos]
        if lemmas:
            return form if form in lemmas else lemmas[0]
        made = (
            word for word in self.morphology.derived(form, pos) if self.inventory.entry(word, pos)
        )
        return min(made, key=self.inventory.number, default=form)  # type: ignore[arg-type]

    def _lemmas(self, word: str, pos: str | None) -> list[tuple[str, str]]:
        """What a word can be. The lemma spelled so is first, unless it is far the rarer: "went"."""
        check_pos(pos)
        form = lookup_key(word)
        tagged = {
            (lemma, POS_OF_TAG[tag]): count
            for lemma, tag, count in self.morphology.loose_readings(form)
            if pos in (None, POS_OF_TAG[tag])
        }
        uses: Counter[str] = Counter()
        for (lemma, _), count in tagged.items():
            uses[lemma] += count * (OWN_SPELLING if lemma == form else 1)
        return sorted(tagged, key=lambda p: (-uses[p[0]], p[0] != form, p[0], "nvar".index(p[1])))

    @cached_property
    def inventory(self) -> Inventory:
        return Inventory(self.bundle)

    @cached_property
    def sources(self) -> int:
        return self.inventory.source_filter(self.only, self.without)

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self.inventory)

    @cached_property
    def analyser(self) -> Analyser:
        return Analyser(self.bundle, self.morphology)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.inventory, self.analyser)

    @cached_property
    def _content_words(self) -> ContentWords:
        return ContentWords(self.inventory, self.morphology, self.targets)

    @cached_property
    def explainer(self) -> Explainer:
        return Explainer(self.inventory, self.morphology, self.sources)


def window(method: Method, context: int | None) -> int:
    """How many sentences a method reads."""
    if context is not None and (context % 2 == 0 or not 0 < context <= MAX_CONTEXT):
        raise QueryError(f"context counts sentences: 1, 3, 5 and so on to {MAX_CONTEXT}")
    return context or method.window
