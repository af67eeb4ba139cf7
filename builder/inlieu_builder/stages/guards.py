"""Closed lists of substitutes, for the words whose nearest neighbours say something else.

Vectors and the hierarchy both put "hour" beside "minute", and "teach" beside "learn". So a thing, a
fact or a verb gets only words that a dictionary ties to one of its senses, and a word for people gets
only those of a reviewed list.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from inlieu.bundle.schema import Relation, Subject
from inlieu.text.tokens import normalise
from inlieu_builder.stages.classes import PEOPLE, THING, Classes, relatives
from inlieu_builder.stages.inventory import BACKBONE, Dictionary, Key, Merged, priors

GUARDED = 0.1  # the share of a word's uses from which a class matters to it
MAINLY = 0.35  # and that from which a reader takes it so
LIVING = 0.03  # a sense with less is dead: "learn" for "teach", "minute" for a distance
_SPANS = {"quantity", "period"}  # a day is a unit, and a week a period
_MEASURES = "quantity", "period", "direction"


class Guards:
    def __init__(
        self, dictionary: Dictionary, reviewed: Mapping[Key, Sequence[str] | None]
    ) -> None:
        self._dictionary, self._reviewed, self._classes = dictionary, reviewed, Classes()
        self._priors = cache(lambda key: priors(dictionary.entries.get(key, {})))
        self._own_shares = cache(self._class_shares)

    def subject(self, key: Key) -> int | None:
        """None if any word may be offered for the entry."""
        shares, uses = self._shares(key), self._dictionary.entries[key].values()
        if self._reviewed[key] is not None if key in self._reviewed else shares[PEOPLE] >= MAINLY:
            return Subject.PEOPLE
        if shares.total() - shares[THING] >= GUARDED:
            return Subject.FACT
        # Of a word that the backbone lacks, we cannot tell what it is about.
        unknown = not any(use.sources & BACKBONE or use.line for use in uses)
        closed = unknown or key[1] == "v" or shares[THING] >= GUARDED
        return Subject.OTHER if closed else None

    def allowed(self, key: Key) -> set[str]:
        uses = self._dictionary.entries[key]
        own = {word for s, use in uses.items() if use.own for word in s.shares[0].words}
        if self.subject(key) == Subject.PEOPLE:
            return own.union(self._reviewed.get(key) or ())
        lines = [use.line for use in uses.values() if use.line]
        facts = {name for name, share in self._shares(key).items() if share >= GUARDED} - {THING}
        living = [sense for sense, prior in self._priors(key).items() if prior >= LIVING]
        above = frozenset().union(*map(self._classes.above, living))

        def is_sibling(word: str, among: set[str]) -> bool:
            senses = self._priors((normalise(word), key[1])).items()
            other = (p for s, p in senses if s not in above and self._classes.of(s) in among)
            return sum(other) >= MAINLY

        # Our thesaurus has the broader words that people use for a fact: not "location" for "east".
        broader = [] if facts and lines else [up for s in living for up in self._broader(s)]
        # In a dead sense a verb can mean its own converse: "that will learn him".
        senses = living if lines and (facts or key[1] == "v") else uses
        loose = set(self._words([*senses, *broader]))
        loose.update(word.word for line in lines for word in line.looser)
        drop_ins = (word.word for line in lines for word in line.synonyms)
        rivals = facts | _SPANS if facts & _SPANS else facts
        # WordNet files "mom" under "mother", so a drop-in stays, unless it is another unit.
        return own.union(
            (word for word in drop_ins if not is_sibling(word, facts & {"quantity"})),
            (word for word in loose if not (facts and is_sibling(word, rivals))),
        )

    def _broader(self, sense: Merged) -> Iterator[Merged]:
        """In a cluster of facts, such as the colours, the similar adjectives are the siblings."""
        similar = () if self._classes.of(sense) else (Relation.SIMILAR,)
        return relatives(sense, Relation.HYPERNYM, *similar)

    def _words(self, senses: Iterable[Merged]) -> Iterator[str]:
        """Those that still mean one of these senses."""
        for sense in senses:
            for word in {word for share in sense.shares for word in share.words}:
                if self._priors((normalise(word), sense.pos)).get(sense, 1) >= LIVING:
                    yield word

    def _shares(self, key: Key) -> Counter[str]:
        """To "triple" is as much a measure as its adjective, and "tomorrow" as its noun."""
        shares = self._own_shares(key)
        for pos in "a" if key[1] == "v" else "na":
            other = self._own_shares((key[0], pos))
            shares = shares | Counter(
                {name: other[name] for name in _MEASURES if other[name] > 0.5}
            )
        return shares

    def _class_shares(self, key: Key) -> Counter[str]:
        """Of an entry's uses, the share in each class."""
        shares: Counter[str] = Counter()
        for sense, prior in self._priors(key).items():
            if name := self._classes.of(sense):
                shares[name] += prior  # type: ignore[assignment]
        return shares
