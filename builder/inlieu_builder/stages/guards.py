"""Closed lists of substitutes, for the words whose nearest neighbours say something else.

Vectors and the hierarchy both put "hour" beside "minute", and "teach" beside "learn". So a noun, a verb
or any word for a fact gets only words that a dictionary ties to one of its senses, and a word for people
gets only those of a reviewed list.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cache

from inlieu.bundle.schema import Label, Relation, Subject
from inlieu.text.tokens import normalise
from inlieu_builder.stages.classes import PEOPLE, Classes, relatives
from inlieu_builder.stages.inventory import BACKBONE, Dictionary, Key, Merged, priors

# Shares of a word's uses
GUARDED = 0.1  # from which a class matters to it
MAINLY = 0.35  # from which a reader takes it so
LIVING = 0.03  # under which a sense is dead: "learn" for "teach", "minute" for a distance
_SPANS = {"quantity", "period"}  # a day is a unit, and a week a period
_MEASURES = "quantity", "period", "direction"


class Guards:
    def __init__(
        self,
        dictionary: Dictionary,
        reviewed: Mapping[Key, Sequence[str] | None],
        offensive: Container[str],
    ) -> None:
        self._entries, self._reviewed, self._offensive = dictionary.entries, reviewed, offensive
        self._classes = Classes()
        self._priors = cache(lambda key: priors(self._entries.get(key, {})))
        self._own_shares, self._is_people = cache(self._class_shares), cache(self._names_people)

    def subject(self, key: Key) -> int | None:
        """None if any word may be offered for the entry."""
        if self._is_people(key):
            return Subject.PEOPLE
        if self._shares(key).total() >= GUARDED:
            return Subject.FACT
        # Of a word that the backbone lacks, we cannot tell what it is about.
        known = any(use.sources & BACKBONE or use.line for use in self._entries[key].values())
        return None if known and key[1] in "ar" else Subject.OTHER

    def _names_people(self, key: Key) -> bool:
        if key in self._reviewed:
            return self._reviewed[key] is not None
        if key[0] in self._offensive or self._own_shares(key)[PEOPLE] >= MAINLY:
            return True
        # The rarer uses of a people's name are seldom kind: to "welsh".
        adjective = self._entries.get((key[0], "a"), {}).values()
        rare = not any(use.line for use in self._entries.get(key, {}).values())
        return rare and any(use.labels & Label.NAME and use.sources & BACKBONE for use in adjective)

    def allowed(self, key: Key) -> set[str]:
        uses = self._entries[key]
        own = {word for s, use in uses.items() if use.own for word in s.shares[0].words}
        if self._is_people(key):
            return own.union(self._reviewed.get(key) or ())
        lines = [use.line for use in uses.values() if use.line]
        facts = {name for name, share in self._shares(key).items() if share >= GUARDED}
        living = [sense for sense, prior in self._priors(key).items() if prior >= LIVING]
        above = frozenset().union(*map(self._classes.above, living if facts else ()))

        def is_sibling(word: str, among: set[str]) -> bool:
            senses = self._priors((normalise(word), key[1])).items() if among else ()
            other = (p for s, p in senses if s not in above and self._classes.of(s) in among)
            return sum(other) >= MAINLY

        # In a dead sense a verb can mean its own converse: "that will learn him".
        senses = living if lines and (facts or key[1] == "v") else list(uses)
        # Our thesaurus has the broader words that people use for a fact: not "location" for "east".
        if not (facts and lines):
            common = (sense for sense in living if not uses[sense].labels & Label.NAME)
            senses = senses + [up for sense in common for up in self._broader(sense)]
        # Where it has spoken, a dictionary adds only words that plainly mean so: not "pig" for "cop".
        loose = set(self._words(senses, MAINLY if lines else LIVING))
        loose.update(word.word for line in lines for word in line.looser)
        drop_ins = (word.word for line in lines for word in line.synonyms)
        rivals = facts | _SPANS if facts & _SPANS else facts
        # WordNet files "mom" under "mother", so a drop-in stays, unless it is another unit.
        return own.union(
            (word for word in drop_ins if not is_sibling(word, facts & {"quantity"})),
            (word for word in loose if not is_sibling(word, rivals)),
        )

    def _broader(self, sense: Merged) -> Iterator[Merged]:
        """In a cluster of facts, such as the colours, the similar adjectives are the siblings."""
        similar = () if self._classes.of(sense) else (Relation.SIMILAR,)
        return relatives(sense, Relation.HYPERNYM, *similar)

    def _words(self, senses: Iterable[Merged], share: float) -> Iterator[str]:
        """Those with such a share of their uses in one of these senses, but none for people."""
        for sense in senses:
            for word in {word for part in sense.shares for word in part.words}:
                key = normalise(word), sense.pos
                if self._priors(key).get(sense, 1) >= share and not self._is_people(key):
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
