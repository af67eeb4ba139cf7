"""Dictionaries' usage labels, as our few bits."""

import re
from collections.abc import Iterable
from functools import lru_cache

from inlieu.bundle.schema import Label

_LABELS = {
    word: label
    for label, words in {
        Label.OFFENSIVE: "vulgar,offensive,derogatory,pejorative,slur,ethnic slur,obscene,obscenity,"
        "disparagement,disparaging,racist,racism,taboo",
        Label.OBSOLETE: "obsolete,archaic,archaism,dated",
        Label.RARE: "rare,uncommon,dialect,dialectal,regional,regionalism,nonstandard,proscribed,"
        "misspelling,pronunciation-spelling,eye dialect,poetic,scotland,combining form,"
        "dialects,northern-england,northumbria,geordie,nonce-word,misconstruction,hypercorrect",
        Label.SLANG: "slang,street name,childish,baby-talk",
        Label.INFORMAL: "informal,colloquial,colloquialism,humorous",
        Label.NAME: "trade name,trademark",
    }.items()
    for word in words.split(",")
}
# "(archaic) a wood", "offensive term for …", but not "an offensive smell"
_IN_GLOSS = re.compile(
    r"\((?:\w+ ){0,3}?(offensive|derogatory|pejorative|vulgar|obscene|ethnic slur|archaic|obsolete"
    r"|slang)(?: \w+)?\)|\b(offensive|derogatory|disparaging|pejorative|obscene|vulgar|archaic"
    r"|obsolete|slang) (?:slang|terms?|words?|names?) (?:for|used)\b"
)
# A gloss that calls a word an insult, or that defines it by who people are and not by what they do.
# A capital marks a people or a faith.
_SLUR = re.compile(
    r"\b(?:[A-Z]|offensive|derogat|disparag|pejorativ|insulting|slur"
    r"|races?\b|racial|ethnic|descent|ancestry|immigra|foreigner|uncivili|black\b|white\b|skin"
    r"|religio|god\b|wom[ae]n|girl|female|effemina|\w*sexual|lesbian|gay\b|transg|transv"
    r"|disab|handicap|deform|crippl|deaf|blind|dwarf|suffering from|retard|mental|subnormal|insan"
    r"|fat\b|obese|old\b|elderly)"
)
_DENIED = re.compile(r"^\s*of |\b(?:not|non|never|formerly|originally)\b")


def usage_label(name: str) -> int:
    return _LABELS.get(name.lower(), 0)


def usage_labels(names: Iterable[str]) -> int:
    return sum(set(map(usage_label, names)))


def labels_in_gloss(gloss: str) -> int:
    return usage_labels(first or second for first, second in _IN_GLOSS.findall(gloss.lower()))


@lru_cache(1 << 14)
def labels_in_notes(*notes: str) -> int:
    """Of labels in an editor's own words: "now rare", "British slang", but not "formerly vulgar"."""
    phrases = (phrase for note in notes for phrase in re.split("[,;]", note.lower()))
    kept = [phrase.strip() for phrase in phrases if not _DENIED.search(phrase)]
    return usage_labels(kept + [word for phrase in kept for word in phrase.split()])


def domain_labels(names: Iterable[str], gloss: str) -> int:
    """Of a wordnet's usage domains, for the synset with this gloss.

    Open English WordNet files "liar" and "villain" under disparagement, as it does slurs.
    """
    ordinary = () if _SLUR.search(gloss) else ("disparagement",)
    return usage_labels(name for name in names if name not in ordinary)
