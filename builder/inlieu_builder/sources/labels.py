"""Dictionaries' usage labels, as our few bits."""

import re
from collections.abc import Iterable

from inlieu.bundle.schema import Label

_LABELS = {
    word: label
    for label, words in {
        Label.OFFENSIVE: "vulgar,offensive,derogatory,pejorative,slur,ethnic slur,obscene,obscenity,"
        "disparagement,disparaging,racist",
        Label.OBSOLETE: "obsolete,archaic,archaism,dated",
        Label.RARE: "rare,uncommon,dialect,dialectal,regional,regionalism,nonstandard,proscribed,"
        "misspelling,pronunciation-spelling,eye dialect,poetic,scotland,combining form",
        Label.SLANG: "slang,street name,childish",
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


def usage_label(name: str) -> int:
    return _LABELS.get(name.lower(), 0)


def usage_labels(names: Iterable[str]) -> int:
    return sum(set(map(usage_label, names)))


def labels_in_gloss(gloss: str) -> int:
    return usage_labels(first or second for first, second in _IN_GLOSS.findall(gloss.lower()))
