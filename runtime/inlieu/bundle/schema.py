"""The records of the sense inventory. The builder writes these tuples and the runtime reads them.

Words are numbered from the most frequent down, so a number is also a rank, small in msgpack, and a
row in the tables that hold frequent words only.
"""

from typing import NamedTuple

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
PRIOR_SCALE = 10_000


class Label:
    """Usage labels, as bits. Plain ints, because enum arithmetic is slow on the hot path."""

    OFFENSIVE = 1
    OBSOLETE = 2
    RARE = 4
    SLANG = 8
    INFORMAL = 16
    NAME = 32
    UNSAFE = OFFENSIVE | OBSOLETE | RARE | SLANG | NAME
    NAMES = ("offensive", "obsolete", "rare", "slang", "informal", "name")


class Flag:
    """What is known of a word whatever its sense, as bits."""

    OFFENSIVE = 1
    OBSCURE = 2
    NAME = 4
    VOWEL = 8  # it starts with a vowel sound, and so takes "an"
    FIXED_PHRASE = 16  # a phrase that is one unit wherever its words meet
    TERM = 32  # of the user's glossary
    GIVEN_NAME = 64  # in any case, it is likelier a person's name than a word: "tom"
    UNSAFE = OFFENSIVE | OBSCURE | NAME


class Relation:
    """How one sense relates to another."""

    HYPERNYM, HYPONYM, SIMILAR, ALSO, ANTONYM, DERIVED, PART, TOPIC, OTHER = range(9)


class Subject:
    """What a guarded entry is about. PEOPLE is any group of them, or a condition."""

    OTHER, FACT, PEOPLE = range(3)


class Entry(NamedTuple):
    """A lemma in one part of speech. The last three fields run in parallel, in sense order."""

    pos: str
    tagged: int  # how often WordNet's sense-tagged corpus holds it, plus 1 if WordNet has it
    senses: tuple[int, ...]
    priors: tuple[int, ...]  # out of PRIOR_SCALE
    sources: tuple[int, ...]  # a bit for each source that gives the lemma this sense


class Word(NamedTuple):
    """All that is stored under one lower-case spelling."""

    entries: tuple[Entry, ...]
    forms: dict[str, str]  # by Penn tag, where the rules would be wrong; "" if there is none
    bases: tuple[tuple[str, str], ...]  # the (lemma, tag)s of which this is an irregular form
    excluded: tuple[int, ...]  # never its substitutes: other spellings, antonyms and slurs
    continued: dict[str, int]  # of the fixed phrases that it opens: second token -> most tokens


class Guard(NamedTuple):
    """Of an entry for which a merely similar word would be wrong."""

    subject: int
    allowed: tuple[int, ...]  # the only words that may be offered for it


class Listing(NamedTuple):
    """What our thesaurus lists for one sense of an entry. Both lists have the best word first."""

    place: int  # among the entry's senses
    drop_ins: tuple[int, ...]
    looser: tuple[int, ...]


class Part(NamedTuple):
    """What one source says of a sense, as scoring needs it."""

    source: int  # one bit
    labels: int
    signature: tuple[int, ...]  # the content lemmas of its gloss and examples
    words: tuple[int, ...]


class SenseText(NamedTuple):
    """A sense as people read it. The last two fields run parallel to its parts."""

    id: str
    pos: str
    keys: tuple[str, ...]  # WordNet sense keys
    glosses: tuple[str, ...]
    examples: tuple[tuple[str, ...], ...]
