"""The few records that every source reader yields. Parts of speech are n, v, a and r."""

from typing import Literal, NamedTuple


class Lemma(NamedTuple):
    """A word of a sense, spelled as its source does, with spaces rather than underscores."""

    word: str
    labels: int = 0  # Label bits that hold for this word alone
    key: str = ""  # its WordNet sense key
    rank: int = 0  # the sense's place among the word's senses, where the source numbers them
    tagged: int = 0  # how often a sense-tagged corpus holds it
    share: int = 0  # the sense's percentage of the word's use today, where the source estimates it


class Sense(NamedTuple):
    id: str  # "source:…", and the same whenever this version of the source is read
    pos: str  # "" if the source does not say
    lemmas: tuple[Lemma, ...]  # the words that have this sense
    gloss: str
    examples: tuple[str, ...] = ()
    synonyms: tuple[Lemma, ...] = ()  # words that stand for it, but are defined elsewhere
    labels: int = 0
    relations: tuple[tuple[int, str], ...] = ()  # a Relation and another sense's id
    looser: tuple[Lemma, ...] = ()  # words that stand for it with some loss


class WordList(NamedTuple):
    """Words that a source lists for a lemma as a whole. A translation is "language:word"."""

    lemma: str
    pos: str  # "" if the source does not say
    kind: Literal["antonym", "spelling", "related", "translation"]
    words: tuple[str, ...]


class Inflection(NamedTuple):
    lemma: str
    pos: str
    form: str
    tag: str = ""  # a Penn tag, if the source gives one


class Cluster(NamedTuple):
    """Words, with their parts of speech, that are derived from one stem."""

    words: tuple[tuple[str, str], ...]


class TaggedSentence(NamedTuple):
    document: int
    forms: list[str]
    senses: tuple[tuple[int, int, str, str, str], ...]  # first and last token, lemma, pos, key


Record = Sense | WordList | Inflection | Cluster | TaggedSentence
