"""What both readers of Wiktionary share: from an entry's definitions and lists to records."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from inlieu.bundle.schema import Label
from inlieu_builder.records import Inflection, Lemma, Record, Sense, WordList
from inlieu_builder.sources.labels import labels_in_gloss

MAX_EXAMPLES = 3

_FORM_TAGS = {
    "n": {"NNS": "plural"},
    "v": {
        "VBZ": "third.person",
        "VBG": "present.participle|participle.present|gerund",
        "VBN": "past.participle|participle.past",
        "VBD": r"simple.past|past.tense|(?<!participle )past(?!.participle)",
    },
    "a": {"JJR": "comparative", "JJS": "superlative"},
    "r": {"RBR": "comparative", "RBS": "superlative"},
}


class Definition(NamedTuple):
    gloss: str
    labels: int = 0
    examples: Sequence[str] = ()
    synonyms: Sequence[Lemma] = ()


def senses(
    word: str, pos: str, definitions: Sequence[Definition], listed: Iterable[tuple[str, Lemma]] = ()
) -> Iterator[Sense]:
    """An entry's senses. `listed` holds the synonyms of the whole entry, each after its hint."""
    synonyms = [list(definition.synonyms) for definition in definitions]
    glosses: list[set[str]] = []
    for hint, synonym in listed if definitions else ():
        # Hints are free text. With none that fits, a list is most often meant for the first everyday sense.
        glosses = glosses or [_words(definition.gloss) for definition in definitions]
        clues = _words(f"{hint} {synonym.word}")
        fits = [
            (len(clues & gloss), not d.labels & Label.UNSAFE)
            for gloss, d in zip(glosses, definitions)
        ]
        synonyms[fits.index(max(fits))].append(synonym)
    for (gloss, labels, examples, _), words in zip(definitions, synonyms):
        yield Sense(
            f"wiktionary:{word.replace(' ', '_')}.{pos}.{crc32(gloss.encode()):08x}",
            pos,
            (Lemma(word),),
            gloss,
            tuple(examples[:MAX_EXAMPLES]),
            tuple(dict.fromkeys(synonym for synonym in words if synonym.word != word)),
            labels | labels_in_gloss(gloss),
        )


def inflections(lemma: str, pos: str, form: str, description: str, labels: int) -> Iterator[Record]:
    """A form of a lemma, described as in "simple past and past participle" or by sorted tags."""
    if not labels & Label.UNSAFE:
        for tag, pattern in _FORM_TAGS[pos].items():
            if re.search(pattern, description.lower()):
                yield Inflection(lemma, pos, form, tag)


def spelling(word: str, pos: str, standard: str) -> WordList:
    return WordList(standard, pos, "spelling", (word,))


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.lower()))
