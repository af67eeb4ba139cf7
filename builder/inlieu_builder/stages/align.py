"""Merge other sources' senses into the backbone's, where they clearly mean the same."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from math import log, sqrt

from nltk.stem import PorterStemmer

from inlieu.bundle.schema import Label, Relation
from inlieu.text.tokens import normalise
from inlieu_builder.records import Lemma, Sense
from inlieu_builder.sources.streams import progress
from inlieu_builder.stages.gather import Gathered
from inlieu_builder.stages.inventory import BACKBONE, Dictionary, Key, Merged

MIN_SIMILARITY = 0.2
MIN_SIMILARITY_IF_ALONE = 0.1  # where each source gives the lemma a single sense
MIN_LEAD = 1.3  # times the runner-up's similarity

Vector = dict[str, float]

_ASIDE = re.compile(r"\([^()]*\)|\b(?:symbol|abbreviation)s?:")
_OPENER = re.compile(r"^(?:to|an?|the) ")


def align(gathered: Gathered) -> Dictionary:
    dictionary = Dictionary(glossary=gathered.bit("glossary"), thesaurus=gathered.bit("inlieu"))
    homes: dict[str, Merged] = {}
    own = [sense for source, sense in gathered.senses if source == BACKBONE]
    others = [pair for pair in gathered.senses if pair[0] not in (BACKBONE, dictionary.thesaurus)]
    for sense in own:
        homes[sense.id] = dictionary.add(BACKBONE, sense, homes.get(sense.id))
    _relate(own, homes)
    _add_thesaurus(dictionary, [s for bit, s in gathered.senses if bit == dictionary.thesaurus])

    matcher = Matcher(dictionary, own)
    known = {(normalise(w.word), s.pos) for _, s in gathered.senses for w in s.lemmas}
    polysemy = Counter((source, s.lemmas[0].word, s.pos) for source, s in others)
    for source, sense in progress(others, "Aligning senses"):
        home = homes.get(sense.id)
        if not home and source != dictionary.glossary:
            sense = sense._replace(synonyms=(*sense.synonyms, *defining_words(sense, known)))
            home = matcher.match(
                sense, alone=polysemy[source, sense.lemmas[0].word, sense.pos] == 1
            )
        if home or sense.gloss or len(sense.lemmas) > 1:
            sense = sense._replace(pos=sense.pos or _likeliest_pos(sense, dictionary))
            homes[sense.id] = dictionary.add(source, sense, home)
    _relate([sense for _, sense in others], homes)
    return dictionary


def _add_thesaurus(dictionary: Dictionary, lines: list[Sense]) -> None:
    """Its lines name their senses by key. It adds senses only to the WordNet that it was made for."""
    homes = {f"wordnet:{key}": sense for sense in dictionary.senses for key in sense.keys}
    keyed = [line for line in lines if line.id in homes]
    kept = keyed + [line for line in lines if line.gloss and 2 * len(keyed) > len(lines)]
    known = {*dictionary.entries, *((line.lemmas[0].word, line.pos) for line in kept)}
    for line in kept:
        # A phrase that no dictionary defines, such as "speak about", gets the sense that it stands for.
        phrases = tuple(word for word in line.synonyms if (word.word, line.pos) not in known)
        dictionary.add(
            dictionary.thesaurus, line._replace(lemmas=line.lemmas + phrases), homes.get(line.id)
        )


def _relate(senses: list[Sense], homes: dict[str, Merged]) -> None:
    """Give senses their own source's relations. One that was merged keeps the backbone's alone."""
    for sense in senses:
        if (home := homes.get(sense.id)) and home.id == sense.id:
            home.relations += [(kind, homes[id]) for kind, id in sense.relations if id in homes]


def _likeliest_pos(sense: Sense, dictionary: Dictionary) -> str:
    words = [normalise(lemma.word) for lemma in sense.lemmas]
    return max("nvar", key=lambda pos: sum(min(5, dictionary.tagged((w, pos))) for w in words))


def defining_words(sense: Sense, known: Container[Key]) -> Iterator[Lemma]:
    """The synonyms that a gloss gives as a definition: "To shine; to gleam or glitter."."""
    for clause in re.split(r"[;:.]", _ASIDE.sub("", sense.gloss.lower())):
        words = [_OPENER.sub("", item.strip()) for item in re.split(r",(?: or )?| or ", clause)]
        if all((word, sense.pos) in known for word in words):  # not "a large, heavy animal"
            yield from map(Lemma, words)


class Matcher:
    """Cosine similarity between senses, as TF-IDF vectors over the stems of glosses and synonyms."""

    def __init__(self, dictionary: Dictionary, backbone: list[Sense]) -> None:
        self._entries = {key: list(uses) for key, uses in dictionary.entries.items()}
        self._stem = cache(PorterStemmer().stem)
        self._glosses = Counter(stem for s in backbone for stem in set(self._stems(s.gloss)))
        self._total = len(backbone)
        self._backbone_vector = lru_cache(1 << 14)(self._wide_vector)

    def match(self, sense: Sense, alone: bool) -> Merged | None:
        words = [normalise(lemma.word) for lemma in sense.lemmas]
        keys = [(word, pos) for word in words for pos in sense.pos or "nvar"]
        rivals = dict.fromkeys(rival for key in keys for rival in self._entries.get(key, ()))
        if not rivals:
            return None
        synonyms = " ".join(lemma.word for lemma in sense.lemmas + sense.synonyms)
        vector = self._vector({sense.gloss: 1.0, synonyms: 1.0})
        shared = set(self._stems(words[0]))  # all rivals have the headword, so it proves nothing
        scored = [(_cosine(vector, self._backbone_vector(r), shared), r) for r in rivals]
        (best, winner), *rest = sorted(scored, key=lambda pair: -pair[0])
        needed = MIN_SIMILARITY_IF_ALONE if alone and not rest else MIN_SIMILARITY
        if sense.labels & Label.UNSAFE & ~winner.shares[0].labels:
            needed *= 2  # an obsolete or vulgar use is often described in the everyday one's words
        return winner if best >= needed and not (rest and best < MIN_LEAD * rest[0][0]) else None

    def _wide_vector(self, sense: Merged) -> Vector:
        own = [share for share in sense.shares if share.source == sense.shares[0].source]
        near = (Relation.HYPERNYM, Relation.SIMILAR, Relation.TOPIC)
        kin = [other.shares[0] for kind, other in sense.relations if kind in near][:4]
        return self._vector(
            {
                " ".join(share.gloss for share in kin): 0.25,
                " ".join(own[0].examples): 0.3,
                " ".join(word for share in kin for word in share.words): 0.6,
                " ".join((own[0].gloss, *(word for share in own for word in share.words))): 1.0,
            }
        )

    def _vector(self, texts: dict[str, float]) -> Vector:
        weights = {stem: weight for text, weight in texts.items() for stem in self._stems(text)}
        return {s: w * log((self._total + 1) / (1 + self._glosses[s])) for s, w in weights.items()}

    def _stems(self, text: str) -> Iterator[str]:
        return map(self._stem, re.findall(r"[^\W\d_]{2,}", text.lower()))


def _cosine(a: Vector, b: Vector, ignored: set[str]) -> float:
    dot = sum(weight * b[stem] for stem, weight in a.items() if stem in b and stem not in ignored)
    if not dot:
        return 0.0
    norm_a, norm_b = (sum(w * w for s, w in v.items() if s not in ignored) for v in (a, b))
    return dot / sqrt(norm_a * norm_b)
