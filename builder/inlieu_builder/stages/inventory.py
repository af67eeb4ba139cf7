"""The merged sense inventory, as the builder's stages pass it on."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from inlieu.bundle.schema import Label
from inlieu.text.tokens import normalise
from inlieu_builder.records import Lemma, Sense

BACKBONE = 1
# A glossary's sense against all others together: little context tips it, either way.
TERM_ODDS, SYNONYM_ODDS = 0.3, 0.1
# The weight of WordNet's counts beside our thesaurus's shares: with no count, and with very many
LEAST_TRUST, MOST_TRUST = 0.15, 0.5
HALF_TRUST = 20  # tagged uses
Key = tuple[str, str]  # a lemma in lower case, and its part of speech


class Share(NamedTuple):
    """What one source contributes to a sense."""

    source: int
    labels: int
    gloss: str
    examples: tuple[str, ...]
    words: tuple[str, ...]


@dataclass(slots=True, eq=False)
class Merged:
    """A sense, with all that was merged into it."""

    id: str
    pos: str
    shares: list[Share] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    relations: list[tuple[int, "Merged"]] = field(default_factory=list)


@dataclass(slots=True)
class Use:
    """A lemma's use in one sense."""

    lemma: Lemma
    labels: int
    sources: int
    own: bool = False  # it comes from the user's glossary
    line: Sense | None = None  # of our thesaurus


@dataclass
class Dictionary:
    senses: list[Merged] = field(default_factory=list)
    entries: dict[Key, dict[Merged, Use]] = field(default_factory=lambda: defaultdict(dict))

    glossary: int = 0  # its source bit
    thesaurus: int = 0  # and that of ours

    def add(self, source: int, sense: Sense, into: Merged | None = None) -> Merged:
        """Pool a source's sense with another, or keep it as a sense of its own."""
        if into is None:
            self.senses.append(into := Merged(sense.id, sense.pos))
        # A word with labels of its own gets a share of its own, so that filters see one kind of thing.
        by_labels: dict[int, list[str]] = {sense.labels: []}
        for word, labels, *_ in sense.lemmas + sense.synonyms:
            by_labels.setdefault(labels | sense.labels, []).append(word)
        for labels, words in by_labels.items():
            text = (sense.gloss, sense.examples) if labels == sense.labels else ("", ())
            share = Share(source, labels, *text, tuple(dict.fromkeys(words)))
            if source == self.thesaurus:
                _pool(into.shares, share)
            elif share not in into.shares:  # as when two dumps of one source overlap
                into.shares.append(share)
        into.keys += dict.fromkeys(lemma.key for lemma in sense.lemmas if lemma.key)
        for lemma in sense.lemmas:
            labels = lemma.labels | sense.labels | Label.NAME * (not lemma.word.islower())
            uses = self.entries[normalise(lemma.word), into.pos]
            own = source == self.glossary
            use = uses.setdefault(into, Use(lemma, 0 if own else labels, 0, own))
            use.sources |= source
            if lemma.share:
                use.line = sense
        return into

    def tagged(self, key: Key) -> int:
        """The lemma's count in the sense-tagged corpus, plus one if the backbone has it."""
        uses = self.entries.get(key, {}).values()
        return sum(use.lemma.tagged for use in uses) + any(use.sources & BACKBONE for use in uses)


def _pool(shares: list[Share], new: Share) -> None:
    """Our thesaurus has a line for each word of a sense, and they make one list."""
    for place, old in enumerate(shares):
        if old[:2] == new[:2]:
            words = tuple(dict.fromkeys(old.words + new.words))
            shares[place] = old._replace(words=words, examples=old.examples + new.examples)
            return
    shares.append(new)


def trust(tagged: int) -> float:
    """How far a word's counts, which are from text of 1961, weigh against its shares of today."""
    return LEAST_TRUST + (MOST_TRUST - LEAST_TRUST) * tagged / (tagged + HALF_TRUST)


def in_order(uses: dict[Merged, Use]) -> list[Merged]:
    """A lemma's senses: the backbone's, as it numbers them, and then the others."""
    return sorted(uses, key=lambda s: (not uses[s].sources & BACKBONE, uses[s].lemma.rank))


def priors(uses: dict[Merged, Use]) -> dict[Merged, float]:
    """A lemma's senses in order, with their probabilities out of context.

    Counts are smoothed by rank, since most senses have none. A sense that the backbone lacks, or
    that has a label, is seldom the one meant. Our thesaurus's shares are then mixed in.
    """
    weights = {}
    for rank, sense in enumerate(in_order(uses), 1):
        use = uses[sense]
        smoothing = 2 / rank * (1 if use.sources & BACKBONE else 0.3)
        weights[sense] = use.lemma.tagged + smoothing * (0.2 if use.labels & Label.UNSAFE else 1)
    general = sum(weights.values())
    if today := {sense: use.line.lemmas[0].share for sense, use in uses.items() if use.line}:
        # What the shares leave of 100% is shared out as the counts are.
        unit = (1 - trust(sum(u.lemma.tagged for u in uses.values()))) / max(
            100, sum(today.values())
        )
        old = 1 - unit * sum(today.values())
        weights = {s: old * w + general * unit * today.get(s, 0) for s, w in weights.items()}
    for sense, use in uses.items():
        if use.own:
            weights[sense] = general * (SYNONYM_ODDS if use.lemma.rank else TERM_ODDS)
    total = sum(weights.values())
    return {sense: weight / total for sense, weight in weights.items()}
