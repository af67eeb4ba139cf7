"""The vocabulary, and all that is stored by word."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import chain, islice

from inlieu.bundle.container import Sections
from inlieu.bundle.inventory import Inventory
from inlieu.bundle.schema import PRIOR_SCALE, Entry, Flag, Guard, Listing, Subject, Word
from inlieu.bundle.tables import Index, Records
from inlieu.text.fitting import starts_with_vowel_sound
from inlieu.text.grammar import FUNCTION_WORDS, SEPARABLE
from inlieu.text.morphology import regular
from inlieu.text.tokens import normalise
from inlieu_builder import lists, packaged
from inlieu_builder.frequency import word_zipfs, zipf
from inlieu_builder.records import Lemma
from inlieu_builder.sources.streams import progress
from inlieu_builder.stages import screen
from inlieu_builder.stages.forms import form_tables
from inlieu_builder.stages.gather import Gathered
from inlieu_builder.stages.guards import Guards
from inlieu_builder.stages.inventory import Dictionary, Key, Merged, in_order, priors
from inlieu_builder.stages.names import well_known

# Inflected forms and names that get a number, since contexts are full of them
COMMON_FORMS = 30_000
_JOINT = re.compile(r" |(?<=\w)(?='s\b)")  # where the tokens of a phrase meet


class Vocabulary:
    """Numbers words from the commonest down, and senses in the order of their commonest word."""

    def __init__(self, dictionary: Dictionary, gathered: Gathered, first: Inventory | None) -> None:
        """The words and senses of `first` keep their numbers."""
        self._dictionary, self._gathered = dictionary, gathered
        self._offensive, self._sounds = lists.offensive_words(), packaged.pronunciations()
        screen.label_coarse_senses(dictionary, self._offensive)
        self._tables = form_tables(dictionary, chain(packaged.inflections(), gathered.inflections))
        self._guards = Guards(dictionary, lists.words_for_people(), self._offensive)
        names = well_known(dictionary, lists.well_known_names())
        names.phrases.update(self._spaced_facts())
        words = {
            *names.phrases,
            *(name.partition(" ")[0] for name in names.phrases),
            *names.given,
            *(lemma for lemma, _ in dictionary.entries),
            *(word for s in dictionary.senses for share in s.shares for word in share.words),
            *(word for cluster in gathered.clusters for word, pos in cluster.words if pos in "nv"),
            *(_JOINT.split(lemma)[0] for lemma, _ in dictionary.entries),
            *self._tables.bases,
            *islice(word_zipfs(), min(COMMON_FORMS, len(dictionary.entries))),
        }
        pinned = [first.index.string(number) for number in range(len(first.index))] if first else []
        self.zipfs = {word: self._zipf(word) for word in words.union(pinned)}
        order = sorted(words, key=lambda word: (not word.islower(), -self.zipfs[word], word))
        order = list(dict.fromkeys(pinned + order))
        self.numbers = {word: number for number, word in enumerate(order)}
        by_id = {sense.id: sense for sense in dictionary.senses}
        count = first.bundle.manifest["counts"]["senses"] if first else 0
        self.senses: dict[Merged, int] = {by_id[first.text(n).id]: n for n in range(count) if first}
        self._records = [self._entries(word) for word in order]
        for sense in dictionary.senses:
            self.senses.setdefault(sense, len(self.senses))
        self._flags = bytearray(map(self._flags_of, progress(order, "Screening words")))
        self._continued = self._mark_phrases(names.phrases)
        for name in names.given:
            self._flags[self.numbers[name]] |= Flag.GIVEN_NAME

    def _spaced_facts(self) -> set[str]:
        """Without its hyphens, "mother in law" is to be left whole as a name is."""
        entries = self._dictionary.entries
        hyphenated = (key for key in entries if "-" in key[0])
        spaced = {k[0].replace("-", " ") for k in hyphenated if self._guards.subject(k)}
        return spaced - {lemma for lemma, _ in entries}

    def number(self, word: str) -> int:
        """Words first met in a gloss are numbered after all others."""
        return self.numbers.setdefault(word, len(self.numbers))

    def index_sections(self) -> Sections:
        words = list(self.numbers)
        late = words[len(self._flags) :]
        flags = self._flags + bytes(Flag.OBSCURE | self._vowel(word) for word in late)
        zipfs = (self.zipfs[word] if word in self.zipfs else zipf(word) for word in words)
        return {
            **Index.pack("words", words),
            "words.flags": bytes(flags),
            "words.zipf": bytes(round(20 * value) for value in zipfs),
        }

    def record_sections(self) -> Sections:
        forms, bases = self._tables
        listed = [listing for _, listing in self._gathered.lists]
        excluded = screen.exclusions(self._dictionary, listed, bases, self._sounds)
        records = (
            Word(
                entries,
                forms.get(word, {}),
                tuple(bases.get(word, ())),
                self._known(excluded.get(word, ())),
                self._continued.get(word, {}),
            )
            for word, entries in zip(self.numbers, self._records)
        )
        clusters: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for cluster in self._gathered.clusters:
            members = [(self.numbers[word], pos) for word, pos in cluster.words if pos in "nv"]
            for number in {number for number, _ in members} if len(members) > 1 else ():
                clusters[number] += members
        return {
            "words.records": Records.pack(
                r if r.entries or r.forms or r.bases or r.continued else None for r in records
            ),
            "words.guards": self._by_entry(self._guard),
            "words.listings": self._by_entry(self._listings),
            "words.clusters": Records.pack(map(clusters.get, range(len(self.numbers)))),
        }

    def _by_entry(self, describe: Callable[[Key], object]) -> bytes:
        records = (
            {entry.pos: found for entry in entries if (found := describe((word, entry.pos)))}
            for word, entries in zip(self.numbers, self._records)
        )
        return Records.pack(record or None for record in records)

    def _guard(self, key: Key) -> Guard | None:
        if (subject := self._guards.subject(key)) is None:
            return None
        return Guard(subject, self._known(self._guards.allowed(key) - {key[0]}))

    def _listings(self, key: Key) -> list[Listing]:
        def numbers(words: Iterable[Lemma]) -> tuple[int, ...]:
            return tuple(self.numbers[w.word] for w in words if w.word in self.numbers)

        uses = self._dictionary.entries[key]
        lines = (uses[sense].line for sense in in_order(uses))
        return [
            Listing(place, numbers(line.synonyms), numbers(line.looser))
            for place, line in enumerate(lines)
            if line
        ]

    def _known(self, words: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted(self.numbers[word] for word in words if word in self.numbers))

    def _zipf(self, word: str) -> float:
        """A verb is as common as its commonest form: "sauntered" outnumbers "saunter"."""
        if (word, "v") not in self._dictionary.entries or " " in word:
            return zipf(word)
        return max(zipf(word), zipf(regular(word, "VBD")) - 0.2)

    def _entries(self, word: str) -> tuple[Entry, ...]:
        entries = []
        for pos in "nvar":
            if uses := self._dictionary.entries.get((word, pos)):
                prior = priors(uses)
                entries.append(
                    Entry(
                        pos,
                        self._dictionary.tagged((word, pos)),
                        tuple(self.senses.setdefault(sense, len(self.senses)) for sense in prior),
                        tuple(max(1, round(p * PRIOR_SCALE)) for p in prior.values()),
                        tuple(uses[sense].sources for sense in prior),
                    )
                )
        return tuple(entries)

    def _flags_of(self, word: str) -> int:
        flags = screen.word_flags(word, self.zipfs[word], self._dictionary, self._offensive)
        return flags | self._vowel(word)

    def _vowel(self, word: str) -> int:
        first = normalise(word).split(" ")[0].split("-")[0]
        sound = self._sounds.get(first)
        return Flag.VOWEL * (sound[0] in "AEIOU" if sound else starts_with_vowel_sound(first))

    def _mark_phrases(self, names: set[str]) -> dict[str, dict[str, int]]:
        """Flag the fixed phrases and names, and note under its first token how each goes on."""
        continued: dict[str, dict[str, int]] = defaultdict(dict)
        for name in names:
            self._flags[self.numbers[name]] |= Flag.NAME
        for lemma, pos in chain(self._dictionary.entries, ((name, "") for name in sorted(names))):
            if " " in lemma and (not pos or self._is_fixed(lemma, pos)):
                self._flags[self.numbers[lemma]] |= Flag.FIXED_PHRASE
                first, second, *_ = tokens = _JOINT.split(lemma)
                # The plural of a word that is no lemma by itself is not traced back to it.
                traced = pos != "n" or len(tokens) > 2 or (second, "n") in self._dictionary.entries
                for form in [second] if traced else [second, regular(second, "NNS")]:
                    continued[first][form] = max(len(tokens), continued[first].get(form, 0))
        return continued

    def _is_fixed(self, phrase: str, pos: str) -> bool:
        """Whether its words, side by side, nearly always mean the phrase: not so "live in"."""
        if self._flags[self.numbers[phrase]] & Flag.TERM:
            return True
        tagged = self._dictionary.tagged
        first, *rest = words = phrase.split(" ")
        count = tagged((phrase, pos))
        if pos == "n":
            # "Small intestine" is not "little intestine", however seldom it was tagged.
            listed = any(use.line for use in self._dictionary.entries[phrase, pos].values())
            if first not in FUNCTION_WORDS and (listed or self._guards.subject((phrase, pos))):
                return True
            compound = tagged((first, "n")) > tagged((first, "a"))
            cohesive = zipf(phrase) > min(map(zipf, words)) - 1.5
            return count > 0 and first not in FUNCTION_WORDS and (compound or cohesive or count > 2)
        if pos == "v":
            if len(rest) == 1 and rest[0] in SEPARABLE:
                return count > 1
            return count > 3 and 12 * count > tagged((first, "v"))
        return count > 3 or self._guards.subject((phrase, pos)) == Subject.PEOPLE
