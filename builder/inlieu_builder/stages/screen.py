"""Which words are not to be offered: to anyone by default, or for one word in particular."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product

from inlieu.bundle.schema import Flag, Label, Relation
from inlieu.text.tokens import normalise
from inlieu_builder.records import WordList
from inlieu_builder.stages.inventory import BACKBONE, Dictionary, Use

MIN_ZIPF = 2.3  # two uses in ten million words: "saunter" passes, "veracious" does not
MIN_PHRASE_ZIPF = 1.8  # the language model underrates phrases

_SPELLING_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in {
        r"[ .'-]": "",
        r"(?<=..)our": "or",
        r"(?<=[iy])s(?=e|ing|a[bt])": "z",
        r"(?<=[^aeiou])re$": "er",
        r"[ao]e(?=.)": "e",
        r"ence": "ense",
        r"(?<=og)ue|(?<=dg)e(?=m)|(?<=mm)e$|e(?=able)|(?<=ward)s$": "",
        r"ph": "f",
        r"^in|^im": "en",
        r"^em": "en",
        r"(.)\1": r"\1",
    }.items()
]


def is_listed(word: str, offensive: frozenset[str]) -> bool:
    return word in offensive or not offensive.isdisjoint(re.split("[ -]", word))


def label_coarse_senses(dictionary: Dictionary, offensive: frozenset[str]) -> None:
    """A sense with several obscene words is coarse in its harmless ones too: "bed", "bang"."""
    for sense in dictionary.senses:
        words = sense.shares[0].words
        listed = sum(is_listed(word.lower(), offensive) for word in words)
        if (listed > 1 and len(words) > 3) or sense.shares[0].labels & Label.OFFENSIVE:
            sense.shares[:] = [s._replace(labels=s.labels | Label.OFFENSIVE) for s in sense.shares]
    for uses in dictionary.entries.values():
        for sense, use in uses.items():
            use.labels |= sense.shares[0].labels & Label.OFFENSIVE


def word_flags(word: str, zipf: float, dictionary: Dictionary, offensive: frozenset[str]) -> int:
    """The flags that keep a word, in this very spelling, from being offered by default."""
    key = normalise(word)
    entries = [entry for pos in "nvar" if (entry := dictionary.entries.get((key, pos)))]
    uses: list[Use] = [use for senses in entries for use in senses.values()]
    flags = 0
    attested = _attested(key, dictionary)
    # The list covers the backbone's words, but for obscure ones. Of others, the labels must tell.
    coarse = sum(bool(use.labels & Label.OFFENSIVE) for use in uses)
    reviewed = any(use.sources & (BACKBONE | dictionary.thesaurus) for use in uses)
    if (coarse == len(uses) > 0 if reviewed else 4 * coarse > len(uses)) or is_listed(
        key, offensive
    ):
        flags |= Flag.OFFENSIVE
    # The user's own terms are never obscure. One that starts with a sign could start a formula.
    if any(use.own for use in uses) and word[0].isalnum():
        return flags | Flag.TERM
    capitalised = word != key and not word.islower()
    if capitalised or (uses and all(use.labels & Label.NAME for use in uses)):
        flags |= Flag.NAME
    rare = zipf < (MIN_PHRASE_ZIPF if re.search("[ -]", key) else MIN_ZIPF) and attested < 2
    dead = all(use.labels & (Label.OBSOLETE | Label.RARE) for use in uses)
    if rare or dead or not re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+)*", key) or len(key) < 2:
        flags |= Flag.OBSCURE
    return flags


def _attested(word: str, dictionary: Dictionary) -> int:
    """How often the sense-tagged corpus holds a word in an everyday sense."""
    uses = (use for pos in "nvar" for use in dictionary.entries.get((word, pos), {}).values())
    return sum(use.lemma.tagged for use in uses if not use.labels & Label.UNSAFE)


def _slurs(dictionary: Dictionary) -> Iterator[tuple[str, str]]:
    """Pairs of a word and a slur for what it names, which elsewhere may be harmless: "fairy"."""
    for sense in dictionary.senses:
        for share in sense.shares:
            if share.labels & Label.OFFENSIVE:
                broader = [sense]
                for _ in range(2):
                    broader += [
                        s for b in broader for kind, s in b.relations if kind == Relation.HYPERNYM
                    ]
                named = {word.lower() for other in broader for word in other.shares[0].words}
                named.update(re.findall(r"\w{3,}", share.gloss.lower()))
                slurs = [word for word in share.words if _attested(word, dictionary) < 10]
                yield from product(named, slurs)


def spelling_key(word: str) -> str:
    """The same for the British and American, and the open and hyphenated, spellings of a word."""
    for pattern, replacement in _SPELLING_RULES:
        word = pattern.sub(replacement, word)
    return word


def _indirect_antonyms(
    dictionary: Dictionary, lists: Iterable[WordList]
) -> Iterator[tuple[str, str]]:
    """As "dark" is the antonym of "light", which our thesaurus lists for "bright"."""
    antonyms: dict[tuple[str, str], set[str]] = defaultdict(set)
    for lemma, pos, kind, words in lists:
        if kind == "antonym":
            antonyms[lemma, pos].update(words)
    for (lemma, pos), uses in dictionary.entries.items():
        lines = [use.line for use in uses.values() if use.line]
        listed = {word.word for line in lines for word in line.synonyms + line.looser}
        if pos in "ar":
            yield from ((lemma, o) for word in listed for o in antonyms[word, pos] - listed)


def _parts(phrase: str) -> Iterator[str]:
    """Every shorter run of a phrase's words."""
    words = re.split("[ -]", phrase)
    runs = (words[start:end] for start, end in combinations(range(len(words) + 1), 2))
    return (" ".join(run) for run in runs if len(run) < len(words))


def exclusions(
    dictionary: Dictionary,
    lists: Sequence[WordList],
    bases: Mapping[str, Iterable[tuple[str, str]]],
    sounds: Mapping[str, str],
) -> dict[str, set[str]]:
    """For each word: its antonyms, its other spellings, its irregular forms, its parts, and slurs for it."""
    pairs = [(form, lemma) for form, of in bases.items() for lemma, _ in of]
    for listing in lists:
        if listing.kind in ("antonym", "spelling"):
            pairs += [(normalise(listing.lemma), normalise(word)) for word in listing.words]
    for sense in dictionary.senses:
        words = {normalise(word) for share in sense.shares for word in share.words}
        if len(words) > 1:
            # Synonyms that look or sound the same are one word: "grey" and "gray".
            alike = defaultdict(list)
            for word in words:
                alike[spelling_key(word)].append(word)
                alike[sounds.get(word, word.upper())].append(word)
            pairs += [pair for group in alike.values() for pair in combinations(group, 2)]
    excluded: dict[str, set[str]] = defaultdict(set)
    for lemma, _ in dictionary.entries:
        for part in _parts(lemma):  # "call" is not "call off", nor "attack" "heart attack"
            excluded[lemma].update([part, *(base for base, _ in bases.get(part, ()))])
            excluded[lemma].update([part[:-1]] if part.endswith("s") else [])
    for word, opposite in _indirect_antonyms(dictionary, lists):
        excluded[word].add(opposite)
    for word, slur in _slurs(dictionary):
        excluded[word].add(slur)
    for one, other in pairs:
        if one != other:
            excluded[one].add(other)
            excluded[other].add(one)
    return excluded
